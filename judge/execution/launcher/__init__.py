"""The small process that starts, watches and ends programs; here, what both of its ends share.

It is a process of its own because a child's peak memory starts from its parent's, and because
forking beside threads is unsafe. Every import in this package slows every fork, so there are few.
"""

import marshal
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

MB = 1 << 20
REQUESTS, REPLIES, STDIN, STDOUT, STDERR, LAST_WORDS = DESCRIPTORS = range(3, 9)  # in the launcher
CAN_WATCH = os.path.exists("/proc/self/stat")  # Linux


def send(descriptor: int, message: "Any") -> None:
    body = marshal.dumps(message)
    data = len(body).to_bytes(4) + body
    while data:
        data = data[os.write(descriptor, data) :]


def receive(pipe: "IO[bytes]") -> "Any":
    """Read one message. Raises EOFError once the other end has gone."""
    size = int.from_bytes(pipe.read(4))
    return marshal.loads(pipe.read(size))


def remove(path: str) -> None:
    """Remove a file or a tree, whatever permissions a solution gave it."""
    try:
        try:
            os.unlink(path)
        except (IsADirectoryError, PermissionError):  # a folder: Linux and macOS differ
            os.chmod(path, 0o700)
            for name in os.listdir(path):
                remove(f"{path}/{name}")
            os.rmdir(path)
    except FileNotFoundError:
        pass
