"""What a speaker wants to know after a run-through."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby

from pronounce.scoring.result import Insertion, Result, WordResult


@dataclass(frozen=True)
class Summary:
    seconds: float
    """From the first word to the last."""
    words_per_minute: int | None
    """With the pauses, and without the time spent on other words."""
    fillers: int
    added: list[Insertion]
    skipped: list[list[WordResult]]
    """Each run of words that was left out on the way."""
    not_reached: int
    """Words after the last one that was read."""
    problems: list[WordResult]
    """Each flagged word once, at its worst. Those that were flagged most often come first."""

    @classmethod
    def of(cls, result: Result) -> "Summary":
        read = [word for word in result.words if word.status != "omitted"]
        spoken: list[WordResult | Insertion] = [*read, *result.insertions]
        start = min((one.start or 0 for one in spoken), default=0)
        seconds = max((one.end or 0 for one in spoken), default=0) - start
        reading = seconds - sum(x.end - x.start for x in result.insertions if x.kind != "filler")
        runs = [
            list(run) if omitted else []
            for omitted, run in groupby(result.words, lambda word: word.status == "omitted")
        ]
        return cls(
            seconds=seconds,
            words_per_minute=round(60 * len(read) / reading) if len(read) > 1 < reading else None,
            fillers=sum(one.kind == "filler" for one in result.insertions),
            added=[one for one in result.insertions if one.kind == "word"],
            skipped=[run for run in runs[:-1] if run],
            not_reached=len(runs[-1]),
            problems=_problems(read),
        )


def _problems(words: list[WordResult]) -> list[WordResult]:
    flagged: defaultdict[str, list[WordResult]] = defaultdict(list)
    for word in sorted(words, key=lambda word: word.score or 0):
        if word.status == "mispronounced" and not word.guessed:
            flagged[word.text.casefold()].append(word)
    return [times[0] for times in sorted(flagged.values(), key=len, reverse=True)]
