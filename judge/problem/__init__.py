"""What is on disk: finding, reading and storing problems. It starts no process."""
