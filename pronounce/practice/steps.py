"""The steps that activities are made of. Each is awaited, and can be cancelled at any moment."""

from __future__ import annotations

import asyncio
import threading
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from pronounce.config import Config
from pronounce.deck import Sentence
from pronounce.practice.background import Outcome, in_thread, off_loop
from pronounce.practice.controls import Controls
from pronounce.practice.equipment import Equipment
from pronounce.practice.state import State
from pronounce.practice.take import Take

if TYPE_CHECKING:
    from pronounce.audio.samples import Samples
    from pronounce.practice.engine import Engine
    from pronounce.practice.headset import Headset
    from pronounce.practice.recording import Recording

Activity: TypeAlias = Callable[["Steps"], Awaitable[object]]

# At once. One sentence never has them all, so a long text left behind does not hold up the next.
MODEL_JOBS = 3
JOBS_FOR_ONE_SENTENCE = 2
PAINTING_SECONDS = 0.03
"""The head start that feedback has on saving: the two would share the interpreter."""


class Resources:
    """What all the activities of a sitting share."""

    def __init__(
        self,
        state: State,
        equip: Callable[[Config], Equipment],
        aside: Callable[[Activity], asyncio.Task[None] | None],
    ) -> None:
        self.state = state
        self.aside = aside
        self.model_jobs = threading.Semaphore(MODEL_JOBS)
        self.jobs_for: defaultdict[Sentence, threading.Semaphore] = defaultdict(
            lambda: threading.Semaphore(JOBS_FOR_ONE_SENTENCE)
        )
        self.preparing: asyncio.Task[None] | None = None
        self.under_way: set[Future[Any]] = set()
        self._equip = equip
        self._equipment: Equipment | None = None
        self._equipping = threading.Lock()

    async def equipment(self) -> Equipment:
        equipment = self._equipment or await off_loop(self._load, self._equipping)
        equipment.engine.config = equipment.headset.config = self.state.config
        return equipment

    def _load(self) -> Equipment:
        if self._equipment is None:
            equipment = self._equip(self.state.config)
            equipment.engine.progress = self._report
            self._equipment = equipment
        return self._equipment

    def _report(self, task: str, done: float, total: float) -> None:
        finished = total and done >= total
        self.state.loading = None if finished else (task, done / total if total else None)


class Steps:
    """One activity's view of the sitting."""

    def __init__(self, resources: Resources, controls: Controls) -> None:
        self.state = resources.state
        self.controls = controls
        self.exercise = self.state.exercise
        """What the steps work on. An activity that moves on in the session calls `follow`."""
        self._resources = resources

    def follow(self) -> None:
        self.exercise = self.state.exercise
        self.state.changed()

    async def engine(self, work: Callable[[Engine], Outcome]) -> Outcome:
        """Anything that needs the models, on another thread."""
        shared = self._resources
        gates = shared.jobs_for[self.exercise.sentence], shared.model_jobs
        return await off_loop(partial(work, (await shared.equipment()).engine), *gates)

    async def headset(self, work: Callable[[Headset], Outcome]) -> Outcome:
        """Anything that needs the sound card, on another thread."""
        headset = (await self._resources.equipment()).headset
        try:
            return await off_loop(partial(work, headset))
        finally:
            self._resources.aside(Steps.check_devices)

    async def check_devices(self) -> None:
        headset = (await self._resources.equipment()).headset
        self.state.no_microphone, self.state.unplugged = await off_loop(
            lambda: (headset.no_microphone(), headset.unplugged())
        )

    async def read(self) -> None:
        """Look the words up, each time, since My words may have changed."""
        exercise = self.exercise
        exercise.expect(await self.engine(lambda engine: engine.expected(exercise.sentence)))
        self.state.changed()

    async def model(self) -> Recording:
        exercise = self.exercise
        await self.read()
        exercise.model = await self.engine(lambda engine: engine.model(exercise.sentence))
        self.state.changed()
        return exercise.model

    def prepare(self) -> None:
        """Ready this sentence and the next, while the activity goes on."""

        async def prepare(do: Steps) -> None:
            upcoming = self.state.session.upcoming
            await do.model()
            with suppress(Exception):  # a fault of the next one is said in its turn
                await do.engine(lambda engine: engine.model(upcoming))

        if self._resources.preparing:
            self._resources.preparing.cancel()
        self._resources.preparing = self._resources.aside(prepare)

    async def play(self, clips: list[Samples], speed: float = 1) -> None:
        await self.headset(lambda headset: headset.play(clips, self.controls, speed))

    async def pause(self, seconds: float) -> None:
        self.controls.phase = "idle"
        await asyncio.sleep(seconds)

    async def take(self, *, shadowing: bool = False) -> Take | None:
        """Record, score, show and save."""
        await self.read()
        await self.engine(lambda engine: engine.coach)  # or a failure to load would cost a take
        if shadowing:
            await self.model()
        elif not self.exercise.model:
            self._resources.aside(Steps.model)
        exercise = self.exercise

        def capture(equipment: Equipment) -> Take | None:
            from pronounce.practice.capture import record, shadow

            return (shadow if shadowing else record)(equipment, exercise.sentence, self.controls)

        return await self.keep(capture, exercise.add)

    async def keep(
        self, capture: Callable[[Equipment], Take | None], add: Callable[[Take], object]
    ) -> Take | None:
        """Make a take on another thread, then show and save it even if the activity has ended."""
        equipment, loop = await self._resources.equipment(), asyncio.get_running_loop()
        saver = self.state.saver

        def show(take: Take) -> None:
            add(take)
            self.controls.phase = "idle"
            self.state.changed()

        def make() -> Take | None:
            if take := capture(equipment):
                with suppress(RuntimeError):  # the screen has closed
                    loop.call_soon_threadsafe(show, take)
                if saver:
                    time.sleep(PAINTING_SECONDS)
                    saver.keep(take, audio=self.state.config.save_audio)
            return take

        try:
            return await self.see_through(make)
        finally:
            self._resources.aside(Steps.check_devices)

    async def see_through(self, work: Callable[[], Outcome]) -> Outcome:
        """Work on another thread that quitting waits a moment for, since it writes to the disk."""
        working = in_thread(work)
        self._resources.under_way.add(working)
        working.add_done_callback(self._resources.under_way.discard)
        return await asyncio.wrap_future(working)
