"""Runs a sitting: one activity at a time, with everything slow kept off the event loop.

The screen paints before any of the slow modules are imported, so none is imported here.
"""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeAlias

from msgspec.structs import replace

from pronounce.config import Config, update_config
from pronounce.errors import PronounceError, SetupError
from pronounce.history.overview import stale_takes
from pronounce.history.saver import TakeSaver
from pronounce.practice.controls import Controls
from pronounce.practice.session import Exercise, Session

if TYPE_CHECKING:
    from pronounce.practice.studio import Studio

Activity: TypeAlias = Callable[["Tutor", Exercise, Controls], Awaitable[None]]


def open_studio(config: Config) -> Studio:
    from pronounce.practice.studio import Studio

    return Studio(config)


def open_demo_studio(config: Config) -> Studio:
    from pronounce.practice.demo import DemoStudio

    return DemoStudio(config)


class Tutor:
    def __init__(
        self,
        session: Session,
        config: Config,
        keeper: TakeSaver | None,
        make_studio: Callable[[Config], Studio] = open_studio,
    ) -> None:
        self.session = session
        self.config = config
        self.keeper = keeper
        """None in the demo, whose takes are not saved."""
        self.changed: Callable[[], object] = lambda: None
        self.activity: Activity | None = None
        self.controls = Controls()
        self.loading: tuple[str, float | None] | None = None
        """What the models are busy with, and how much of it is done."""
        self.problem: str | None = None
        """Why the last activity failed."""
        self.no_microphone: str | None = None
        self.unplugged: list[str] = []
        self._make_studio = make_studio
        self._studio: Studio | None = None
        self._turn = asyncio.Lock()
        self._preparing = asyncio.Lock()
        self._opening = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False

    @property
    def busy(self) -> bool:
        return bool(self._tasks)

    def start(self, activity: Activity) -> None:
        """Begin an activity on the current sentence, in place of the one under way."""
        self.controls.cancel()
        self.activity, self.controls, self.problem = activity, Controls("preparing"), None
        self._spawn(self._run(activity, self.session.exercise, self.controls))
        self.changed()

    def prepare(self, exercise: Exercise) -> None:
        """Ready this sentence and the next while the learner listens."""
        self._spawn(self._prepare(exercise))

    async def studio(self) -> Studio:
        async with self._opening:
            if self._studio is None:
                self._studio = await asyncio.to_thread(self._make_studio, self.config)
                self._studio.progress = self._report
        self._studio.config = self.config
        return self._studio

    async def check_devices(self) -> None:
        studio = await self.studio()
        self.no_microphone = None
        try:
            await asyncio.to_thread(studio.check_microphone)
        except SetupError as error:
            self.no_microphone = str(error)
        self.unplugged = await asyncio.to_thread(studio.unplugged)
        self.changed()

    async def stale_takes(self) -> int:
        """How many kept takes were scored by other weights than those in use."""
        keeper, studio = self.keeper, await self.studio()
        if keeper is None:
            return 0
        return await asyncio.to_thread(lambda: stale_takes(keeper.history, studio.coach.models))

    def configure(self, **changes: Any) -> None:
        """Change settings, now and for the next time."""
        self.config = replace(self.config, **changes)
        if "voice" in changes:
            self.prepare(self.session.exercise)
        with self._explaining():
            update_config(**changes)
        self.changed()

    async def close(self) -> None:
        """Stop, letting a take that is being scored reach the history."""
        self._closed = True
        self.changed = lambda: None
        self.controls.cancel()
        await asyncio.gather(*self._tasks)

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _run(self, activity: Activity, exercise: Exercise, controls: Controls) -> None:
        async with self._turn:
            with self._explaining():
                if not controls.stopped.is_set():
                    await activity(self, exercise, controls)
        controls.phase = "idle"
        if controls is self.controls:
            self.activity = self.loading = None
        self.changed()

    async def _prepare(self, exercise: Exercise) -> None:
        async with self._preparing:
            studio = await self.studio()
            if exercise is self.session.exercise and not self._closed:
                with self._explaining():
                    exercise.model = await asyncio.to_thread(studio.model, exercise.sentence)
                self.changed()
            if exercise is self.session.exercise and not self._closed:
                # If the next sentence is at fault, that is said when its turn comes.
                next_model = asyncio.to_thread(studio.model, self.session.upcoming)
                await asyncio.gather(next_model, return_exceptions=True)

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        """Turn any failure into a line on the screen: none may end the sitting."""
        try:
            yield
        except PronounceError as error:
            self.problem = str(error)
        except Exception as error:
            self.problem = f"Something went wrong: {type(error).__name__}: {error}"

    def _report(self, task: str, done: float, total: float) -> None:
        if self._closed:
            raise SetupError("Stopped.")  # so that quitting need not wait for a download
        self.loading = None if total and done >= total else (task, done / total if total else None)
