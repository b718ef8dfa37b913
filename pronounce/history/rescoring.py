"""Score old takes again, so that they can be compared with new ones."""

import threading
from typing import TYPE_CHECKING

from pronounce.errors import InputError
from pronounce.history.overview import stale_takes
from pronounce.history.rows import Entry
from pronounce.history.store import History
from pronounce.progress import Progress

if TYPE_CHECKING:
    from pronounce import Coach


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
    assert entry.audio
    sentence = entry.sentence
    result = coach.score(
        entry.audio, sentence.text, phones=sentence.phones, reference=sentence.reference
    )
    if result.failed:
        raise InputError(f"{', '.join(result.failed)} failed")
    if result.score is None and entry.result.score is not None:
        raise InputError(f"these models give it no score ({result.status}), so it keeps its own")
    result.audio = None
    history.replace_result(entry.id, result)
