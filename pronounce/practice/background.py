"""Slow work, on threads that nothing has to wait for.

A plugin or a disk may never answer. Python waits for an executor's threads before it exits, so
these are daemons, and whoever waits for one sets their own limit.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack
from typing import Any, TypeAlias, TypeVar

Outcome = TypeVar("Outcome")
Gate: TypeAlias = AbstractContextManager[Any]

THREAD_NAME = "pronounce-background"


def in_thread(work: Callable[[], Outcome], *gates: Gate) -> Future[Outcome]:
    """Begin `work` once it has passed the gates, unless it has been cancelled by then."""
    future: Future[Outcome] = Future()

    def run() -> None:
        with ExitStack() as passed:
            for gate in gates:
                passed.enter_context(gate)
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except Exception as error:
                    future.set_exception(error)
                except BaseException as error:  # sys.exit() in a library must not end the sitting
                    future.set_exception(RuntimeError(repr(error)))

    threading.Thread(target=run, name=THREAD_NAME, daemon=True).start()
    return future


async def off_loop(work: Callable[[], Outcome], *gates: Gate) -> Outcome:
    """Await `in_thread`. Cancelling returns at once, and leaves begun work to finish unseen."""
    return await asyncio.wrap_future(in_thread(work, *gates))


def still_working() -> bool:
    return any(thread.name == THREAD_NAME for thread in threading.enumerate())
