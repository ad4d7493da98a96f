"""Finds the LaTeX projects among files. Each becomes one unit, whatever its number of roots."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePosixPath
from posixpath import basename, normpath

from mining.papers import Skipped
from mining.readers.decoding import decode
from mining.readers.files import File, Unit, suffix_of
from mining.readers.latex.project import Root, is_root, join, without_comments
from mining.readers.limits import Unreadable

INCLUDABLE = {".tex", ".ltx", ".txt", ".tikz", ".inc", ".def", ".bbl"}

_GRAPHIC = re.compile(r"\\include(?:graphics|pdf)\*?\s*(?:\[[^\]]{0,300}\])?\s*\{+([^{}]{1,300})\}")
_BIBLIOGRAPHY = re.compile(r"\\(?:bibliography|addbibresource)\{([^{}]{1,300})\}")
_EXTENSION = re.compile(r"\.(?:pdf|bib)$")
_FIGURE_FOLDER = re.compile(r"(?:^|/)(?:fig(?:ure)?s?|images?|imgs?|plots?)/", re.IGNORECASE)
_HOUSEKEEPING = re.compile(
    r"(?:(?:00)?readme|licen[cs]e|copying|changelog|requirements)$", re.IGNORECASE
)
_TEX_FILES = {".cls", ".sty", ".bst", ".bbl", ".clo", ".aux", ".log", ".eps", ".png", ".jpg"}


class _Sources:
    def __init__(self, files: list[File]) -> None:
        self._files = {file.name: file for file in files}
        self._includable = {
            normpath(file.name).lower(): file.name
            for file in files
            if suffix_of(file.name) in INCLUDABLE and not file.is_outside
        }
        self.source_of = lru_cache(maxsize=200)(self._read)

    def _read(self, name: str) -> str:
        return without_comments(decode(self._files[name].content()))

    def join(self, name: str) -> Root:
        return join(name, self._includable, self.source_of)


def lone_root(root: File, nearby: list[File]) -> Unit | Skipped:
    try:
        return root.name, _Sources([*nearby, root]).join(root.name).source.encode(errors="replace")
    except Unreadable as error:
        return Skipped(root.name, str(error))


def latex_projects(files: dict[str, File]) -> Iterator[Unit | Skipped]:
    """Takes each project's files out of `files`."""
    sources = _Sources(list(files.values()))
    roots = []
    for name in [name for name in files if suffix_of(name) in (".tex", ".ltx")]:
        try:
            if is_root(sources.source_of(name)):
                roots.append(sources.join(name))
        except Unreadable as error:
            del files[name]
            yield Skipped(name, str(error))
    included = {name for root in roots for name in root.includes}
    papers: list[Root] = []
    for root in sorted(roots, key=lambda root: root.rank, reverse=True):
        paper = next((paper for paper in papers if root.belongs_to(paper)), None)
        if paper and root.name not in included:
            yield Skipped(root.name, f"it belongs to the LaTeX project of {paper.name}")
        elif root.name not in included:
            papers.append(root)
    by_folder = defaultdict(list)
    for root in roots:
        by_folder[root.name[: root.name.rfind("/") + 1]].append(root)
    names = sorted(files)
    for folder, neighbours in by_folder.items():
        inside = names[bisect_left(names, folder) : bisect_left(names, f"{folder}\U0010ffff")]
        for name in _accessories(folder, neighbours, inside):
            files.pop(name, None)
    for name in included | {root.name for root in roots}:
        files.pop(name, None)
    for paper in sorted(papers, key=lambda root: root.name):
        yield paper.name, paper.source.encode(errors="replace")


def _accessories(folder: str, roots: list[Root], names: list[str]) -> Iterator[str]:
    """Figures, bibliographies, drafts and what TeX wrote. Another paper nearby is none of these."""
    used = {PurePosixPath(root.name).stem for root in roots}
    for root in roots:
        for paths in _GRAPHIC.findall(root.source) + _BIBLIOGRAPHY.findall(root.source):
            used.update(_EXTENSION.sub("", basename(path.strip())) for path in paths.split(","))
    has_parts = any(root.includes for root in roots)
    for name in names:
        suffix, stem = suffix_of(name), PurePosixPath(name).stem
        is_figure = _FIGURE_FOLDER.search(name[len(folder) :])
        is_draft = has_parts and suffix in (".tex", ".ltx")
        if (
            stem in used
            or suffix in _TEX_FILES
            or is_figure
            or is_draft
            or _HOUSEKEEPING.match(stem)
        ):
            yield name
