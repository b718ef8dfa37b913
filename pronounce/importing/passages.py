"""Going through a soundtrack a passage at a time, by its subtitles."""

from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

from pronounce.audio.samples import Samples
from pronounce.importing.cutting import Clip, cut
from pronounce.importing.lines import Line
from pronounce.importing.soundtrack import Soundtrack
from pronounce.parallel import in_order
from pronounce.scoring.coach import Coach

SLACK = 2.5
"""How many seconds early or late a subtitle may be."""
SUBTITLED_SECONDS = 30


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
