"""The folder that a program starts in."""

import os
from collections.abc import Mapping

from judge.execution.launcher import remove

LONG_AGO = (10**9, 10**9)  # a change within one tick of the clock must still show


class Folder:
    def __init__(self, path: str) -> None:
        self.path = path
        self.files: Mapping[str, bytes] = {}
        self.state_when_filled: list[tuple[int, int]] | None = None

    def state(self) -> list[tuple[int, int]]:
        try:
            stats = [os.lstat(f"{self.path}/{name}") for name in ["", *self.files]]
        except OSError:
            return []
        return [(each.st_mtime_ns, each.st_mode) for each in stats]

    def fill(self, files: Mapping[str, bytes]) -> None:
        """Hold just these; a name that ends in / is a folder. Often there is nothing to do."""
        if files == self.files and self.state() == self.state_when_filled:
            return
        remove(self.path)
        os.mkdir(self.path)
        for name, data in files.items():
            if name.endswith("/"):
                os.mkdir(f"{self.path}/{name}")
            else:
                with open(f"{self.path}/{name}", "wb") as file:
                    file.write(data)
        for name in ["", *files]:
            os.utime(f"{self.path}/{name}", LONG_AGO)
        self.files = files
        self.state_when_filled = self.state()
