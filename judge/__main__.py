"""The entry point of both `python3 -m judge` and the installed `judge`."""

import sys


def main() -> int:
    try:
        from judge import cli  # here, so that an early Ctrl-C gives no traceback

        return cli.main(sys.argv[1:])
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
