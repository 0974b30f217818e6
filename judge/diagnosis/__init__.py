"""A failed run -> where it failed, and what is worth showing. The words are the report's."""
