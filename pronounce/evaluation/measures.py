"""What is compared with what: a result's figures beside the experts' marks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from pronounce.evaluation import statistics
from pronounce.evaluation.corpus import MARKED_BELOW, Utterance
from pronounce.evaluation.statistics import Figure, Speakers
from pronounce.scoring.result import Result, WordResult

Statistic = Callable[[Speakers], Figure | None]


@dataclass(frozen=True)
class Measure:
    series: str
    statistic: Statistic


MEASURES = {
    "sentence.total": Measure("total", statistics.correlation),
    "sentence.accuracy": Measure("accuracy", statistics.correlation),
    "sentence.fluency": Measure("fluency", statistics.correlation),
    "sentence.prosody": Measure("prosody", statistics.correlation),
    "sentence.distance": Measure("distance", statistics.correlation),
    "speaker.total": Measure("total", statistics.speaker_correlation),
    "speaker.distance": Measure("distance", statistics.speaker_correlation),
    "word": Measure("word", statistics.correlation),
    "phone": Measure("phone", statistics.correlation),
    "flags.precision": Measure("precision", statistics.mean),
    "flags.recall": Measure("recall", statistics.mean),
    "flags.auc": Measure("difference", statistics.auc),
    "flags.share": Measure("flagged", statistics.mean),
    "score.mean": Measure("score", statistics.mean),
}
Row = tuple[float | None, float]
Series = dict[str, list[Row]]


def compare(result: Result, utterance: Utterance, details: dict[str, Any]) -> Series:
    """Each series' rows for one recording. None stands for what the result did not measure."""
    series: Series = {}
    for name, ours, theirs in (*_sentence(result, utterance, details), *_parts(result, utterance)):
        if theirs is not None:
            series.setdefault(name, []).append((ours, theirs))
    return series


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


Rows = Iterator[tuple[str, float | None, float | None]]


def _sentence(result: Result, utterance: Utterance, details: dict[str, Any]) -> Rows:
    numbers = {name: value for name, value in details.items() if is_number(value)}
    yield "score", result.score, 0
    yield "total", result.score, utterance.total
    yield "accuracy", numbers.get("accuracy"), utterance.accuracy
    yield "fluency", numbers.get("fluency"), utterance.fluency
    yield "prosody", numbers.get("prosody"), utterance.prosodic
    if "distance" in numbers:  # It has no worst value to stand in for a refused take.
        yield "distance", -numbers["distance"], utterance.total


def _parts(result: Result, utterance: Utterance) -> Rows:
    for word in result.words:
        for syllable in word.syllables:
            yield "flagged", None if syllable.difference is None else syllable.flagged, 0
    if utterance.words and result.words:
        for word, rated in zip(result.words, utterance.words, strict=True):
            marks = rated.phones_accuracy
            yield "word", word.score, 5 * fmean(marks) if rated.accuracy is None else rated.accuracy
            yield from _syllables(word, iter(marks))


def _syllables(word: WordResult, marks: Iterator[float]) -> Rows:
    for syllable in word.syllables:
        rated = [(phone, next(marks)) for phone in syllable.phones]
        for phone, mark in rated:
            yield "phone", phone.score, mark
        marked = min(mark for _, mark in rated) < MARKED_BELOW
        yield "difference", syllable.difference, marked
        if syllable.flagged:
            yield "precision", marked, 0
        if marked:
            yield "recall", None if syllable.difference is None else syllable.flagged, 0
