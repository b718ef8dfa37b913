"""Make a run-through's take. One thread records, one follows the text, and one scores."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator
from contextlib import closing
from queue import SimpleQueue
from typing import TYPE_CHECKING

import msgspec

from pronounce.audio.devices import only_zeros
from pronounce.audio.samples import SAMPLE_RATE, Samples
from pronounce.audio.tape import Tape
from pronounce.deck import Sentence
from pronounce.errors import InputError, SetupError
from pronounce.history.drafts import About, Draft
from pronounce.history.saver import TakeSaver
from pronounce.practice.background import in_thread
from pronounce.practice.controls import Controls
from pronounce.practice.engine import Engine, note_overflow
from pronounce.practice.equipment import Equipment
from pronounce.practice.recorder import SHORTEST_SECONDS
from pronounce.practice.recording import Recording
from pronounce.practice.run_through import MOST_MINUTES, RunThrough
from pronounce.practice.take import Take, now
from pronounce.scoring.result import Result
from pronounce.talks.following import Follower, Piece
from pronounce.talks.joining import Reading, join, score_piece, score_run_through
from pronounce.talks.lines import as_lines, as_one

if TYPE_CHECKING:
    from pronounce import Coach

MUTED_SECONDS = 10
"""Pure silence for so long at the start is a muted microphone, not a pause."""


class LiveScoring:
    """Keeps up with the speaker if it can, so that little is left to do at the end."""

    def __init__(self, engine: Engine, run: RunThrough, tape: Tape) -> None:
        self._engine, self._run, self._tape = engine, run, tape
        self._blocks: SimpleQueue[Samples | None] = SimpleQueue()
        self._pieces: SimpleQueue[Piece | None] = SimpleQueue()
        self._following, self._scoring = in_thread(self._follow), in_thread(self._score)

    def add(self, block: Samples | None) -> None:
        """One that is already on the tape, or None at the end."""
        self._blocks.put(block)

    def result(self) -> Result:
        self._following.result()
        run, readings, models = self._run, self._scoring.result(), self._engine.coach.models
        return join(run.lines, run.scripts, readings, self._tape.seconds, models)

    def _follow(self) -> None:
        try:
            follower = Follower(self._engine.coach, self._run.scripts)
            while (block := self._blocks.get()) is not None:
                for piece in follower.hear(block):
                    self._pieces.put(piece)
                self._run.words_read = follower.words_read
            for piece in follower.finish():
                self._pieces.put(piece)
        finally:
            self._pieces.put(None)

    def _score(self) -> list[Reading]:
        def judge(line: Sentence, heard: Samples) -> Result:
            return self._engine.score(line, heard).result

        readings = []
        for piece in iter(self._pieces.get, None):
            readings.append(score_piece(piece, self._run.lines, self._tape.samples, judge))
            self._run.seconds_scored = piece.spans[-1].end
        return readings


def record_run_through(
    equipment: Equipment, run: RunThrough, controls: Controls, saver: TakeSaver | None
) -> Take | None:
    """However the recording ends, what was said is kept: it may be twenty minutes' work."""
    talk, began, overflowed = as_one(run.lines), now(), threading.Event()
    tape = Tape(MOST_MINUTES * 60)
    draft = Draft.new(saver.history) if saver else None
    live = LiveScoring(equipment.engine, run, tape)
    try:
        with closing(equipment.headset.listen(controls, on_overflow=overflowed.set)) as blocks:
            about = About(run.deck.title, talk.text, talk.phones, began)
            for block in _onto_disk(blocks, draft, about, run) if draft else blocks:
                live.add(tape.add(block))
                controls.phase, controls.level, run.seconds = "recording", tape.level, tape.seconds
                if tape.is_full:
                    run.troubles.append(f"Recording stopped after {MOST_MINUTES} minutes.")
                if tape.is_full or (tape.seconds > MUTED_SECONDS and tape.is_blank):
                    break
    except SetupError as error:
        if not tape.seconds:
            raise
        run.troubles.append(f"Recording stopped early. {error}")
    finally:
        live.add(None)
        controls.phase = "scoring"
    if tape.seconds < SHORTEST_SECONDS or tape.is_blank:
        if draft:
            draft.discard()
        if tape.seconds < SHORTEST_SECONDS:
            return None
        raise only_zeros()
    try:
        result = live.result()
    except Exception as error:
        if not (draft and draft.sound.exists()):
            raise
        draft.release()
        raise SetupError(
            f"The recording is kept, and is scored when you next start pronounce. {error}"
        ) from error
    if overflowed.is_set():
        note_overflow(result)
    recording = Recording(tape.samples, result)
    take = Take(talk, recording, at=began, kind="run-through", title=run.deck.title)
    if saver and draft:
        saver.afterwards(take, draft.discard)
    return take


def _onto_disk(
    blocks: Iterator[Samples], draft: Draft, about: About, run: RunThrough
) -> Iterator[Samples]:
    """A full disk does not stop the speaker, whose voice is in memory too."""
    for number, block in enumerate(blocks):
        try:
            if not number:
                draft.begin(about)
            draft.add(block)
        except OSError as error:
            run.troubles.append(f"Your voice could not be saved as you spoke: {error.strerror}.")
            yield block
            break
        yield block
    yield from blocks


def rescue(coach: Coach, saver: TakeSaver, *, audio: bool) -> Iterable[Take]:
    for draft in Draft.abandoned(saver.history):
        try:
            about, samples = draft.read()
            if len(samples) < SHORTEST_SECONDS * SAMPLE_RATE:
                draft.discard()
                continue
            talk = Sentence(about.text, phones=about.phones)
            recording = Recording(samples, score_run_through(coach, as_lines(talk), samples))
        except (OSError, msgspec.DecodeError, InputError) as error:
            draft.release()
            raise SetupError(f"The run-through in {draft.sound} was not scored: {error}") from error
        take = Take(talk, recording, at=about.at, kind="run-through", title=about.title)
        saver.afterwards(take, draft.discard)
        saver.keep(take, audio=audio)
        if take.result.status != "no_speech":
            yield take
