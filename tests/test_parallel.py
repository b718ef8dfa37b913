import itertools
import sqlite3
import threading
from contextlib import closing
from queue import SimpleQueue

import pytest

from pronounce import Request, parallel
from pronounce.parallel import available_cores, in_order

PATIENCE = 20
either_way = pytest.mark.parametrize("draw_here", [False, True])


@pytest.fixture(autouse=True)
def three_cores(monkeypatch):
    monkeypatch.setattr(parallel, "available_cores", lambda: 3)


@either_way
def test_every_core_has_a_job_and_the_order_holds(draw_here):
    all_three = threading.Barrier(3, timeout=PATIENCE)

    def work(job):
        all_three.wait()
        return job * 2

    assert list(in_order(work, range(30), draw_here=draw_here)) == list(range(0, 60, 2))


def test_an_outcome_does_not_wait_for_the_next_job():
    jobs = SimpleQueue()
    outcomes = in_order(str, iter(lambda: jobs.get(timeout=PATIENCE), None))
    for job in range(3):
        jobs.put(job)
        assert next(outcomes) == str(job)
    jobs.put(None)
    assert list(outcomes) == []


@either_way
def test_endless_jobs_are_drawn_only_a_little_ahead_and_no_thread_stays(draw_here):
    before, jobs = set(threading.enumerate()), itertools.count()
    with closing(in_order(str, jobs, draw_here=draw_here)) as outcomes:
        assert next(outcomes) == "0"
    for thread in set(threading.enumerate()) - before:
        thread.join(PATIENCE)
        assert not thread.is_alive()
    assert next(jobs) < 20


def test_a_fault_in_the_jobs_comes_after_the_outcomes_before_it():
    outcomes = in_order(str, (6 // number for number in (3, 2, 0)))
    assert [next(outcomes), next(outcomes)] == ["2", "3"]
    with pytest.raises(ZeroDivisionError):
        next(outcomes)


def test_overlapping_runs_do_not_disturb_each_other():
    first, second = in_order(str, range(50)), in_order(str, range(50))
    assert (next(first), next(second)) == ("0", "0")
    first.close()
    assert list(second) == [str(number) for number in range(1, 50)]


def test_requests_may_come_from_a_database_cursor(coach):
    with closing(sqlite3.connect(":memory:")) as database:
        rows = database.execute("VALUES ('one.wav'), ('two.wav')")
        results = coach.score_many(Request(name, "Hello.") for (name,) in rows)
        assert [result.audio for result in results] == ["one.wav", "two.wav"]


def test_the_cores_can_be_limited(monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    every = available_cores()
    for asked, given in (("1", 1), ("9999", every), ("0", every), ("many", every)):
        monkeypatch.setenv("OMP_NUM_THREADS", asked)
        assert available_cores() == given
