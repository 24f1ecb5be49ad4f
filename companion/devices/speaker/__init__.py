"""The speaker: cues, speech, tension and a soundtrack, through pygame's mixer."""

from companion.devices.speaker.driver import Speaker

__all__ = ["Speaker"]
