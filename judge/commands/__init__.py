"""One module for each command, with `main(args) -> exit status`."""
