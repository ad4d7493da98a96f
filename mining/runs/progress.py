"""A run's stage, kept in its row for the admin to show. Writing it also notices a cancellation."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from phrasebook.errors import UserError
from phrasebook.models import Run

Watcher = Callable[[str, int, int], None]  # the stage, its steps done, and all its steps or 0


class Cancelled(UserError):
    def __init__(self) -> None:
        super().__init__("The run was cancelled. The phrasebook is as it was before.")


class Progress:
    def __init__(self, run: Run, watcher: Watcher | None = None) -> None:
        self._run, self._watcher = run, watcher
        self._stage, self._done, self._steps = "", 0, 0

    def begin(self, stage: str, steps: int = 0) -> None:
        self._stage, self._done, self._steps = stage, 0, steps
        self._save()

    @contextmanager
    def step(self, count: int = 1) -> Iterator[None]:
        """A transaction for a step's writes. None is made after the run is cancelled."""
        with transaction.atomic():
            self._done += count
            if self._done > self._steps:  # One file may hold many papers.
                self._steps = 0
            self._save()
            yield

    def check(self) -> None:
        if not self._running().exists():
            raise Cancelled

    def _running(self) -> QuerySet[Run]:
        return Run.objects.filter(pk=self._run.pk, state=Run.State.RUNNING)

    def _save(self) -> None:
        if not self._running().update(
            stage=self._stage, steps_done=self._done, steps=self._steps, last_seen=timezone.now()
        ):
            raise Cancelled
        if self._watcher:
            self._watcher(self._stage, self._done, self._steps)
