"""A command in a process of its own, which stops at a chosen moment until it is told to go on."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
# Inside the transaction that makes a run current, and just after it.
COMMITTING, PUBLISHED = "committing", "published"


@contextmanager
def started(*arguments, **environment):
    """A Python process. It and its children are gone when the block ends."""
    with subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        cwd=ROOT,
        env=os.environ | environment,
    ) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                kill_all(process)


def kill_all(process):
    family = psutil.Process(process.pid)
    for member in [family, *family.children(recursive=True)]:
        try:
            member.kill()
        except psutil.NoSuchProcess:
            continue


@contextmanager
def paused_at(moment, *arguments, steps=0, **environment):
    """`mine_corpus`, once it has reached a stage and done that many of its steps."""
    command = ["-m", __name__, moment, steps, "mine_corpus", "--collection", "Shelf", *arguments]
    with started(*command, **environment) as process:
        printed = ""
        while not printed.endswith("paused\n"):
            line = process.stdout.readline()
            assert line, printed
            printed += line
        yield process


def go_on(process):
    """All that it prints from here to its end."""
    return process.communicate("\n", timeout=120)[0]


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def _main():
    import django

    django.setup()
    from mining import console, pipeline, publish
    from phrasebook.cli import main

    moments, steps = [sys.argv.pop(1)], int(sys.argv.pop(1))

    def reach(moment, done=0):
        if moment in moments and done >= steps:
            moments.clear()
            print("paused", flush=True)
            sys.stdin.readline()

    def then(function, moment):
        return lambda *arguments: (function(*arguments), reach(moment))[0]

    console.Bars.__call__ = lambda self, stage, done, total: reach(stage, done)
    publish.apply_decisions = then(publish.apply_decisions, COMMITTING)
    pipeline.publish = then(pipeline.publish, PUBLISHED)
    main()


if __name__ == "__main__":
    _main()
