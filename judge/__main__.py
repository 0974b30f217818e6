"""The entry point of both `python3 -m judge` and the installed `judge`."""

import gc
import os
import sys


def main() -> None:
    gc.disable()  # until the command is imported: there is no garbage yet, and it saves 2%
    try:
        from judge import cli  # here, so that an early Ctrl-C gives no traceback

        status = cli.main(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    os._exit(status)  # all is flushed and cleaned up; Python's own exit adds 4% to one case


if __name__ == "__main__":
    main()
