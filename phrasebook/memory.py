"""Results that are built once and live as long as what they were built from."""

from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import TypeVar

Owner = TypeVar("Owner")
Built = TypeVar("Built")


def kept_with_argument(build: Callable[[Owner], Built]) -> Callable[[Owner], Built]:
    """Keep `build(owner)` on the owner. Of the threads that ask at once, only one builds it."""
    name = f"{build.__module__}.{build.__qualname__}"

    @wraps(build)
    def kept(owner: Owner) -> Built:
        held = vars(owner)
        if name not in held:
            with held.setdefault(f"{name}.lock", Lock()):
                if name not in held:
                    held[name] = build(owner)
        return held[name]

    return kept
