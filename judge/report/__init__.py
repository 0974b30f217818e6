"""Data -> text: the terminal, the difference view, JSON. Nothing else prints."""
