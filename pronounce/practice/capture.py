"""Make one take: the headset's sound, through the recorder, to the engine. Each function blocks."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from itertools import chain

from pronounce.audio.devices import only_zeros
from pronounce.audio.samples import MAX_SECONDS, SAMPLE_RATE, Samples
from pronounce.deck import Sentence
from pronounce.errors import InputError
from pronounce.practice import recorder, shadowing
from pronounce.practice.controls import Controls
from pronounce.practice.engine import note_overflow
from pronounce.practice.equipment import Equipment
from pronounce.practice.headset import as_played
from pronounce.practice.recording import Recording
from pronounce.practice.take import SHADOWING_SCORER, Take

THINKING_SECONDS = 5.0
"""A longer silence ends an answer."""


def record(equipment: Equipment, sentence: Sentence, controls: Controls) -> Take | None:
    """None if it was called off."""
    with ExitStack() as streams:
        blocks, score = _listen(streams, equipment, sentence, controls)
        take = recorder.record(blocks, score, controls)
    return take.result() if take else None


def shadow(equipment: Equipment, sentence: Sentence, controls: Controls) -> Take | None:
    """Record while the model plays."""
    model, speed = equipment.engine.model(sentence), equipment.headset.config.speed
    played = as_played(model.samples, speed)

    def judge(heard: Samples) -> Take:
        if shadowing.hears_model(heard, played):
            raise InputError(
                "The microphone heard the model, so this take was not scored. "
                "Shadowing needs headphones."
            )
        take = score(heard)
        take.lag = shadowing.lag(take.result, model.result, playback.began - tape_began, speed)
        return take

    with ExitStack() as streams:
        blocks, score = _listen(streams, equipment, sentence, controls, SHADOWING_SCORER)
        if (first := next(blocks, None)) is None:
            return None
        tape_began = time.monotonic() - len(first) / SAMPLE_RATE
        playback = streams.enter_context(equipment.headset.playing(played))
        take = recorder.record(chain([first], blocks), judge, controls, playback.finished)
    return take.result() if take else None


def answer(equipment: Equipment, question: str, controls: Controls) -> Take | None:
    """Free speech, which has no text until it has been heard."""
    overflowed = threading.Event()
    with closing(equipment.headset.listen(controls, on_overflow=overflowed.set)) as blocks:
        heard = recorder.record_until_pause(blocks, controls, THINKING_SECONDS, MAX_SECONDS)
    if controls.cancelled or len(heard) < recorder.SHORTEST_SECONDS * SAMPLE_RATE:
        return None
    if not heard.any():
        raise only_zeros()
    result = equipment.engine.coach.score_free(heard)
    if overflowed.is_set():
        note_overflow(result)
    return Take(
        Sentence(result.text or ""), Recording(heard, result), kind="answer", title=question
    )


def _listen(
    streams: ExitStack, equipment: Equipment, sentence: Sentence, controls: Controls, *also: str
) -> tuple[Iterator[Samples], Callable[[Samples], Take]]:
    """The microphone's blocks, and the way to score what has been heard of them so far."""
    overflowed = threading.Event()

    def score(heard: Samples) -> Take:
        damaged = overflowed.is_set()  # what is lost while this is scored is no part of it
        take = equipment.engine.score(sentence, heard, also)
        if damaged:
            note_overflow(take.result)
        return take

    blocks = equipment.headset.listen(controls, sentence, overflowed.set)
    return streams.enter_context(closing(blocks)), score
