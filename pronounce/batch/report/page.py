"""Writing the report: one file that holds its own style, script and sound."""

import base64
import hashlib
from collections.abc import Iterable
from datetime import date
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

from pronounce.batch.manifest import Row
from pronounce.batch.report.clips import Source, clips, model_source, own_source
from pronounce.batch.report.marks import OFTEN, ClassMarks
from pronounce.errors import InputError
from pronounce.files import replacing
from pronounce.progress import Progress
from pronounce.scoring.result import Result
from pronounce.wording.counts import counted, listed
from pronounce.wording.priorities import quoted
from pronounce.wording.sounds import sound_name

if TYPE_CHECKING:
    from jinja2 import Template

    from pronounce import Coach

MAX_RECORDINGS = 10_000
MAX_HOURS = 12
"""Beyond these, the page is too large for a browser to open with ease."""

_SIGNATURE = b'<meta name="generator" content="pronounce class report">'


def is_report(path: Path) -> bool:
    with path.open("rb") as file:
        return _SIGNATURE in file.read(1024)


def check_size(recordings: int, seconds: float = 0) -> None:
    if recordings > MAX_RECORDINGS or seconds > MAX_HOURS * 3600:
        raise InputError(
            f"a report holds up to {MAX_RECORDINGS:,} recordings and {MAX_HOURS} hours of sound:"
            " make one for each class"
        )


def write_report(
    path: Path,
    answers: Iterable[tuple[Row, Result]],
    by: str | None,
    coach: "Coach",
    progress: Progress,
) -> None:
    """The sound passes through a clip at a time, and a model's reading is held only once."""
    marks = ClassMarks(answers, by)
    recordings = [one for student in marks.students for one in student.recordings]
    check_size(len(recordings), marks.seconds)
    requests = [one.request for one in recordings if one.request]
    sources = dict.fromkeys(pick(one) for one in requests for pick in (own_source, model_source))
    numbers: dict[Source, int] = {source: number for number, source in enumerate(sources)}

    def sounds() -> Iterable[tuple[int, str]]:
        for number, clip in enumerate(clips(sources, coach, marks.seconds)):
            progress("Writing the report", number + 1, len(sources))
            if clip:
                yield number, clip

    script = _asset("class.js")
    page = _template().generate(
        title=path.stem,
        day=date.today(),
        marks=marks,
        models=coach.models,
        often=round(1 / OFTEN),
        own_clip=lambda request: numbers[own_source(request)],
        model_clip=lambda request: numbers[model_source(request)],
        clips=sounds(),
        style=_asset("class.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    with replacing(path) as file:
        file.writelines(piece.encode(errors="replace") for piece in page)


def _template() -> "Template":
    from jinja2 import Environment, StrictUndefined

    jinja = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    jinja.filters |= {"counted": counted, "listed": listed, "quoted": quoted, "ipa": sound_name}
    return jinja.from_string(_asset("class.html"))


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
