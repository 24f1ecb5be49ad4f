"""Texts in the players' language."""
