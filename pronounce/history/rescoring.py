"""Score old takes again, so that they can be compared with new ones."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from pronounce.audio.formats import UnusableAudioError
from pronounce.errors import InputError
from pronounce.history.overview import stale_takes
from pronounce.history.rows import Entry
from pronounce.history.store import History
from pronounce.progress import Progress
from pronounce.scoring.result import Result
from pronounce.talks.lines import as_lines
from pronounce.textfile import open_file

if TYPE_CHECKING:
    from pronounce import Coach
    from pronounce.audio.samples import Samples


def rescore(
    history: History, coach: "Coach", progress: Progress, stopped: threading.Event | None = None
) -> list[str]:
    """Rescore what other weights scored and what is damaged, the newest first.

    Returns why any take was left as it was.
    """
    total = stale_takes(history, coach.models)
    done, left = 0, []
    for entry in history.entries(newest_first=True):
        if stopped and stopped.is_set():
            break
        stale = entry.result.score is not None and entry.result.models != coach.models
        if entry.audio and (stale or entry.damaged):
            progress("Rescoring", done, total)
            done += stale
            try:
                _rescore(entry, history, coach)
            except InputError as error:
                left.append(f"take {entry.id}: {error}")
        elif entry.damaged:
            left.append(entry.damage)
    progress("Rescoring", total, total)
    return left


def _rescore(entry: Entry, history: History, coach: "Coach") -> None:
    result = _score(entry, coach)
    if result.failed:
        raise InputError(f"{', '.join(result.failed)} failed")
    if result.score is None and entry.result.score is not None:
        raise InputError(f"these models give it no score ({result.status}), so it keeps its own")
    result.audio = None
    history.replace_result(entry.id, result)


def _score(entry: Entry, coach: "Coach") -> Result:
    assert entry.audio
    sentence = entry.sentence
    if entry.kind == "run-through":
        from pronounce.talks.joining import score_run_through

        return score_run_through(coach, as_lines(sentence), _read_long(entry.audio))
    if entry.kind == "answer":
        return coach.score_free(entry.audio, corrected=sentence.text)
    return coach.score(
        entry.audio, sentence.text, phones=sentence.phones, reference=sentence.reference
    )


def _read_long(path: Path) -> "Samples":
    """One of our own recordings, which may be longer than `read_audio` allows."""
    import numpy as np

    from pronounce.audio.files import stream_audio

    try:
        with open_file(path) as file:
            return np.concatenate([np.zeros(0, np.float32), *stream_audio(file)])
    except UnusableAudioError as error:
        raise InputError(f"{path} {error}") from error
