"""Events and scenes into frames, cues and phrases."""
