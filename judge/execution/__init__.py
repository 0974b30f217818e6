"""A command, its streams and its limits -> a Run. It knows nothing of problems."""
