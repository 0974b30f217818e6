"""The entry point of both `python3 -m judge` and the installed `judge`."""

import gc
import sys
from contextlib import suppress

from judge.channel import Channel, opened_early


def main() -> int:
    try:
        if sys.argv[1:2] not in (["new"], ["listen"]):  # these two run no program
            with suppress(OSError):  # if it matters, the next attempt reports it
                opened_early.append(Channel())  # starts on another core while we import the rest
        from judge import cli

        gc.freeze()  # spares the exit a search through all that was imported
        return cli.main(sys.argv[1:])
    except KeyboardInterrupt:
        return 130
    finally:
        while opened_early:
            opened_early.pop().close()


if __name__ == "__main__":
    sys.exit(main())
