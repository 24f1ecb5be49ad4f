"""Finds, reads, checks and writes the settings."""
