"""What the XML and HTML readers share: safe parsing, and the walk from elements to paragraphs."""

import re
from html.entities import html5
from typing import TypeAlias

from lxml import etree

from mining.readers.decoding import decode
from mining.readers.limits import Unreadable
from mining.readers.outline import Outline
from mining.readers.typography import clean

Element: TypeAlias = etree._Element

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_ENTITY = re.compile(r"&(\w{1,32};)")


def source_of(content: bytes) -> str:
    """Decoded markup. The declaration goes, since editors change the encoding and leave it."""
    return _DECLARATION.sub("", decode(content))


def parse_xml(content: bytes) -> Element:
    """A tree without namespaces. No DTD is loaded and no entity of the file's own is expanded."""
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(_ENTITY.sub(_standard_entity, source_of(content)), parser)
    except etree.XMLSyntaxError as error:
        raise Unreadable(f"the XML is damaged or cut short: {error.msg}") from error
    etree.strip_elements(root, etree.Entity, with_tail=False)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def _standard_entity(match: re.Match[str]) -> str:
    return "".join(f"&#{ord(letter)};" for letter in html5.get(match[1], "")) or match[0]


def text_of(element: Element | None) -> str:
    return "" if element is None else clean("".join(element.itertext()))


def attribute(element: Element, name: str) -> str:
    """An attribute's value, whatever its namespace."""
    return next((value for key, value in element.items() if key.rpartition("}")[2] == name), "")


class Walker:
    """Turns a tree into an outline. A format says what each of its elements is."""

    blocks: frozenset[str] = frozenset()

    def __init__(self) -> None:
        self.outline = Outline()
        self._pieces: list[str] = []

    def replacement(self, element: Element) -> str | None:
        """The text that stands for an element, or None if its content does."""
        raise NotImplementedError

    def heading_level(self, element: Element) -> int | None:
        raise NotImplementedError

    def inline(self, element: Element | None) -> str:
        if element is None:
            return ""
        pieces = [element.text or ""]
        for child in element:
            text = self.replacement(child)
            pieces += [self.inline(child) if text is None else text, child.tail or ""]
        return "".join(pieces)

    def walk(self, element: Element) -> None:
        self._visit(element)
        self._end_paragraph()

    def _visit(self, element: Element) -> None:
        if (text := self.replacement(element)) is not None:
            self._pieces.append(text)
        elif (level := self.heading_level(element)) is not None:
            self._end_paragraph()
            self.outline.heading(self.inline(element), level)
        else:
            is_block = element.tag in self.blocks
            if is_block:
                self._end_paragraph()
            self._pieces.append(element.text or "")
            for child in element:
                self._visit(child)
                self._pieces.append(child.tail or "")
            if is_block:
                self._end_paragraph()

    def _end_paragraph(self) -> None:
        if self._pieces:
            self.outline.paragraph("".join(self._pieces))
            self._pieces = []
