"""A C++ file -> a Program, compiled once for each version of it."""

import os
import re
import shlex
import shutil
from collections.abc import Callable
from contextlib import closing, suppress
from operator import gt
from pathlib import Path

from judge.errors import JudgeError
from judge.execution import cache
from judge.execution.program import Job, Program, Resources, limits
from judge.execution.worker import Worker

FLAGS = ("-O2", "-std=gnu++20", "-DONLINE_JUDGE")
LIMITS = limits(seconds=60, memory_mb=4096, output_mb=256)
SEARCH_PATHS = ("CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX")
# A pragma or a macro before the #include could change what the header means.
STARTS_WITH_BITS = re.compile(
    rb'(?s)(?:\xef\xbb\xbf|\s|//[^\n]*|/\*.*?\*/)*+#\s*include\s*[<"]bits/stdc\+\+\.h[>"]'
)
ENTERS_A_LOCAL_HEADER = re.compile(rb'(?m)^# \d+ "([^<].*)" 1$')  # a system header has a 3 too


class CompileError(Exception):
    """Its argument is what the compiler said."""


class Compiler:
    def __init__(self, worker: Worker, announce: Callable[[str], None]) -> None:
        self.worker, self.announce = worker, announce
        try:
            name, *self.options = shlex.split(os.environ.get("CXX", "")) or ["g++"]
            self.flags = [*FLAGS, *shlex.split(os.environ.get("CXXFLAGS", ""))]
        except ValueError as error:
            raise JudgeError(f"cannot read CXX or CXXFLAGS: {error}") from None
        if not (found := shutil.which(name)):
            raise JudgeError(f"no C++ compiler: {name} was not found; install it, or set CXX")
        self.program = Program(Path(name), os.path.abspath(found), LIMITS)
        self.search_paths = [os.environ.get(variable, "") for variable in SEARCH_PATHS]
        self.version = self.run("--version")
        # Flags can name files that are linked in, as the compiler itself is a file.
        files = filter(os.path.isfile, [found, *self.options, *self.flags])
        dated = [(os.path.realpath(file), os.stat(file).st_mtime_ns) for file in files]
        self.identity = dated, self.version, self.options, self.flags, self.search_paths

    def run(self, *args: object) -> bytes:
        words = [*self.options, *map(str, args)]
        run = self.worker.run(Job(self.program, args=words, folder=os.getcwd()))
        if run.status < 0 or any(map(gt, run.used, LIMITS)):
            why = f"{LIMITS.cpu_seconds:g} s or {LIMITS.memory_mb:g} MB"
            raise CompileError(f"the compiler crashed, or needed more than {why}".encode())
        if run.status:
            raise CompileError(run.stderr or run.stdout or b"the compiler failed without a word")
        return run.stdout

    def precompiled_header(self, source: bytes) -> list[str]:
        """The flags that make GCC use one. Not for a user's own bits/stdc++.h, which may change."""
        folders = [flag.removeprefix("-I").removeprefix("-isystem") for flag in self.flags]
        folders += ":".join(self.search_paths).split(":")
        own = any(os.path.exists(os.path.join(folder, "bits/stdc++.h")) for folder in folders)
        if own or b"clang" in self.version or not STARTS_WITH_BITS.match(source):
            return []
        entry = cache.entry_for(self.identity)
        if not cache.is_built(entry):
            self.announce("precompiling bits/stdc++.h (only once)")
            with cache.building(entry) as draft:
                (draft / "bits").mkdir()
                (draft / "bits/stdc++.h").write_text("#include_next <bits/stdc++.h>\n")
                header = draft / "all.h"
                header.write_text("#include <bits/stdc++.h>\n")
                with suppress(CompileError):  # then the plain header serves
                    self.run("-x", "c++-header", header, *self.flags, "-c", "-o", draft / "built")
                    (draft / "built").rename(draft / "bits/stdc++.h.gch")
        return ["-fpch-preprocess", "-I", str(entry)]

    def compile(self, path: Path, allowed: Resources) -> Program:
        """The preprocessed text is the cache's key, so no change to any header can be missed."""
        file = os.path.join(os.curdir, path) if str(path).startswith(("-", "@")) else path
        args = ["-x", "c++", file, "-x", "none", *self.flags]
        args += self.precompiled_header(path.read_bytes())
        text = self.run(*args, "-E")
        entry = cache.entry_for(self.identity, text)
        if not cache.is_built(entry):
            self.announce(f"compiling {path}")
            with cache.building(entry) as draft:
                self.run(*args, "-o", draft / "binary")
                if without_time(self.run(*args, "-E")) != without_time(text):
                    raise JudgeError(f"{path} changed while it was compiled; run again")
        headers = tuple(map(os.fsdecode, ENTERS_A_LOCAL_HEADER.findall(text)))
        return Program(path, str(entry / "binary"), allowed, local_headers=headers)


def without_time(text: bytes) -> bytes:
    return re.sub(rb'"\d\d:\d\d:\d\d"', b"", text)  # __TIME__


def compiled(path: Path, allowed: Resources, announce: Callable[[str], None]) -> Program:
    with closing(Worker()) as worker:
        try:
            return Compiler(worker, announce).compile(path, allowed)
        except CompileError as error:
            return Program(path, "", allowed, compile_errors=error.args[0])
