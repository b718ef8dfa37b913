"""A take's `remarks` and `delivery`."""

from collections.abc import Sequence

from pronounce.prosody.lapses import Lapse
from pronounce.scoring.attempt import Attempt
from pronounce.scoring.result import Delivery, Insertion, Remark
from pronounce.wording import remarks as wording

MOST_REMARKS = 2
FEWEST_FILLERS, WORDS_PER_FILLER = 2, 10


def remarks_on(attempt: Attempt, insertions: Sequence[Insertion]) -> list[Remark]:
    # The pause around a false start or an extra word is part of it, and is not told twice.
    explained = {insertion.after for insertion in insertions if insertion.kind != "filler"}
    remarks = [
        _remark(attempt, lapse)
        for lapse in attempt.manner.lapses
        if not (lapse.kind == "pause" and lapse.word in explained)
    ]
    fillers = _fillers(insertions)
    if len(fillers) >= max(FEWEST_FILLERS, len(attempt.script.words) / WORDS_PER_FILLER):
        start, end, message = fillers[0].start, fillers[-1].end, wording.fillers(len(fillers))
        remarks.append(Remark(kind="fillers", start=start, end=end, message=message, minor=True))
    return sorted(remarks, key=lambda remark: remark.minor)[:MOST_REMARKS]


def delivery_of(attempt: Attempt, insertions: Sequence[Insertion]) -> Delivery:
    manner = attempt.manner
    pace, pitch_range = manner.words_per_minute, manner.pitch_range
    return Delivery(
        words_per_minute=None if pace is None else round(pace),
        pitch_range=None if pitch_range is None else round(pitch_range, 1),
        pauses=manner.pauses,
        fillers=len(_fillers(insertions)),
    )


def _remark(attempt: Attempt, lapse: Lapse) -> Remark:
    return Remark(
        kind=lapse.kind,
        word=lapse.word,
        start=attempt.seconds_at(lapse.span.start),
        end=attempt.seconds_at(lapse.span.end),
        message=wording.message(lapse, attempt.script.words),
        # A wh-question that rises is gentle, or asks for a repeat: unusual, and not wrong.
        minor=lapse.kind in ("fast", "slow") or lapse.sentence == "wh",
    )


def _fillers(insertions: Sequence[Insertion]) -> list[Insertion]:
    return [insertion for insertion in insertions if insertion.kind == "filler"]
