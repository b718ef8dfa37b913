"""An import from start to end: check what can be checked, then stream sound into clips."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from pronounce.errors import InputError, PronounceError
from pronounce.progress import Progress, quiet
from pronounce.wording.counts import counted

if TYPE_CHECKING:
    from pronounce import Coach
    from pronounce.audio.samples import Samples

LEAST_MATCHED = 0.15
"""Of the words. Below this the few lines that match, like "Yes.", do so by chance."""
HOPELESS_WORDS = 600
HOPELESS_MATCHED = 0.03


class Cancelled(PronounceError):  # noqa: N818
    """Whoever started the import stopped it."""


@dataclass(frozen=True)
class Imported:
    name: str
    path: Path
    kept: int
    left_out: int
    transcribed: bool

    @property
    def summary(self) -> str:
        summary = f"Made the deck {self.name}: {counted(self.kept, 'sentence')}."
        if self.left_out:
            summary += f" Left out {self.left_out:,} that did not match the sound."
        if self.transcribed:
            summary += " There were no English subtitles, so some words may be misheard."
        return summary


def import_media(
    media: Path,
    subtitles: Path | None = None,
    name: str | None = None,
    *,
    load_coach: Callable[[], "Coach"],
    progress: Progress = quiet,
    cancelled: Callable[[], bool] = lambda: False,
) -> Imported:
    """Write a deck in the data folder. If this raises, nothing has changed there."""
    from pronounce.importing.draft import deck_name, drafting
    from pronounce.importing.soundtrack import Soundtrack, declared_seconds, pieces_of
    from pronounce.importing.subtitles import find_lines

    def check() -> None:
        if cancelled():
            raise Cancelled("The import was stopped, and nothing was kept.")

    def checked_pieces() -> Generator["Samples", None, None]:
        for piece in pieces_of(media):
            check()
            yield piece

    seconds, name = declared_seconds(media), deck_name(media, name)
    progress("Reading subtitles", 0, 0)
    lines = find_lines(media, subtitles, check)

    from pronounce.importing.passages import subtitled, transcribed

    with drafting() as draft, closing(checked_pieces()) as pieces:
        coach, track = load_coach(), Soundtrack(pieces)
        task, left_out, words, matched = "Importing", 0, 0, 0
        progress(task, 0, seconds)
        passages = subtitled(coach, track, lines) if lines else transcribed(coach, track)
        with closing(passages):
            for clips, reached in passages:
                check()
                for clip in clips:
                    words += len(clip.text.split())
                    if clip.samples is None:
                        left_out += 1
                    else:
                        matched += len(clip.text.split())
                        draft.add(clip.text, clip.samples)
                if words > HOPELESS_WORDS and matched < HOPELESS_MATCHED * words:
                    break
                progress(task, min(reached, seconds or reached), seconds)
        if matched <= LEAST_MATCHED * words:
            raise InputError(_mismatch(media, bool(lines)))
        check()
        path = draft.publish(name, f"Imported from {media.name}")
    progress(task, seconds, seconds)
    return Imported(name, path, len(draft.texts), left_out, transcribed=not lines)


def _mismatch(media: Path, has_subtitles: bool) -> str:
    if not has_subtitles:
        return f"no clear English speech was heard in {media}"
    return (
        f"the subtitles do not match the sound of {media}: they may be for another episode,"
        " out of step with it, or a translation"
    )
