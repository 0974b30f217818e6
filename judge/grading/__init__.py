"""A run and what was expected of it -> a Result."""
