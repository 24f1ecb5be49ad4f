"""Keys on the Pi's own pins."""
