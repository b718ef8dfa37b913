"""A batch's results, gathered by student and across the class."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from pronounce.batch.manifest import Row
from pronounce.batch.report.colouring import Piece, coloured
from pronounce.batch.summary import cell_under
from pronounce.scoring.request import Request
from pronounce.scoring.result import Result
from pronounce.wording import takes
from pronounce.wording.priorities import Priorities, judged_words, sound_tries

OFTEN = 1 / 5
"""Someone misses a sound or a word if this share of their tries is flagged. With any miss
counted, a long homework would list the commonest sounds and not the hardest."""
MOST_MISSED = 8


@dataclass(frozen=True)
class Recording:
    """What the page shows of one result."""

    name: str | None
    request: Request | None
    """None if there is nothing to play."""
    score: float | None
    done: bool
    verdict: str | None
    pieces: list[Piece]
    troubles: list[str]
    advice: list[str]


@dataclass
class _Tally:
    tries: Counter[str] = field(default_factory=Counter)
    misses: Counter[str] = field(default_factory=Counter)

    def add(self, key: str, missed: bool) -> None:
        self.tries[key] += 1
        self.misses[key] += missed


@dataclass
class Student:
    name: str
    number: int
    """From the manifest's order: a printed page's address may show it, so it is not the rank."""
    recordings: list[Recording] = field(default_factory=list)
    priorities: Priorities = field(default_factory=Priorities)
    sounds: _Tally = field(default_factory=_Tally)
    words: _Tally = field(default_factory=_Tally)
    poor_recordings: int = 0

    @property
    def scores(self) -> list[float]:
        return [one.score for one in self.recordings if one.score is not None]

    @property
    def mean(self) -> float | None:
        return fmean(scores) if (scores := self.scores) else None

    @property
    def done(self) -> int:
        return sum(one.done for one in self.recordings)

    @property
    def kinds_of_mark(self) -> set[str | None]:
        return {piece.kind for one in self.recordings for piece in one.pieces}


class Missed(NamedTuple):
    key: str
    students: int
    of: int
    """How many had it to say."""
    rate: float
    """The share of all their tries that was flagged."""


class ClassMarks:
    def __init__(self, answers: Iterable[tuple[Row, Result]], by: str | None) -> None:
        self._students: dict[tuple[str, str], Student] = {}
        self._spellings: dict[str, str] = {}
        self.examples: dict[str, Counter[str]] = defaultdict(Counter)
        """For each sound, the words in which it was missed."""
        self.scales: set[str] = set()
        self.seconds = 0.0
        for row, result in answers:
            self._add(self._student(result, by), row, result)

    @property
    def students(self) -> list[Student]:
        """The best first, and those with no score last."""
        return sorted(self._students.values(), key=lambda s: (s.mean is None, -(s.mean or 0)))

    @property
    def mean(self) -> float | None:
        means = [mean for student in self.students if (mean := student.mean) is not None]
        return fmean(means) if means else None

    def missed_sounds(self) -> list[Missed]:
        return _most_missed(student.sounds for student in self.students)

    def missed_words(self) -> list[Missed]:
        missed = _most_missed(student.words for student in self.students)
        return [one._replace(key=self._spellings[one.key]) for one in missed]

    def _student(self, result: Result, by: str | None) -> Student:
        """Two students never share a page: not through `by`, and not for want of a name."""
        name = cell_under(result, "student").strip()
        group = cell_under(result, by).strip() if by and by.casefold() != "student" else ""
        label = f"{name} ({group})" if name and group else name or group
        key = (label, "" if label else result.audio or "")
        number = len(self._students) + 1
        if key not in self._students:
            self._students[key] = Student(label or result.audio or "No name", number)
        return self._students[key]

    def _add(self, student: Student, row: Row, result: Result) -> None:
        student.recordings.append(_recording(row, result))
        student.priorities.add(result)
        student.poor_recordings += bool(result.notices)
        self.seconds += result.seconds or 0
        if result.scored_by:
            self.scales.add(result.scored_by)
        for word in judged_words(result):
            key = word.text.casefold()
            self._spellings[key] = max(self._spellings.get(key, ""), word.text)  # "the", not "The"
            student.words.add(key, word.status == "mispronounced")
        for one in sound_tries(result):
            student.sounds.add(one.sound, one.missed)
            if one.missed:
                self.examples[one.sound][one.word] += 1


def _recording(row: Row, result: Result) -> Recording:
    is_error = result.status == "error"
    has_verdict = not is_error and (result.words or result.status != "ok")
    return Recording(
        name=result.audio,
        request=None if is_error else row.request,
        score=result.score,
        done=result.done,
        verdict=takes.verdict(result) if has_verdict else None,
        pieces=[piece for piece in coloured(result) if piece.text],
        troubles=[f"Not scored: {result.error}"] if is_error else list(takes.troubles(result)),
        advice=list(takes.advice(result) if result.words else takes.differences(result)),
    )


def _most_missed(tallies: Iterable[_Tally]) -> list[Missed]:
    everyone, students = _Tally(), _Tally()
    for tally in tallies:
        everyone.tries.update(tally.tries)
        everyone.misses.update(tally.misses)
        for key, tries in tally.tries.items():
            students.add(key, tally.misses[key] >= OFTEN * tries)
    missed = [
        Missed(key, count, students.tries[key], everyone.misses[key] / everyone.tries[key])
        for key, count in students.misses.items()
        if count
    ]
    return sorted(missed, key=lambda one: (-one.students, -one.rate, one.key))[:MOST_MISSED]
