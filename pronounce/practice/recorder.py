"""Listen until the learner has finished, and score the take while waiting to be sure of that."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial

from pronounce.audio.devices import only_zeros
from pronounce.audio.samples import MAX_SECONDS, Samples
from pronounce.audio.tape import Tape
from pronounce.practice.background import in_thread
from pronounce.practice.controls import Controls
from pronounce.practice.take import Take

TAIL_SECONDS = 0.35
"""After this much silence the take may be over, so scoring starts."""
PAUSE_SECONDS = 1.0
"""After this much it is over, if the last word has been said."""
HESITATION_SECONDS = 2.5
"""After this much it is over anyway."""
PATIENCE_SECONDS = 8.0
"""How long to wait for the first word."""
SHORTEST_SECONDS = 0.3


def record(
    blocks: Iterable[Samples],
    judge: Callable[[Samples], Take],
    controls: Controls,
    model_finished: threading.Event | None = None,
) -> Future[Take] | None:
    """The take, scored or about to be; None if it was called off.

    A key ends it by ending `blocks`. When shadowing, silence does not end it before
    `model_finished`.
    """
    tape = Tape()
    one_at_a_time = threading.Lock()
    early: Future[Take] | None = None
    scored_until = 0.0
    for block in blocks:
        tape.add(block)
        controls.phase, controls.level = "recording", tape.level
        spoke_until = tape.speech_end
        if early and spoke_until and spoke_until > scored_until - TAIL_SECONDS / 2:
            early.cancel()
            early = None
        if controls.cancelled or tape.seconds >= MAX_SECONDS:
            break
        silence = tape.seconds - (spoke_until or 0)
        if spoke_until and not early and silence >= TAIL_SECONDS:
            early = in_thread(partial(judge, tape.samples), one_at_a_time)
            scored_until = tape.seconds
        if silence >= _silence_needed(early) and (not model_finished or model_finished.is_set()):
            break
    controls.phase = "scoring"
    if controls.cancelled or tape.seconds < SHORTEST_SECONDS:
        return None
    samples = tape.samples
    if not samples.any():
        raise only_zeros()
    # A last word too soft to count as speech may lie beyond what was scored early.
    if early and (not early.done() or _complete(early)):
        return early
    return in_thread(partial(judge, samples))


def record_until_pause(
    blocks: Iterable[Samples],
    controls: Controls,
    pause: float = PAUSE_SECONDS,
    most_seconds: float = PATIENCE_SECONDS,
) -> Samples:
    """For when there is no text to say that the learner has finished."""
    tape = Tape()
    for block in blocks:
        tape.add(block)
        controls.phase, controls.level = "recording", tape.level
        end = tape.speech_end
        silence, allowed = tape.seconds - (end or 0), pause if end else pause + PATIENCE_SECONDS
        if silence >= allowed or tape.seconds >= most_seconds:
            break
    controls.phase = "scoring"
    return tape.samples


def _complete(scored: Future[Take]) -> bool:
    if scored.exception():
        return True
    result = scored.result().result
    return result.status == "ok" and result.words[-1].status != "omitted"


def _silence_needed(early: Future[Take] | None) -> float:
    if early is None:
        return PATIENCE_SECONDS
    if not early.done():
        return HESITATION_SECONDS
    if _complete(early):
        return PAUSE_SECONDS
    only_noise = early.result().result.status == "no_speech"
    return PATIENCE_SECONDS if only_noise else HESITATION_SECONDS
