"""One module per command, with `declare(parser)` and `main(args, terminal) -> exit status`.

What several commands need is in the modules that start with an underscore.
"""
