"""Run independent jobs on every core, lazily and in order."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from queue import SimpleQueue
from threading import Event, Semaphore, Thread
from typing import TypeVar

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

MAX_WORKERS = 8  # beyond this the interpreter lock leaves cores idle
_AHEAD = 4
"""Jobs in hand for each worker, so that one long job does not leave the others with none."""


def available_cores() -> int:
    """Those that this process may run on, or fewer if OMP_NUM_THREADS asks for fewer."""
    has_affinity = hasattr(os, "sched_getaffinity")
    cores = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return min(cores, int(asked) or cores) if asked.isdecimal() else cores


def in_order(
    work: Callable[[Job], Outcome], jobs: Iterable[Job], *, draw_here: bool = False
) -> Iterator[Outcome]:
    """One job a core, which is quicker than spreading each small matrix over all cores.

    A thread of its own draws the jobs, so an outcome never waits for the next job to arrive.
    `draw_here` gives that up, for jobs that may be tied to this thread, as an SQLite cursor is.
    """
    workers = min(available_cores(), MAX_WORKERS)
    pool = ThreadPoolExecutor(workers)
    started = (pool.submit(work, job) for job in jobs)
    draw = _drawn_here if draw_here else _drawn_aside
    try:
        with closing(draw(started, _AHEAD * workers)) as futures:
            for future in futures:
                yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _drawn_here(
    started: Iterator[Future[Outcome]], ahead: int
) -> Generator[Future[Outcome], None, None]:
    waiting: deque[Future[Outcome]] = deque()
    for future in started:
        waiting.append(future)
        while waiting and (len(waiting) > ahead or waiting[0].done()):
            yield waiting.popleft()
    yield from waiting


def _drawn_aside(
    started: Iterator[Future[Outcome]], ahead: int
) -> Generator[Future[Outcome], None, None]:
    waiting: SimpleQueue[Future[Outcome] | BaseException | None] = SimpleQueue()
    room, abandoned = Semaphore(ahead), Event()

    def draw() -> None:
        try:
            while room.acquire() and not abandoned.is_set() and (future := next(started, None)):
                waiting.put(future)
            waiting.put(None)
        except BaseException as error:
            waiting.put(error)

    # A daemon, as it may be waiting for a job that never comes.
    Thread(target=draw, daemon=True).start()
    try:
        while (drawn := waiting.get()) is not None:
            if isinstance(drawn, BaseException):
                raise drawn
            yield drawn
            room.release()
    finally:
        abandoned.set()
        room.release()
