"""The table that all games are played on: commands, the move log, the clock, the panel and its menu."""
