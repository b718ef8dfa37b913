"""Runs a sitting for the screen: one activity at a time, and never a wait on the event loop.

The screen paints before any of the slow modules are imported, so none is imported here.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import wait
from typing import Any

from msgspec.structs import replace

from pronounce.config import Config, update_config
from pronounce.errors import PronounceError
from pronounce.practice.background import in_thread
from pronounce.practice.bookmark import Bookmark
from pronounce.practice.controls import Controls
from pronounce.practice.equipment import Equipment, real_equipment
from pronounce.practice.state import State
from pronounce.practice.steps import Activity, Resources, Steps

SETTLING_SECONDS = 1.0
"""How long quitting waits for the last take to be scored and saved."""
LAST_CHANCE_SECONDS = 15.0
"""The same when the terminal has gone, so that nobody is kept waiting and nobody can be warned."""


class Controller:
    def __init__(self, state: State, equip: Callable[[Config], Equipment] = real_equipment) -> None:
        self.state = state
        self._resources = Resources(state, equip, self.aside)
        self._bookmark = Bookmark(state.session)
        self._tasks: set[asyncio.Task[None]] = set()
        self._current: asyncio.Task[None] | None = None
        self._closed = False

    @property
    def busy(self) -> bool:
        return bool(self._tasks or self._resources.under_way)

    def start(self, activity: Activity) -> None:
        """Begin an activity on the current sentence, in place of the one under way."""
        self._end_activity()
        state = self.state
        state.activity, state.controls, state.problem = activity, Controls("preparing"), None
        self._current = self._spawn(activity, state.controls)
        state.changed()

    def aside(self, activity: Activity) -> asyncio.Task[None] | None:
        """Run something that neither plays nor records, beside the activity under way."""
        return self._spawn(activity, Controls())

    def cancel(self) -> None:
        self._end_activity()
        self.state.changed()

    def configure(self, **changes: Any) -> None:
        """Change settings, now and for the next time."""
        self.state.config = replace(self.state.config, **changes)
        try:
            update_config(**changes)
        except PronounceError as error:
            self.state.problem = str(error)
        self.state.changed()

    def settle(self, seconds: float = SETTLING_SECONDS) -> None:
        """Give the last take and the bookmark a moment to reach the disk. This blocks."""
        saving = [self._bookmark.save(), *self._resources.under_way.copy()]
        if self.state.saver and self.state.saver.unsaved:
            saving.append(in_thread(self.state.saver.flush))
        wait(saving, seconds)

    def close(self, *, settled: bool = False) -> None:
        """End the sitting. It needs no event loop, so a signal's handler may call it."""
        self._closed = True
        self.state.changed = lambda: None
        self.state.controls.cancel()
        for task in self._tasks:
            task.cancel()
        if not settled:
            self.settle(LAST_CHANCE_SECONDS)

    def _end_activity(self) -> None:
        self.state.controls.cancel()
        if self._current:
            self._current.cancel()
        self.state.activity, self.state.controls, self._current = None, Controls(), None

    def _spawn(self, activity: Activity, controls: Controls) -> asyncio.Task[None] | None:
        if self._closed:
            return None
        self._bookmark.save()
        task = asyncio.create_task(self._run(activity, Steps(self._resources, controls)))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def _run(self, activity: Activity, steps: Steps) -> None:
        """Any failure becomes a line on the screen: none may end the sitting."""
        state = self.state
        try:
            await activity(steps)
        except Exception as error:
            if steps.exercise is state.exercise:
                state.problem = _explained(error)
        if steps.controls is state.controls:
            state.activity, state.controls, state.loading = None, Controls(), None
        state.changed()


def _explained(error: Exception) -> str:
    if isinstance(error, PronounceError):
        return str(error)
    return f"Something went wrong: {type(error).__name__}: {error}"
