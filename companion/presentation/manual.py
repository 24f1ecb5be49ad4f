"""A game's help. Its pictures come from a game that is played on a table apart, so they can't go stale."""

from collections.abc import Mapping, Sequence

from companion.engine.commands import New
from companion.engine.script import ScriptPlayer
from companion.presentation.animator import Animator
from companion.presentation.layout import ANSWER, Layout
from companion.sdk import AnyGame, Event, Games, Json, Manual, Passage, Refusal, StripLabel
from companion.sdk.scene import Frame

_MISTAKES = Passage(
    Event("manual.mistakes.title"),
    [Event(f"manual.mistakes.{line}") for line in ("undo", "on_phone", "on_keys", "put_away", "power")],
)


def describe(games: Games, data: Mapping[str, Json], layout: Layout, name: str, options: Json) -> Json:
    """Sentences are events. Raises Refusal for options that the game would refuse."""
    game, player = games[name], ScriptPlayer(games, data, name)
    if why := player.controls.run(New(name, options), "help").refusal:
        raise Refusal(why.id, **why.args)
    assert player.table.session
    state, manual = player.table.session.state, game.manual or _from_guide(game)
    at_rest = player.controls.legend()
    _play(player, ["start", *manual.example])
    keys = [_keys("manual.keys.game", at_rest, player.controls.legend())]
    strip = _strip(player, layout, manual.strip(state))
    for title, moves in manual.other_keys.items():
        _play(player, moves)
        keys.append(_keys(title, player.controls.legend()))
    return {
        "passages": [passage._asdict() for passage in (*manual.passages(state), _MISTAKES) if passage.lines],
        "strip": strip,
        "keys": [*keys, _keys("manual.keys.menu", player.menu.legend())],
        "shift_key": game.keys.shift_key,
    }


def _from_guide(game: AnyGame) -> Manual[object]:
    return Manual(
        lambda state: [
            Passage(Event("manual.set_up"), game.guide.set_up(state)),
            Passage(Event("manual.rules"), game.guide.rules),
        ]
    )


def _play(player: ScriptPlayer, lines: Sequence[str]) -> None:
    """Some options refuse a line, as a game with no clock does `start`. The picture is still a true one."""
    for line in lines:
        player.run(line)


def _keys(title: str, *legends: Mapping[str, Event]) -> Json:
    """Each key with every meaning that it has in those legends."""
    meanings: dict[str, dict[str, Event]] = {}
    for legend in legends:
        for key, label in legend.items():
            meanings.setdefault(key, {})[label.id] = label
    return {"title": Event(title), "legend": {key: list(labels.values()) for key, labels in meanings.items()}}


def _strip(player: ScriptPlayer, layout: Layout, labels: Sequence[StripLabel]) -> Json:
    frames: list[Frame] = []
    Animator(player.table, player.menu, layout)
    player.table.frames.subscribe(frames.append)
    frame, places = frames[0], []
    for label in (*labels, StripLabel(Event("manual.answer"), ANSWER)):
        zone = layout.get(label.zone, ()) if label.zone else frame.marks
        if leds := [led for led in zone if not label.marks or frame.marks.get(led, " ") in label.marks]:
            places.append({"text": label.text, "leds": leds})
    return {"rgb": frame.rgb.hex(), "labels": places}
