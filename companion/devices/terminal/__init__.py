"""A terminal as the panel and the strip."""
