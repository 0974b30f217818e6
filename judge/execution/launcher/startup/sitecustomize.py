"""Makes a Python program write its last words: the exception that ended it, or where it is.

They go to a file of their own, so nothing that the program prints can pass for them. At a
limit, SIGWINCH asks for the stacks, and SIGURG for a flush. Both are ignored by default, and no
program is sent them within its limits. This file has to run on Python 3.6, and costs every fresh
run its time, so it imports only what is built in.
"""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from typing import Any
else:
    import _signal as signal

LAST_WORDS = 8  # the descriptor, as in the launcher
print_exception = sys.excepthook


def note_exception(*exception: "Any") -> None:
    print_exception(*exception)
    stderr = sys.stderr
    try:
        with open(LAST_WORDS, "w", errors="backslashreplace", closefd=False) as sys.stderr:
            print_exception(*exception)
    except OSError:  # the program has closed it
        pass
    sys.stderr = stderr


def note_stacks(_: int, interrupted: "Any") -> None:
    """Write what faulthandler would. PyPy's own gives only each function's first line."""
    threads = sys._current_frames().values()
    others = [frame for frame in threads if frame.f_code.co_filename != __file__]
    for frame in [*others, interrupted]:  # a program that starts a thread works in it
        text = "Thread (most recent call first):\n"
        while frame and len(text) < 10_000:
            code = frame.f_code
            text += f'  File "{code.co_filename}", line {frame.f_lineno} in {code.co_name}\n'
            frame = frame.f_back
        os.write(LAST_WORDS, os.fsencode(text))


def flush_and_exit(*_: object) -> None:
    signal.signal(signal.SIGURG, lambda *_: None)  # it comes again, and would cut the flush short
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    finally:
        os._exit(1)


def install() -> None:
    sys.excepthook = sys.__excepthook__ = note_exception
    signal.signal(signal.SIGURG, flush_and_exit)
    if sys.implementation.name == "cpython":
        import faulthandler

        faulthandler.enable(LAST_WORDS)
        faulthandler.register(signal.SIGWINCH, LAST_WORDS)
    else:
        signal.signal(signal.SIGWINCH, note_stacks)


if __name__ == "sitecustomize":
    os.set_inheritable(LAST_WORDS, False)
    install()
    sys.path.remove(os.environ.pop("PYTHONPATH"))
    del sys.modules[__name__]
    __import__(__name__)  # the interpreter's own, which Homebrew's needs. It may have none
