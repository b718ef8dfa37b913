"""A test that any scorer's author can run: `check_scorer("mine")`."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from pronounce.errors import InputError
from pronounce.scoring.attempt import Attempt
from pronounce.scoring.coach import Coach
from pronounce.scoring.registry import installed_scorers
from pronounce.scoring.result import Result

SENTENCE = "The children are playing in the yard."


def check_scorer(name: str, coach: Coach | None = None) -> None:
    """Raises AssertionError, listing each promise that the installed scorer breaks.

    Pass a coach to try other settings. This checks form, not accuracy: `pronounce evaluate` does.
    """
    if problems := list(_problems(name, coach)):
        raise AssertionError("\n- ".join([f"scorer {name!r} breaks the contract:", *problems]))


def _problems(name: str, coach: Coach | None) -> Iterator[str]:
    about = next((each for each in installed_scorers() if each.name == name), None)
    if about is None or about.problem:
        yield (about and about.problem) or "it is not installed"
        return
    if not about.summary:
        yield "it has no summary"
    coach = coach or Coach([name])
    results: list[tuple[Attempt, Result]] = []
    for case, attempt in _takes(coach):
        before = _shared(attempt)
        try:
            result = coach.judge(attempt, [name])
        except InputError as error:
            yield f"on {case}: {error}; set needs_text if it needs one"
            continue
        if name in result.failed:
            yield f"on {case}: {result.failed[name]}"
        elif not all(map(np.array_equal, before, _shared(attempt))):
            yield f"on {case}: it changed the attempt, which other scorers share"
        elif result.status == "ok":
            results.append((attempt, result))
    if results and not any(_says_something(result, name) for _, result in results):
        yield "its verdicts are empty"
    with ThreadPoolExecutor(4) as pool:
        again = pool.map(lambda pair: coach.judge(pair[0], [name]) == pair[1], results * 2)
        if not all(again):
            yield "its verdict on a take changes when it is asked again, from several threads"


def _takes(coach: Coach) -> Iterator[tuple[str, Attempt]]:
    reading = coach.speak(SENTENCE)
    yield "a sentence", coach.attempt(reading, SENTENCE)
    yield "one short word", coach.attempt(coach.speak("Yes."), "Yes.")
    yield "a wrong word", coach.attempt(reading, SENTENCE.replace("yard", "park"))
    yield "a reading that stops early", coach.attempt(reading, f"{SENTENCE} Look outside.")
    yield "a text with a model recording", coach.attempt(reading, SENTENCE, reference=reading)
    yield "a take with no text", coach.attempt(reading, reference=reading)


def _shared(attempt: Attempt) -> list[np.ndarray]:
    posteriorgram = attempt.posteriorgram
    shared = [
        attempt.samples,
        attempt.features,
        posteriorgram.phones,
        posteriorgram.log_phones,
    ]
    return [np.asarray(each).copy() for each in shared]


def _says_something(result: Result, name: str) -> bool:
    return bool(result.scorers[name]) or any(
        word.score is not None or word.syllables[0].difference is not None for word in result.words
    )
