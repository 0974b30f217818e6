"""Gives a Python helper an exit status that cannot be mistaken, whichever of its threads fails.

`python guard.py [--seeded] HELPER ARGS` does so in a fresh interpreter, which may be as old as 3.6.
"""

import os
import sys

CRASHED = 3  # Python's usual 1 is a checker's WA
LACKS_A_MODULE = 103  # another interpreter may have it


def status_for(error: BaseException) -> int:
    return LACKS_A_MODULE if isinstance(error, ModuleNotFoundError) else CRASHED


def end_with(error: BaseException) -> None:
    """End the whole helper. Python would end only the thread that failed, and then exit with 0."""
    if not isinstance(error, SystemExit):
        sys.__excepthook__(type(error), error, error.__traceback__)
        status = status_for(error)
    elif error.code is None or isinstance(error.code, int):
        status = error.code or 0
    else:
        print(error.code, file=sys.stderr)
        status = 1
    if status:
        try:
            sys.stderr.flush()
            sys.stdout.flush()
        finally:
            os._exit(status)


def seed_random() -> None:
    """Make a generator repeatable, even if it never reads the seed in its arguments."""
    import random

    random.seed(int(sys.argv[1]))


def main() -> None:
    from threading import Thread

    def start_guarded(thread: Thread) -> None:  # threading.excepthook is new in 3.8
        def run_guarded() -> None:
            try:
                run()
            except BaseException as error:
                end_with(error)

        run = thread.run
        vars(thread)["run"] = run_guarded
        start(thread)

    start = Thread.start
    Thread.start = start_guarded  # type: ignore[method-assign, assignment]
    sys.excepthook = lambda _, error, __: end_with(error)
    del sys.argv[0]
    if sys.argv[0] == "--seeded":
        del sys.argv[0]
        seed_random()
    sys.path[0] = os.path.dirname(sys.argv[0])
    sys.modules["__main__"] = module = type(sys)("__main__")
    module.__file__ = sys.argv[0]
    with open(sys.argv[0], "rb") as script:
        exec(compile(script.read(), sys.argv[0], "exec"), vars(module))


if __name__ == "__main__":
    main()
