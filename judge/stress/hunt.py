"""The search, between the checks without which it would prove nothing."""

from judge.errors import JudgeError
from judge.result import ProgramFailed
from judge.stress import trust
from judge.stress.rounds import Round
from judge.stress.search import SeedSearch


def hunt(search: SeedSearch, rounds: int | None, seconds: float) -> Round | None:
    """Return the first round that the solution fails, or raise if the helpers are unsound."""
    trust.check_generator(search)
    sample = trust.sample_rejected_by_checker(search)
    search.stress = trust.with_vetted_checker(search)
    try:
        failure = search.confirmed_failure(rounds, seconds)
    except ProgramFailed:
        trust.check_brute(search)  # a blank answer may be why the checker failed
        raise
    trust.check_brute(search)
    if sample:  # it may hold only a note, so this casts doubt on a WA alone
        checker = search.stress.submission.problem.sources["checker"]
        doubt = f"{checker}, judging alone, does not pass the sample's own {sample.expected}"
        if failure and failure.result.verdict == "WA":
            raise JudgeError(f"{doubt}: if it needs the expected answer, write a brute.py")
        search.warn(doubt)
    return failure
