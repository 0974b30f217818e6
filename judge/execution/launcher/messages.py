"""What the judge and a launcher send each other.

They are plain dicts, so only the type checker imports this module.
"""

from typing import Literal, NotRequired, TypedDict

Draw = tuple[int, int, int, int, int | None]  # the fields of `Draw` in stress/moves.py
Ending = Literal["solution first", "interactor first", "interactor stopped"]
Limit = Literal["cpu_seconds", "clock_seconds", "memory_mb", "output_mb"]


class Figures(TypedDict):
    """The fields of `Resources`."""

    cpu_seconds: float
    clock_seconds: float
    memory_mb: float
    output_mb: float


class Launch(TypedDict):
    """One program to run. A request is a list: one program, or a solution and its interactor."""

    path: str  # for messages
    command: list[str]
    folder: str
    limits: Figures
    clock_allowance: float  # this many seconds asleep count as one
    bytecode: bytes  # for a warm run; else empty
    environment: dict[str, str]  # to add, for a fresh run
    is_python: bool
    is_checked: bool  # a sanitizer will say where it is
    is_helper: bool
    seeds_random: bool  # with its first argument
    output_file: str
    records_draws: bool
    success_status: int


class Measurement(TypedDict):
    status: int
    wall_seconds: float
    used: Figures


class Reply(TypedDict):
    runs: list[Measurement]  # in the order of the request
    error: NotRequired[str]  # why a program could not be run
    ending: NotRequired[Ending]  # of a dialogue


class Replay(TypedDict):
    """Draws to feed a generator. It comes in the job's output_file."""

    draws: list[Draw]
    most_extra_draws: int
    extra_draw_values: int  # extra draws take turns among this many lowest values
    large_sites: frozenset[int]  # but at these sites they all differ
