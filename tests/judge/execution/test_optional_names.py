"""CPython has many names of the system's only if the C library had them where it was built."""

import re
import subprocess
import sys

from helpers import PIPES, ROOT, serve_with

OPTIONAL = ["os.memfd_create", "os.sched_getaffinity", "resource.prlimit"]
# Python's own, or in every C library of Linux and macOS for decades.
ALWAYS_THERE = {
    "os": """DirEntry O_RDONLY O_RDWR O_WRONLY POSIX_SPAWN_DUP2 POSIX_SPAWN_OPEN R_OK SEEK_END
        WNOHANG X_OK _exit access chdir chmod close closerange cpu_count curdir devnull dup dup2
        environ fork fsdecode fsencode get_terminal_size getcwd getpid isatty kill listdir mkdir
        open path pipe posix_spawn pread pwrite read rename rmdir scandir sched_yield set_blocking
        set_inheritable setpgid setsid stat strerror sysconf unlink urandom utime wait4 waitpid
        waitstatus_to_exitcode write""",
    "resource": """RLIMIT_CORE RLIMIT_CPU RLIMIT_NOFILE RLIMIT_STACK RLIM_INFINITY getpagesize
        getrlimit setrlimit struct_rusage""",
    "signal": """SIGABRT SIGCHLD SIGHUP SIGINT SIGKILL SIGPIPE SIGQUIT SIGTERM SIGTSTP SIGURG
        SIGWINCH SIGXCPU SIGXFSZ SIG_BLOCK SIG_DFL SIG_IGN SIG_SETMASK SIG_UNBLOCK Signals
        getsignal pthread_sigmask set_wakeup_fd signal sigpending sigwait""",
    "select": "select",
    "fcntl": "F_DUPFD_CLOEXEC LOCK_EX fcntl flock",
}


def test_each_name_that_the_judge_uses_is_in_one_of_the_lists():
    source = "".join(path.read_text() for path in (ROOT / "judge").rglob("*.py"))
    used = set(re.findall(rf"\b(?:{'|'.join(ALWAYS_THERE)})\.\w+", source))
    sure = {f"{module}.{name}" for module, names in ALWAYS_THERE.items() for name in names.split()}
    assert used - sure == set(OPTIONAL)


def test_the_judge_runs_without_the_optional_ones(project, mode):
    project.problem()
    project.problem("print(3)", name="talk", interactor="exit(input() != '3')")
    removals = ["import os, resource"]
    removals += ["vars({}).pop({!r}, 0)".format(*name.split(".")) for name in OPTIONAL]
    script = [
        *removals,
        "from judge.execution import connection",
        f"connection.SERVE = {serve_with(*removals)!r}",
        "from judge.__main__ import main; main()",
    ]
    command = [sys.executable, "-c", "\n".join(script), *mode]
    done = subprocess.run(command, cwd=project.root, env=project.env, text=True, **PIPES)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("1/1 passed") == 2
