"""Score the pieces of a run-through, and join them into one result for the whole text."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace as with_fields
from itertools import accumulate, chain
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np
from msgspec.structs import replace

from pronounce.audio.samples import SAMPLE_RATE, Samples
from pronounce.deck import Sentence
from pronounce.scoring.delivery import MOST_REMARKS
from pronounce.scoring.feedback import unmeasured_words
from pronounce.scoring.result import Delivery, Insertion, Remark, Result, WordResult
from pronounce.talks.following import MARGIN_SECONDS, Follower, Piece
from pronounce.talks.lines import as_one
from pronounce.talks.summary import Summary
from pronounce.text.script import Script

if TYPE_CHECKING:
    from pronounce import Coach

Judge: TypeAlias = Callable[[Sentence, Samples], Result]

SHORTEST_ASIDE_SECONDS = 2 * MARGIN_SECONDS + 0.5
"""Less is a cough or a knock in a long pause."""
OFTEN = 0.25
"""A fault of the recording or of the voice is told if this share of the sentences have it."""


class Reading(NamedTuple):
    piece: Piece
    result: Result | None
    """With its times in the whole recording. None for an aside."""


def score_run_through(coach: Coach, lines: Sequence[Sentence], samples: Samples) -> Result:
    """One that is already recorded."""
    scripts = [coach.read(line.text, line.phones) for line in lines]
    follower = Follower(coach, scripts)

    def judge(line: Sentence, heard: Samples) -> Result:
        return coach.score(heard, line.text, phones=line.phones)

    pieces = chain(follower.hear(samples), follower.finish())
    readings = [score_piece(piece, lines, samples, judge) for piece in pieces]
    return join(lines, scripts, readings, len(samples) / SAMPLE_RATE, coach.models)


def score_piece(piece: Piece, lines: Sequence[Sentence], samples: Samples, judge: Judge) -> Reading:
    if piece.is_aside:
        return Reading(piece, None)
    cuts = [samples[round(a * SAMPLE_RATE) : round(b * SAMPLE_RATE)] for a, b in piece.spans]
    result = judge(with_fields(lines[piece.line], reference=None), np.concatenate(cuts))
    edges = np.cumsum([0, *map(len, cuts)]).repeat(2)[1:-1] / SAMPLE_RATE
    syllables = [syllable for word in result.words for syllable in word.syllables]
    phones = [phone for syllable in syllables for phone in syllable.phones]
    timed: list[Any] = [*result.words, *syllables, *phones]
    for part in (*timed, *result.regions, *result.insertions, *result.remarks):
        if part.start is not None and part.end is not None:
            times = np.interp([part.start, part.end], edges, np.ravel(piece.spans))
            part.start, part.end = times.round(2).tolist()
    return Reading(piece, result)


def join(
    lines: Sequence[Sentence],
    scripts: Sequence[Script],
    readings: Sequence[Reading],
    seconds: float,
    models: str,
) -> Result:
    """A sentence that was read twice counts once. One that was skipped has no part in the score."""
    whole = Result(text=as_one(lines).text, status="ok", models=models, seconds=round(seconds, 3))
    firsts = [0, *accumulate(len(script.words) for script in scripts)]
    tries: defaultdict[int, list[Reading]] = defaultdict(list)
    for reading in readings:
        piece, result = reading
        if result and result.status == "ok" and _words_read(result):
            tries[piece.line].append(reading)
        elif not result or result.status == "off_script":
            after = firsts[piece.line + piece.is_aside] - 1
            whole.insertions += _extra_speech(piece, after)
        if result:
            whole.failed |= result.failed
    counted = []
    for line, script in enumerate(scripts):
        words = unmeasured_words(script)
        # The fullest reading first, and of equal ones the latest.
        ranked = sorted(tries[line], key=lambda one: _words_read(one.result))[::-1]
        for piece, result in ranked:
            assert result
            if _fill_in(words, result.words):
                counted.append(result)
                whole.regions += result.regions
                whole.remarks += [
                    one if one.word is None else replace(one, word=one.word + firsts[line])
                    for one in result.remarks
                ]
                whole.insertions += [
                    replace(one, after=one.after + firsts[line]) for one in result.insertions
                ]
            else:
                start, end = round(piece.spans[0].start, 2), round(piece.spans[-1].end, 2)
                whole.insertions.append(
                    Insertion(after=firsts[line] - 1, kind="repetition", start=start, end=end)
                )
        whole.words += words
    whole.insertions.sort(key=lambda one: one.start)
    _sum_up(whole, counted)
    return whole


def _sum_up(whole: Result, parts: list[Result]) -> None:
    if not parts:
        whole.status = (
            "error" if whole.failed else "off_script" if whole.insertions else "no_speech"
        )
        whole.error = "; ".join(f"scorer {n}: {why}" for n, why in whole.failed.items()) or None
        whole.insertions = []
        return
    whole.scored_by = next((part.scored_by for part in parts if part.scored_by), None)
    if scored := [p for p in parts if p.score is not None and p.scored_by == whole.scored_by]:
        mean = np.average([p.score or 0 for p in scored], weights=[*map(_words_read, scored)])
        whole.score = round(float(mean), 1)
    notices = {notice.kind: notice for part in parts for notice in part.notices}
    kinds = Counter(notice.kind for part in parts for notice in part.notices)
    whole.notices = [notices[kind] for kind, n in kinds.items() if n >= OFTEN * len(parts)]
    focus = Counter(sound for part in parts for sound in part.focus)
    whole.focus = [sound for sound, _ in focus.most_common(3)]
    whole.remarks = _commonest(whole.remarks, len(parts))
    whole.delivery = _delivery(whole, [part.delivery for part in parts if part.delivery])
    whole.done = (
        all(part.done for part in parts)
        and all(word.status == "ok" for word in whole.words)
        and all(one.kind != "word" for one in whole.insertions)
    )


def _commonest(remarks: list[Remark], sentences: int) -> list[Remark]:
    """One of each kind. What is said of no one word must hold for much of the talk."""
    kinds = Counter(remark.kind for remark in remarks)
    firsts = {remark.kind: remark for remark in reversed(remarks)}
    told = [
        firsts[kind]
        for kind, count in kinds.most_common()
        if kind != "fillers" and (firsts[kind].word is not None or count >= OFTEN * sentences)
    ]
    return told[:MOST_REMARKS]


def _delivery(whole: Result, parts: list[Delivery]) -> Delivery:
    summary, ranges = Summary.of(whole), [p.pitch_range for p in parts if p.pitch_range is not None]
    return Delivery(
        words_per_minute=summary.words_per_minute,
        pitch_range=round(float(np.median(ranges)), 1) if ranges else None,
        pauses=sum(part.pauses for part in parts),
        fillers=summary.fillers,
    )


def _extra_speech(piece: Piece, after: int) -> Iterator[Insertion]:
    start, end = round(piece.spans[0].start, 2), round(piece.spans[-1].end, 2)
    if end - start >= SHORTEST_ASIDE_SECONDS:
        yield Insertion(after=after, kind="word", start=start, end=end)


def _fill_in(words: list[WordResult], heard: list[WordResult]) -> bool:
    """Put in those that are still missing, and say whether there were any."""
    new = [n for n, one in enumerate(heard) if words[n].status == "omitted" != one.status]
    for number in new:
        words[number] = heard[number]
    return bool(new)


def _words_read(result: Result | None) -> int:
    return sum(word.status != "omitted" for word in result.words) if result else 0
