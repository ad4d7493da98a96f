"""Joins a project's files into one source, and tells its papers from its other roots."""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from mining.papers import FORMULA
from mining.readers import limits
from mining.readers.limits import Unreadable

_CODE_ENVIRONMENTS = r"[vV]erbatim\*?|lstlisting|minted|comment|alltt|Highlighting"
# One pass from the left, since each of these can hide the others.
_UNSET = re.compile(
    rf"\\begin\{{({_CODE_ENVIRONMENTS})\}}.*?(?:\\end\{{\1\}}|\Z)"
    r"|\\(?:verb\*?|lstinline)([^a-zA-Z\s{\[])([^\n]{0,300}?)\2"
    r"|\\(?:url|href)\{[^{}\n]{0,2000}\}|\\[\\%]|%[^\n]*(?:\n[ \t]*(?=\S))?",
    re.DOTALL,
)
_INCLUDE = re.compile(
    r"\\(?:(?:input|include|subfile)\s*\{([^{}]{1,300})\}|input +([\w./-]{1,300})"
    r"|(?:sub)?import\*?\{([^{}]{0,300})\}\{([^{}]{1,300})\})"
)
_ROOT = re.compile(r"\\document(?:class|style)\b(?![^{]{0,200}\{(?:subfiles|standalone)\})")
_OWN_BODY = re.compile(r"\\begin\{document\}(.*)\\end\{document\}", re.DOTALL)
_ABSTRACT = re.compile(r"\\(?:begin\{(?:abstract|summary)\}|abstract\b|section\*?\{Abstract)")
_TITLE = re.compile(r"\\title\s*(?:\[[^\]]{0,300}\])?\s*\{([^\n]{0,200})")
_SIDE_DOCUMENT = re.compile(
    r"supp|rebut|respon|reply|cover|letter|diff|slides|poster|(?:\b|_)si\b", re.IGNORECASE
)


def without_comments(source: str) -> str:
    """Also without blocks of code, and with inline code made harmless."""
    return _UNSET.sub(_unset, source)


def _unset(match: re.Match[str]) -> str:
    if match[1]:
        return "" if match[1] == "comment" else "\\[ \\]"
    if match[2]:
        return FORMULA if re.search(r"[\\{}$%~^]", match[3]) else match[3]
    return "" if match[0].startswith("%") else match[0]


def is_root(source: str) -> bool:
    return bool(_ROOT.search(source))


@dataclass
class Root:
    """A file that TeX can be run on, with all that it includes."""

    name: str
    source: str = ""
    includes: set[str] = field(default_factory=set)
    # The included files that are long enough to be a paper's text, unlike shared macros.
    chapters: set[str] = field(default_factory=set)

    @cached_property
    def folder(self) -> str:
        return posixpath.dirname(self.name)

    @cached_property
    def has_abstract(self) -> bool:
        return bool(_ABSTRACT.search(self.source))

    @cached_property
    def title(self) -> str:
        match = _TITLE.search(self.source)
        return match[1].strip() if match else ""

    @cached_property
    def rank(self) -> tuple[bool, bool, int]:
        is_side = _SIDE_DOCUMENT.search(posixpath.basename(self.name))
        return not is_side, self.has_abstract, len(self.source)

    def belongs_to(self, paper: "Root") -> bool:
        """Whether this is another layout of a higher-ranked root, its supplement or a letter."""
        folder = paper.folder
        if self.chapters & paper.chapters:
            return True
        if folder and not self.name.startswith(f"{folder}/"):
            return False
        is_same_title = self.title == paper.title != "" and self.folder == folder
        return is_same_title or self.rank[:2] < paper.rank[:2]


def join(name: str, by_lower: dict[str, str], source_of: Callable[[str], str]) -> Root:
    """Includes are looked up in `by_lower` alone: no path in a source reaches the disk."""
    root = Root(name)
    size = 0

    def expand(current: str, parents: tuple[str, ...]) -> str:
        nonlocal size
        source = source_of(current)
        size += len(source) + 1000
        limits.check_size(size, limits.TEXT_BYTES, "with its includes, it")
        if len(parents) > limits.INCLUDE_DEPTH:
            raise Unreadable(f"its includes are nested more than {limits.INCLUDE_DEPTH} deep")
        if parents and (body := _OWN_BODY.search(source)):
            source = body[1]

        def include(match: re.Match[str]) -> str:
            target = posixpath.join(match[3] or "", (match[1] or match[2] or match[4]).strip(' "'))
            paths = (
                posixpath.normpath(posixpath.join(posixpath.dirname(base), target + suffix)).lower()
                for base in (name, current)
                for suffix in (".tex", "")
            )
            found = next((by_lower[path] for path in paths if path in by_lower), None)
            if not found and not target.startswith(("/", "..")):
                found = _beside(name, target, by_lower)
            if found is None or found in (*parents, current) or not _is_inside(found, name, target):
                return ""
            root.includes.add(found)
            if "\\section" in source_of(found) and "command" not in source_of(found)[:200]:
                root.chapters.add(found)
            return expand(found, (*parents, current))

        return _INCLUDE.sub(include, source)

    root.source = expand(name, ())
    return root


def _is_inside(found: str, root: str, target: str) -> bool:
    folder = posixpath.dirname(root)
    return not posixpath.isabs(target) and (not folder or found.startswith(f"{folder}/"))


def _beside(root: str, target: str, by_lower: dict[str, str]) -> str | None:
    """An upload loses its folders, so sections/intro.tex arrives beside the root."""
    path = posixpath.join(posixpath.dirname(root), posixpath.basename(target)).lower()
    return by_lower.get(path.removesuffix(".tex") + ".tex")
