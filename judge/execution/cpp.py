"""A C++ file -> a Program, compiled once for each version of it."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from judge.errors import Announce, JudgeError
from judge.execution import cache
from judge.execution.connection import ASAN_OPTIONS
from judge.execution.program import Job, Program, Resources, Run, limits
from judge.execution.worker import Worker

FLAGS = ("-O2", "-DONLINE_JUDGE")
STANDARD = "-std=gnu++2b"  # C++23, in the spelling that clang 14 knows too
OLDER_STANDARD = "-std=gnu++2a"  # C++20, for GCC 8 to 10
# In C++23, clang 14 runs the compile-time code of GCC's library, which is far slower.
CLANG_14_FLAG = "-U__cpp_if_consteval"
# Few sound programs draw these. -Wshadow and -Wsign-compare would each warn of one in ten.
WARNINGS = (
    "-Wuninitialized",
    "-Wformat",
    "-Wparentheses",
    "-Wtype-limits",
    "-Wempty-body",
    "-Wmisleading-indentation",
    "-Wsequence-point",
)
AT_MACROS_USE = "-ftrack-macro-expansion=0"  # GCC then points at the use, and not the definition
# We read what it says, so that has to be plain English, with the flag behind each warning.
PLAIN_MESSAGES = ("-fdiagnostics-color=never", "-fdiagnostics-show-option")
UNTRANSLATED = {"LANGUAGE": ""}
CHECKS = ("-g1", "-fsanitize=address,undefined,float-cast-overflow", "-D_GLIBCXX_ASSERTIONS", "-w")
THOROUGH = ("-O0", "-D_GLIBCXX_DEBUG")  # -O0 builds in 60% of the time, and runs half as fast
OPTIMIZED = ("-O1",)
CHECKED_ASAN_OPTIONS = (
    "handle_abort=1",
    "handle_sigill=1",
    "max_free_fill_size=256",  # so that the compiled library trips over an erased node too
    "strict_memcmp=0",  # GCC 15's library reads past a short string as it prints its own error
    "allow_addr2line=1",  # for a clang that came without its symbolizer
)
CHECKED_ENVIRONMENT = {
    "ASAN_OPTIONS": ":".join([ASAN_OPTIONS, *CHECKED_ASAN_OPTIONS]),
    "UBSAN_OPTIONS": "print_stacktrace=1",
}
# With these, a static program may link and then crash. Threads need the flag only in an old glibc.
NEEDS_THE_LOADER = ("-fsanitize", "-pthread", "-lpthread")
LIMITS = limits(seconds=60, memory_mb=4096, output_mb=256)
INCLUDE_FLAG = r"^(-I|-isystem|--include-directory=)"
INCLUDE_PATHS = ("CPATH", "CPLUS_INCLUDE_PATH")
SEARCH_PATHS = (*INCLUDE_PATHS, "LIBRARY_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX")
SPARE_HEADERS = os.path.join(os.path.dirname(__file__), "include")  # searched last
BITS = "bits/stdc++.h"
WARNING_AS_ERROR = re.compile(rb"error: .*\[-W")
NO_ROOM = re.compile(rb"(?i)no space left on device|dis[kc] quota exceeded")
# A pragma or a macro before the #include could change what the header means.
STARTS_WITH_BITS = re.compile(
    rb'(?s)(?:\xef\xbb\xbf|\s|//[^\n]*|/\*.*?\*/)*+#\s*include\s*[<"]bits/stdc\+\+\.h[>"]'
)
USES_A_PRECOMPILED_HEADER = re.compile(rb'#pragma GCC pch_preprocess "(.*)"')
ENTERS_A_LOCAL_HEADER = re.compile(rb'(?m)^# \d+ "([^<].*)" 1$')  # a system header has a 3 too


class CompileError(Exception):
    """Its argument is what the compiler said."""


def words_in(variable: str) -> list[str]:
    try:
        return shlex.split(os.environ.get(variable, ""))
    except ValueError as error:
        raise JudgeError(f"cannot read {variable}: {error}") from None


def without_macros(flags: list[str]) -> list[str]:
    """Leave out -DNAME, -D NAME, and the same with -U."""
    kept = []
    rest = iter(flags)
    for flag in rest:
        if flag in ("-D", "-U"):
            next(rest, None)
        elif not flag.startswith(("-D", "-U")):
            kept.append(flag)
    return kept


def without_time(text: bytes) -> bytes:
    return re.sub(rb'"\d\d:\d\d:\d\d"', b"", text)  # __TIME__


def dated(words: Iterable[str]) -> list[tuple[str, int]]:
    """Return those that name a file, each with the time of its last change."""
    files = filter(os.path.isfile, words)
    return [(os.path.realpath(file), os.stat(file).st_mtime_ns) for file in files]


class Compiler:
    def __init__(
        self, worker: Worker, with_users_macros: bool = True, last_flags: Sequence[str] = ()
    ) -> None:
        self.worker = worker
        name, *self.options = words_in("CXX") or ["g++"]
        users_flags = words_in("CXXFLAGS")
        if not with_users_macros:
            self.options, users_flags = without_macros(self.options), without_macros(users_flags)
        found = shutil.which(name)
        if not found:
            raise JudgeError(f"no C++ compiler: {name} was not found; install it, or set CXX")
        self.program = Program(Path(name), os.path.abspath(found), LIMITS, environment=UNTRANSLATED)
        asked = self.run(STANDARD, "--version")  # GCC names a flag that it lacks, but exits with 0
        version = asked.stdout
        self.is_clang = b"clang" in version
        self.flags = [*FLAGS, *users_flags, *last_flags, *PLAIN_MESSAGES]
        self.flags += ["-idirafter", SPARE_HEADERS]
        given = self.options + users_flags
        if not any(flag.startswith(("-std=", "--std")) for flag in given):
            self.flags.insert(0, OLDER_STANDARD if STANDARD.encode() in asked.stderr else STANDARD)
        self.warnings = list(WARNINGS)
        if not self.is_clang and "-Werror" not in given:  # it silences some warnings about macros
            self.warnings.append(AT_MACROS_USE)
        if b"clang version 14." in version:
            self.flags.append(CLANG_14_FLAG)
        if self.is_clang:  # every step gets the same flags, and -Werror must not mind that
            self.flags.append("-Wno-unused-command-line-argument")
        # Flags can name files that are linked in, as the compiler itself is a file.
        files = dated([found, *self.options, *self.flags])
        search_paths = list(map(os.environ.get, SEARCH_PATHS))
        self.identity = files, version, self.options, self.warnings, self.flags, search_paths

    def run(self, *args: object) -> Run:
        words = [*self.options, *map(str, args)]
        run = self.worker.run(Job(self.program, args=words, folder=os.getcwd()))
        if run.status and (full := NO_ROOM.search(run.stderr)):
            details = os.fsdecode(run.stderr[:2000])
            raise JudgeError(f"the compiler could not write: {full[0].decode()}", details)
        is_over_limit = any(used > most for used, most in zip(run.used, LIMITS, strict=True))
        if run.status < 0 or is_over_limit:
            why = f"{LIMITS.cpu_seconds:g} s or {LIMITS.memory_mb:g} MB"
            raise CompileError(f"the compiler crashed, or needed more than {why}".encode())
        if run.status:
            raise CompileError(run.stderr or b"the compiler failed without a word")
        return run

    def build(self, args: list[str], output: Path) -> Run:
        """Add our warnings, unless a -Werror of the user's makes an error of one."""
        try:
            return self.run(*self.warnings, *args, "-o", output)
        except CompileError as error:
            if not WARNING_AS_ERROR.search(error.args[0]):
                raise
        return self.run(*args, "-o", output)

    def build_static(self, args: list[str], output: Path) -> Run:
        """Link it statically if that works, since it then starts sooner."""
        is_safe = not any(flag.startswith(NEEDS_THE_LOADER) for flag in self.options + args)
        if sys.platform == "linux" and is_safe:
            with suppress(CompileError):  # many systems have no static libraries
                return self.build([*args, "-static"], output)
        return self.build(args, output)

    def arguments_for(self, path: Path) -> list[str]:
        file = os.path.join(os.curdir, path)  # or a name with - or @ first would be an option
        return ["-x", "c++", file, "-x", "none", *self.flags]

    def has_own_bits(self) -> bool:
        """Tell whether a folder that the user adds to the search has that header."""
        folders = [re.sub(INCLUDE_FLAG, "", word) for word in self.options + self.flags]
        folders.remove(SPARE_HEADERS)
        for variable in INCLUDE_PATHS:
            folders += os.environ.get(variable, "").split(":")
        return any(os.path.exists(os.path.join(folder, BITS)) for folder in folders)

    def precompiled_header(self, source: bytes, announce: Announce) -> list[str]:
        """Return the flags that make GCC use one. A user's own header may change, so gets none."""
        if self.is_clang or not STARTS_WITH_BITS.match(source) or self.has_own_bits():
            return []
        entry = cache.entry_for(BITS, self.identity)
        if not cache.is_built(entry, BITS, f"{BITS}.gch"):
            try:
                with cache.building(entry) as draft:
                    announce(f"precompiling {BITS} (only once)")
                    (draft / "bits").mkdir()
                    (draft / BITS).write_text(f"#include_next <{BITS}>\n")
                    header = draft / "all.h"
                    header.write_text(f"#include <{BITS}>\n")
                    built = draft / f"{BITS}.gch"
                    self.build(["-x", "c++-header", str(header), *self.flags, "-c"], built)
            except (CompileError, JudgeError, OSError):  # then the plain header serves
                return []
        return ["-isystem", str(entry)]

    def preprocessed(self, args: list[str]) -> bytes:
        """Return the text. Where GCC will use a precompiled header, it only names that file."""
        flags = ["-E"] if self.is_clang else ["-E", "-fpch-preprocess"]
        return self.run(*args, *flags).stdout

    def compile(self, path: Path, allowed: Resources, announce: Announce, static: bool) -> Program:
        """Build it, unless the cache has its preprocessed text, which shows every header too."""
        source = path.read_bytes()
        args = self.arguments_for(path) + self.precompiled_header(source, announce)
        try:
            text = self.preprocessed(args)
        except CompileError as error:
            if b"error: " in error.args[0]:  # a whole build goes on, and finds the later ones too
                self.build([*args, "-S"], Path(os.devnull))
            raise
        headers = map(os.fsdecode, USES_A_PRECOMPILED_HEADER.findall(text))
        entry = cache.entry_for(self.identity, text, dated(headers), static)
        if not cache.is_built(entry, "binary", "warnings"):
            announce(f"compiling {path}")
            with cache.building(entry) as draft:
                build = self.build_static if static else self.build
                (draft / "warnings").write_bytes(build(args, draft / "binary").stderr)
                if without_time(self.preprocessed(args)) != without_time(text):
                    raise JudgeError(f"{path} or a header changed while it was compiled; run again")
        warnings = (entry / "warnings").read_bytes()
        program = Program(path, str(entry / "binary"), allowed, compile_warnings=warnings)
        return program._replace(names_pb_ds=b"pb_ds" in source or b"pb_ds" in text)


def compiled(
    path: Path,
    allowed: Resources,
    announce: Announce,
    last_flags: Sequence[str] = (),
    static: bool = False,
) -> Program:
    with Worker() as worker:
        try:
            return Compiler(worker, last_flags=last_flags).compile(path, allowed, announce, static)
        except CompileError as error:
            return Program(path, "", allowed, compile_errors=error.args[0])


def checked(path: Path, allowed: Resources, announce: Announce, optimized: bool) -> Program:
    """Build it with the sanitizers; and unless it has to be fast, with the library's debug mode."""
    program = compiled(path, allowed, announce, [*(OPTIMIZED if optimized else THOROUGH), *CHECKS])
    return program._replace(is_checked=True, environment=CHECKED_ENVIRONMENT)


def local_headers(path: Path) -> list[str]:
    """Return the user's headers that an online judge would read. It has none of their macros."""
    with Worker() as worker:
        compiler = Compiler(worker, with_users_macros=False)
        text = compiler.run(*compiler.arguments_for(path), "-E").stdout
    return [os.fsdecode(header) for header in ENTERS_A_LOCAL_HEADER.findall(text)]
