"""Does in a fork of a started interpreter what `python script.py` does in a new one.

A warm run costs about three times as much as a bare fork, mostly in page faults. Still, each
program gets a fork of its own, since two in one could disturb each other.
"""

import _thread
import gc
import marshal
import os
import sys
import time
from types import FunctionType, ModuleType

from judge.execution.launcher import TYPE_CHECKING, guard

if TYPE_CHECKING:
    from typing import Any

    from judge.execution.launcher.messages import Launch

OWN_FRAMES = 3  # the -c line, server.main and run_script
OWN_MODULES = ("gc", "judge")
# With these a script can leave work that we cannot see: in C's buffers, say, or frozen objects.
MAY_LEAVE_WORK = {"threading", "atexit", "ctypes", "gc"}
BRIEF_SECONDS = 0.05
LARGEST_C_INT = 2**31 - 1
loaded_on_demand: dict[str, ModuleType] = {}


def forget_own_modules() -> None:
    for module in [name for name in sys.modules if name.split(".")[0] in OWN_MODULES]:
        del sys.modules[module]  # so that the script is seen importing them


def own_module(name: str) -> "Any":
    """Import a part of the launcher that only some problems need."""
    if name not in loaded_on_demand:
        loaded_on_demand[name] = __import__(f"{__package__}.{name}", fromlist=[name])
        forget_own_modules()
        gc.freeze()
    return loaded_on_demand[name]


def prepare_interpreter(preloaded: list[str]) -> None:
    forget_own_modules()
    hide_own_frames()
    for module in preloaded:
        __import__(module)
    gc.freeze()  # or each fork's collector would copy every page


def prepare_script(job: "Launch") -> None:
    """Set up, before the fork, what the script inherits."""
    own_module("startup.sitecustomize").install()
    if job["records_draws"]:
        own_module("draws")


def new_main_module(script: str) -> dict[str, object]:
    """Install a `__main__` like the one that this version of Python gives a script."""
    source_file_loader = type(globals()["__loader__"])
    module = sys.modules["__main__"] = ModuleType("__main__")
    names = vars(module)
    names["__file__"] = script
    names["__loader__"] = source_file_loader("__main__", script)
    names["__builtins__"] = sys.modules["builtins"]
    if sys.version_info < (3, 15):
        names["__cached__"] = None
    if sys.version_info < (3, 14):
        names["__annotations__"] = {}
    return names


def guard_threads() -> None:
    """Make a thread's failure end the helper. Importing threading would cost the fast exit."""

    def hook(failure: "Any") -> None:
        guard.end_with(failure.exc_value)

    if threading := sys.modules.get("threading"):
        vars(threading)["excepthook"] = hook
    else:
        vars(_thread)["_excepthook"] = hook  # threading takes its own from here


def hide_own_frames() -> None:
    """Let the script recurse just as deep as it would in a new interpreter."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit

    def set_scripts_limit(limit: int, /) -> None:
        fits = limit + OWN_FRAMES <= LARGEST_C_INT
        set_limit(limit + OWN_FRAMES if fits else limit)

    sys.getrecursionlimit = lambda: get_limit() - OWN_FRAMES
    sys.setrecursionlimit = set_scripts_limit
    set_limit(get_limit() + OWN_FRAMES)


def flush_streams() -> bool:
    try:
        sys.stderr.flush()
        sys.stdout.flush()
    except Exception:  # closed or replaced: the interpreter's exit deals with that
        return False
    return True


def nothing_left_to_do() -> bool:
    """Tell that no thread, exit handler, open file or finalizer needs the interpreter's exit."""
    return (
        time.process_time() < BRIEF_SECONDS  # a long run may have too many objects to list
        and sys.modules.keys().isdisjoint(MAY_LEAVE_WORK)  # the other way round copies many pages
        and sys.stdout is sys.__stdout__
        and sys.stderr is sys.__stderr__
        and "flush" not in vars(sys.stdout)
        and not any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects())))
    )


def run_script(job: "Launch") -> None:
    sys.orig_argv, sys.argv = job["command"], job["command"][1:]
    script = sys.argv[0]
    if job["is_helper"]:
        guard_threads()
    save_draws = own_module("draws").record(job["output_file"]) if job["records_draws"] else None
    if job["seeds_random"]:
        guard.seed_random()
    sys.path[0] = script.rpartition("/")[0]
    try:
        try:
            # A call, because exec would add a recursion level.
            FunctionType(marshal.loads(job["bytecode"]), new_main_module(script))()
        finally:
            flushed = flush_streams()
    except SystemExit as request:
        succeeded = request.code is None or (isinstance(request.code, int) and request.code == 0)
        if not succeeded:
            raise
    except BaseException as error:
        frames = error.__traceback__ and error.__traceback__.tb_next  # without this function's
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        sys.exit(guard.status_for(error) if job["is_helper"] else 1)
    if save_draws and "threading" in sys.modules:  # a thread may still be drawing
        import atexit

        atexit.register(save_draws)
    elif save_draws:
        save_draws()
    if flushed and nothing_left_to_do():
        os._exit(0)  # the usual exit costs more than all the rest of a short run
