"""Sorts files into units that can be read apart from one another, on any machine."""

import io
import os
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

from mining.papers import Skipped
from mining.readers import archives, limits
from mining.readers.archives import Allowance
from mining.readers.files import (
    File,
    Unit,
    is_archive,
    is_corpus,
    printable,
    reporting_damage,
    suffix_of,
)
from mining.readers.formats import UNKNOWN_FORMAT
from mining.readers.items import is_item
from mining.readers.jsonl import cut_corpus
from mining.readers.limits import Unreadable
from mining.readers.projects import INCLUDABLE, latex_projects, lone_root
from mining.readers.zotero import library_items

_LITTER = ("__macosx", "thumbs.db", "desktop.ini", "node_modules", "__pycache__")
# Not worth opening. Any other unknown name may be a download that lacks its extension.
_NEVER_PAPERS = {
    *(".png", ".jpg", ".jpeg", ".gif", ".svg", ".tif", ".tiff", ".eps", ".mp4", ".css", ".js"),
    *(".csv", ".tsv", ".xls", ".xlsx", ".pptx", ".odt", ".epub", ".py", ".cls", ".sty", ".sqlite"),
}


def gather(path: Path | str) -> Iterator[Unit | Skipped]:
    """The units in a file or a folder. A very large corpus comes as several of one name."""
    path = Path(path)
    if path.is_dir():
        yield from _gather_folder(path)
    elif not path.is_file():
        yield Skipped(_name(path), "there is no such file or folder")
    elif suffix_of(path.name) in (".tex", ".ltx"):
        yield _gather_root(path)
    else:
        yield from units([_on_disk(path)])


def bundle(files: list[Unit]) -> Iterator[Unit | Skipped]:
    """The units among files that were uploaded together."""
    named: dict[str, File] = {}
    for name, content in files:
        name = printable(name).replace("\\", "/")
        while name in named:  # A browser drops the folders that told two files apart.
            name = f"{len(named)}/{name}"
        named[name] = File(name, len(content), partial(io.BytesIO, content))
    return units(list(named.values()))


def units(files: list[File]) -> Iterator[Unit | Skipped]:
    """The units among files. Archives are opened, so that their papers are read side by side."""
    return _units(files, None, 0)


def member_units(
    name: str, stream: IO[bytes], allowance: Allowance, depth: int
) -> Iterator[Unit | Skipped]:
    if depth >= limits.ARCHIVE_DEPTH:
        raise Unreadable(f"archives are nested more than {limits.ARCHIVE_DEPTH} deep")
    with archives.opened(stream, allowance) as members:
        files = [
            replace(x, name=printable(f"{name}/{x.name}")) for x in members if not is_litter(x.name)
        ]
        if not files:
            raise Unreadable("it is empty")
        yield from _units(files, allowance, depth + 1)


def _units(files: list[File], allowance: Allowance | None, depth: int) -> Iterator[Unit | Skipped]:
    left = {file.name: file for file in sorted(files, key=lambda file: file.name)}
    yield from latex_projects(left)
    yield from library_items(left)
    for file in left.values():
        try:
            yield from _file_units(file, allowance or Allowance(file.size), depth)
        except Unreadable as error:
            if allowance and allowance.is_spent:
                raise  # The outermost archive is refused, once.
            yield Skipped(file.name, printable(str(error)))


def _file_units(file: File, allowance: Allowance, depth: int) -> Iterator[Unit | Skipped]:
    if suffix_of(file.name) in _NEVER_PAPERS:
        raise Unreadable(UNKNOWN_FORMAT)
    if file.is_outside and suffix_of(file.name) in INCLUDABLE:
        raise Unreadable("it is a link to a file outside the folder")
    if is_archive(file.name) or is_corpus(file.name):
        with reporting_damage(), file.open() as packed:
            stream = archives.decompressed(packed)
            head = archives.head_of(stream)
            if (archives.is_zip(head) and not is_item(head)) or archives.is_tar(head):
                yield from member_units(file.name, stream, allowance, depth)
                return
            if is_corpus(file.name) and file.size > limits.TEXT_BYTES:
                yield from cut_corpus(file.name, archives.metered(stream, allowance))
                return
    yield file.name, file.content()


def is_litter(name: str) -> bool:
    """What systems, editors and version control leave beside people's files."""
    return any(x.startswith((".", "~$")) or x.lower() in _LITTER for x in name.split("/"))


def _name(path: Path) -> str:
    return printable(path.as_posix())


def _on_disk(path: Path, is_outside: bool = False) -> File:
    return File(_name(path), path.stat().st_size, lambda: path.open("rb"), is_outside)


def _walk(folder: Path, problems: list[OSError]) -> Iterator[Path]:
    for top, folders, names in os.walk(folder, onerror=problems.append):
        # A browser saves a page's scripts and frames in a folder beside it.
        saved = {f"{Path(name).stem}_files" for name in names if ".htm" in name.lower()}
        folders[:] = [name for name in folders if not is_litter(name) and name not in saved]
        yield from (Path(top, name) for name in names if not is_litter(name))


def _leaves(path: Path, folder: Path) -> bool:
    return path.is_symlink() and not path.resolve().is_relative_to(folder.resolve())


def _gather_folder(folder: Path) -> Iterator[Unit | Skipped]:
    files = []
    problems: list[OSError] = []
    for path in _walk(folder, problems):
        if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises where access is denied)
            yield Skipped(_name(path), "it is not a file that can be opened")
        else:
            files.append(_on_disk(path, _leaves(path, folder)))
    for error in problems:
        yield Skipped(printable(str(error.filename)), f"it cannot be opened ({error.strerror})")
    yield from units(files)


def _gather_root(path: Path) -> Unit | Skipped:
    """One LaTeX file, with what it includes from its own folder."""
    folder = path.absolute().parent
    # A paper in Downloads or a home folder must not cost a walk through all of it.
    nearby = islice(_walk(folder, []), limits.ARCHIVE_MEMBERS // 10)
    files = [
        _on_disk(path.parent / other.relative_to(folder), _leaves(other, folder))
        for other in nearby
        if suffix_of(other.name) in INCLUDABLE and other.is_file()
    ]
    return lone_root(_on_disk(path), files)
