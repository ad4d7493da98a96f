"""Finds wordings, gaps and all, among a draft's tokens."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from phrasebook.drafts.tokens import STOP, tokenise
from phrasebook.wordings import GAP

LONGEST_GAP = 15  # tokens

Value = TypeVar("Value")


class Frame(NamedTuple):
    """A wording's runs of fixed tokens. Commas are optional, except after a lone connective."""

    runs: list[list[str]]
    needs_comma: bool
    opens_with_gap: bool


class Match(NamedTuple, Generic[Value]):
    value: Value
    spans: list[tuple[int, int]]  # the tokens of each run
    length: int  # in fixed words


def frame_of(wording: str) -> Frame:
    pieces = [tokenise(piece) for piece in wording.split(GAP)]
    runs = [[token for token in piece if token != ","] for piece in pieces]
    runs = [run[:-1] if run[-1:] == [STOP] else run for run in runs]
    fixed = [run for run in runs if run]
    is_connective = len(fixed) == 1 and len(fixed[0]) <= 2 and pieces[0][-1:] == [","]
    return Frame(fixed, is_connective, not pieces[0])


class Finder(Generic[Value]):
    def __init__(self, wordings: Iterable[tuple[str, Value]]) -> None:
        self._by_start: dict[tuple[str, ...], list[tuple[Frame, Value]]] = defaultdict(list)
        for text, value in wordings:
            frame = frame_of(text)
            if frame.runs:
                self._by_start[tuple(frame.runs[0][:3])].append((frame, value))

    def find(self, tokens: list[str]) -> list[Match[Value]]:
        """The longest first. The tokens end with a stop."""
        places = [at for at, token in enumerate(tokens) if token != ","]
        words = [tokens[at] for at in places]
        found = []
        for at, frame, value in self._starts(words):
            starts = _place(frame, words, at)
            if not starts:
                continue
            spans = [
                (places[start], places[start + len(run) - 1] + 1)
                for start, run in zip(starts, frame.runs, strict=True)
            ]
            if _fits(frame, tokens[spans[0][0] - 1], tokens[spans[-1][1] : spans[-1][1] + 1]):
                found.append(Match(value, spans, sum(map(len, frame.runs))))
        return sorted(found, key=lambda match: -match.length)

    def _starts(self, words: list[str]) -> Iterator[tuple[int, Frame, Value]]:
        for at in range(len(words) - 1):
            for length in range(1, min(3, len(words) - at) + 1):
                for frame, value in self._by_start.get(tuple(words[at : at + length]), ()):
                    yield at, frame, value


def _place(frame: Frame, words: list[str], at: int) -> list[int]:
    """Where each run starts, if the first starts at `at` and the rest follow in its sentence."""
    if words[at : at + len(frame.runs[0])] != frame.runs[0]:
        return []
    starts = [at]
    for previous, run in zip(frame.runs, frame.runs[1:], strict=False):
        gap = starts[-1] + len(previous)
        for start in range(gap + 1, min(gap + 1 + LONGEST_GAP, len(words))):
            if words[start - 1] == STOP:
                return []
            if words[start] == run[0] and words[start : start + len(run)] == run:
                starts.append(start)
                break
        else:
            return []
    return starts


def _fits(frame: Frame, before: str, after: list[str]) -> bool:
    if frame.needs_comma:
        return after == [","] and before in (STOP, ",", "(", "and", "but")
    return not (frame.opens_with_gap and before == STOP)
