import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from mining.runs.workers import TaskDied, Workers, batches
from phrasebook.errors import UserError


def after(seconds):
    time.sleep(seconds)
    return seconds


def die_once(marker):
    if not marker.exists():
        marker.touch()
        psutil.Process().kill()
    return "done"


def results(function, arguments):
    with Workers() as workers:
        return [call.result() for _, call in workers.map(function, enumerate(arguments))]


@pytest.fixture(autouse=True)
def two_workers(monkeypatch):
    monkeypatch.setenv("PHRASEBOOK_WORKERS", "2")


def test_results_come_in_the_order_of_the_tasks():
    assert results(after, [0.5, 0, 0.1, 0]) == [0.5, 0, 0.1, 0]


def test_the_task_of_a_killed_worker_is_done_again(tmp_path):
    assert results(die_once, [tmp_path / "died"]) == ["done"]


def test_a_task_that_always_crashes_fails_alone():
    with Workers() as workers:
        [(_, crash)] = workers.map(os._exit, [(0, 1)])
        [(_, later)] = workers.map(abs, [(0, -1)])
    assert isinstance(crash.exception(), TaskDied)
    assert later.result() == 1


def test_an_error_in_a_task_reaches_the_caller():
    with pytest.raises(ValueError, match="oops"):
        results(int, ["oops"])


def test_giving_up_stops_a_task_that_would_never_end():
    def give_up():
        raise UserError

    with pytest.raises(UserError), Workers(give_up) as workers:
        list(workers.map(after, [(0, 3600)]))


def test_a_busy_worker_exits_when_its_run_is_killed():
    script = """
import multiprocessing, time
from mining.runs.workers import Workers
workers = Workers()
list(workers.map(abs, [(0, 0)]))
print(multiprocessing.active_children()[0].pid, flush=True)
list(workers.map(time.sleep, [(0, 3600)]))
"""
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, cwd=root) as run:
        assert psutil.pid_exists(int(run.stdout.readline()))
        run.kill()
        assert run.communicate(timeout=30)[0] == b""  # The worker held the pipe open.


def test_a_bad_number_of_workers_is_named(monkeypatch):
    monkeypatch.setenv("PHRASEBOOK_WORKERS", "many")
    with pytest.raises(UserError, match="PHRASEBOOK_WORKERS"):
        Workers()


def test_a_batch_ends_as_soon_as_it_is_heavy_enough():
    assert list(batches([1, 2, 5, 1], int, 3)) == [[1, 2], [5], [1]]
