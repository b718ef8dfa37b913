"""Going through a soundtrack a passage at a time, by its subtitles or by ear."""

from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

from pronounce.audio.samples import SAMPLE_RATE, Samples
from pronounce.importing.cutting import Clip, cut
from pronounce.importing.lines import Line
from pronounce.importing.soundtrack import Soundtrack
from pronounce.parallel import in_order
from pronounce.scoring.coach import Coach
from pronounce.talks.splitting import split_lines

SLACK = 2.5
"""How many seconds early or late a subtitle may be."""
SUBTITLED_SECONDS = 30
TRANSCRIBED_SECONDS = 23
EDGE = 2
"""A sentence that comes within this many seconds of a passage's end may go on after it."""


class Passage(NamedTuple):
    clips: list[Clip]
    reached: float
    """Seconds into the soundtrack."""


def subtitled(
    coach: Coach, track: Soundtrack, lines: Sequence[Line]
) -> Generator[Passage, None, None]:
    def with_sound() -> Iterator[tuple[list[Line], Samples]]:
        for group in _groups(lines):
            end = max(line.end for line in group) + SLACK
            yield group, track.between(max(group[0].start - SLACK, 0), end)

    def passage(job: tuple[list[Line], Samples]) -> Passage:
        group, samples = job
        return Passage(cut(coach, samples, [line.text for line in group]), group[-1].end)

    yield from in_order(passage, with_sound(), draw_here=True)


def transcribed(coach: Coach, track: Soundtrack) -> Generator[Passage, None, None]:
    """Each passage starts where the one before had its last whole sentence."""
    at, is_last = 0.0, False
    while not is_last and len(samples := track.between(at, at + TRANSCRIBED_SECONDS)):
        is_last = len(samples) < TRANSCRIBED_SECONDS * SAMPLE_RATE - 1
        clips = cut(coach, samples, split_lines(coach.transcribe(samples)))
        step: float = TRANSCRIBED_SECONDS - EDGE
        if clips and not is_last and (span := clips[-1].span):
            start, end = span
            if end < step:
                step = max(end, EDGE)
            elif start > EDGE:
                clips, step = clips[:-1], start
            else:
                clips[-1], step = Clip(clips[-1].text, None), end
        at += step
        yield Passage(clips, at)


def _groups(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Lines that follow closely on each other. What lies between the groups is never encoded."""
    group: list[Line] = []
    for line in lines:
        if group and (
            line.start - group[-1].end > 2 * SLACK
            or line.end - group[0].start > SUBTITLED_SECONDS
            or len(group) > SUBTITLED_SECONDS
        ):
            yield group
            group = []
        group.append(line)
    yield group
