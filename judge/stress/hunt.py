"""The search, between the checks without which it would prove nothing."""

from judge.errors import JudgeError
from judge.result import Disbelief, HelperFailure, ProgramFailed
from judge.stress import trust
from judge.stress.rounds import Round, Stress
from judge.stress.search import SeedSearch


def search_with_vetted_checker(
    search: SeedSearch, rounds: int | None, seconds: float
) -> Round | None:
    trust.vet_judging(search)
    rejected = trust.sample_rejected_by_checker(search)
    failure = search.confirmed_failure(rounds, seconds)
    if rejected:  # the sample may hold only a note, so this casts doubt on a WA alone
        sample, result = rejected
        checker = search.stress.submission.problem.sources["checker"]
        doubt = f"{checker}, judging alone, does not pass the sample's own {sample.expected}"
        if failure and failure.result.verdict == "WA":
            if isinstance(result.reason, Disbelief):
                raise ProgramFailed(result)
            raise JudgeError(f"{doubt}: if it needs the expected answer, write a brute.py")
        search.warn(doubt)
    return failure


def is_from_gen_or_brute(error: ProgramFailed, stress: Stress) -> bool:
    reason = error.result.reason
    paths = [program.path for program in (stress.generator, stress.brute) if program]
    return isinstance(reason, HelperFailure) and reason.path in paths


def hunt(search: SeedSearch, rounds: int | None, seconds: float) -> Round | None:
    """Return the first round that the solution fails, or raise if the helpers are unsound."""
    unvetted = search.stress
    trust.check_generator(search)
    try:
        failure = search_with_vetted_checker(search, rounds, seconds)
    except ProgramFailed as error:  # a blank answer may be why the checker failed
        if is_from_gen_or_brute(error, unvetted) or not trust.is_brute_silent(search, rounds):
            raise
    else:
        if not trust.is_brute_silent(search, rounds):
            return failure
    search.go_on_with(trust.without_silent_brute(unvetted, search.warn))
    return search_with_vetted_checker(search, rounds, seconds)
