"""Score old takes again, so that they can be compared with new ones."""

import threading
from typing import TYPE_CHECKING

from pronounce.errors import InputError
from pronounce.history.overview import stale_takes
from pronounce.history.store import Entry, History
from pronounce.progress import Progress

if TYPE_CHECKING:
    from pronounce import Coach


def rescore(
    history: History, coach: "Coach", progress: Progress, stopped: threading.Event | None = None
) -> list[str]:
    """Rescore what other weights scored, the newest first. Returns why any was left as it was."""
    total = stale_takes(history, coach.models)
    left = []
    for done, entry in enumerate(history.entries(newest_first=True, stale_for=coach.models)):
        if stopped and stopped.is_set():
            break
        progress("Rescoring", done, total)
        try:
            _rescore(entry, history, coach)
        except InputError as error:
            left.append(f"take {entry.id}: {error}")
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
    result.audio = None
    history.replace_result(entry.id, result)
