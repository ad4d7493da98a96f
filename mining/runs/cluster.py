"""Tasks shared with RQ workers on other machines.

A run offers its tasks in a Redis list. RQ jobs take them from there, each until the list is empty,
since a job for each task would load spaCy each time. The run's own processes take tasks too, and
repeat any whose answer is late. So it ends with one worker or many, even if Redis or a worker dies.
"""

import pickle
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from queue import Empty
from typing import Any

import django_rq
from django.conf import settings
from redis import Redis, RedisError
from rq import Queue
from rq import Worker as RqWorker

from mining.runs.workers import Task, Worker, Workers

_PATIENCE = 10  # seconds to wait for another worker's answer
_IDLE = 3  # seconds after which a job without tasks ends
_KEPT = 600  # seconds that a killed run's tasks and answers stay in Redis
_RETRY = 5.0  # seconds that Redis is left alone after an error
_LARGEST_TASK = 100_000_000  # bytes


def queue() -> Queue:
    """With a client that gives up soon, where the default one waits for ever."""
    redis = Redis.from_url(settings.REDIS_URL, socket_connect_timeout=2, socket_timeout=10)
    return django_rq.get_queue(connection=redis, commit_mode="auto")


class Cluster(Workers):
    def __init__(self, while_waiting: Callable[[], None]) -> None:
        super().__init__(while_waiting)
        self._queue = queue()
        self._redis: Any = self._queue.connection
        self._offers = f"phrasebook:offers:{uuid.uuid4().hex}"
        self._helpers, self._counted_at, self._failed_at = 0, -_RETRY, -_RETRY
        self._is_closed = False

    def __exit__(self, *error: object) -> None:
        self._is_closed = True
        super().__exit__(*error)
        self._redis.close()

    def size(self) -> int:
        """Also calls in another worker, while tasks are on offer and no job is waiting."""
        if time.monotonic() - self._counted_at > 0.2 and self._redis_is_up():
            self._counted_at = time.monotonic()
            try:
                self._helpers = RqWorker.count(queue=self._queue)
                if self._redis.llen(self._offers) and not self._queue.count:
                    self._queue.enqueue(
                        help_with, self._offers, job_timeout=-1, ttl=_KEPT, result_ttl=_KEPT
                    )
            except RedisError:
                self._failed_at = time.monotonic()
        return super().size() + self._helpers

    def _redis_is_up(self) -> bool:
        return time.monotonic() - self._failed_at > _RETRY

    def _attempt(self, task: Task) -> Any:
        if self._redis_is_up():
            try:
                return self._share(task)
            except RedisError:
                self._failed_at = time.monotonic()
        return super()._attempt(task)

    def _share(self, task: Task) -> Any:
        packed = pickle.dumps(task)
        if len(packed) > _LARGEST_TASK:
            return super()._attempt(task)
        key = f"phrasebook:task:{uuid.uuid4().hex}"
        offer = self._redis.pipeline().set(key, packed, ex=_KEPT).rpush(self._offers, key)
        offer.expire(self._offers, _KEPT).execute()
        deadline = time.monotonic() + _PATIENCE
        try:
            while not self._is_closed:
                self.size()
                is_offered = self._redis.lpos(self._offers, key) is not None
                if is_offered:
                    deadline = time.monotonic() + _PATIENCE
                is_late = time.monotonic() > deadline
                if (is_offered or is_late) and (worker := self._claim(key, is_late)):
                    return self._attempt_on(worker, task)
                if not is_offered and (answer := self._redis.blpop(f"{key}:answer", 0.1)):
                    return pickle.loads(answer[1])
            return None
        finally:
            with suppress(RedisError):
                self._redis.pipeline().lrem(self._offers, 0, key).delete(key).execute()

    def _claim(self, key: str, is_late: bool) -> Worker | None:
        """One of the run's own processes, if one falls idle while the task still needs it."""
        try:
            worker = self._idle.get(timeout=0.1)
        except Empty:
            return None
        is_ours = False
        try:
            is_ours = is_late or bool(self._redis.lrem(self._offers, 0, key))
        finally:
            if not is_ours:
                self._idle.put(worker)
        return worker if is_ours else None


def help_with(offers: str) -> int:
    """The RQ job: do one run's tasks until it offers no more. Returns how many were done."""
    redis: Any = queue().connection
    worker, done = Worker(), 0
    try:
        while offer := redis.blpop(offers, _IDLE):
            if packed := redis.get(offer[1]):
                answer = pickle.dumps(worker.attempt(pickle.loads(packed)))
                if redis.exists(offer[1]):
                    key = offer[1] + b":answer"
                    redis.pipeline().rpush(key, answer).expire(key, _KEPT).execute()
                    done += 1
    finally:
        worker.close()
    return done
