"""The entry point of both `python3 -m judge` and the installed `judge`."""

import os
import sys


def main() -> int:
    try:
        from judge import cli  # here, so that an early Ctrl-C gives no traceback

        return cli.main(sys.argv[1:])
    except KeyboardInterrupt:
        os._exit(130)  # all is cleaned up; Python would wait for a thread's long comparison


if __name__ == "__main__":
    sys.exit(main())
