"""The entry point of both `python3 -m judge` and the installed `judge`."""

import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
else:
    import _signal as signal  # Python has loaded this one, so no Ctrl-C can come during its import


def main() -> None:
    try:
        # Until cli.py has parsed the arguments: an import may lose an interruption, or garble it.
        signal.pthread_sigmask(signal.SIG_BLOCK, (signal.SIGINT, signal.SIGTERM, signal.SIGHUP))
        gc.disable()  # until the command is imported: there is no garbage yet, and it saves 2%
        from judge import cli

        # All is flushed and cleaned up by then; Python's own exit adds 4% to one case.
        os._exit(cli.main(sys.argv[1:]))
    except KeyboardInterrupt:
        os._exit(130)


if __name__ == "__main__":
    main()
