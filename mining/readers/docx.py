"""Word documents, as they read with every tracked change accepted."""

import io
import re
import zipfile

from mining.papers import FORMULA, Document
from mining.readers import limits
from mining.readers.files import reporting_damage
from mining.readers.formulas import plain_formula
from mining.readers.limits import Unreadable
from mining.readers.markup import Element, attribute, parse_xml, text_of
from mining.readers.metadata import given_name_first, split_authors, year_in
from mining.readers.outline import Outline, guess_level, is_caption, is_usual_heading
from mining.readers.plain import is_heading
from mining.readers.typography import DISPLAY, clean, raised, subscript, superscript

_LEFT_OUT = {"del", "moveFrom", "drawing", "pict", "AlternateContent", "tbl", "pPr", "sdtPr"}
_OTHER_STYLES = re.compile(
    r"caption|legend|biblio|reference|source ?code|preformatted|^toc|footnote|endnote|^table"
    r"|header$|footer|affiliation|address|^date|keyword|subtitle|author"
)
_CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-", "object": FORMULA}
# The Symbol font draws these in place of the letters that the file holds.
_SYMBOL = str.maketrans(
    "abcdefghiklmnopqrstuwxyzDFGLPQSWY\xa3\xb3\xb4\xbb\xae\xa2",
    "αβχδεφγηικλμνοπθρστυωξψζΔΦΓΛΠΘΣΩΨ≤≥×≈→′",
)


def read_docx(content: bytes) -> Document:
    with reporting_damage(), zipfile.ZipFile(io.BytesIO(content)) as archive:
        main = next(
            (n for n in archive.namelist() if re.fullmatch(r"word/document\d*\.xml", n)), ""
        )
        body, styles, core = (
            _part(archive, n) for n in (main, "word/styles.xml", "docProps/core.xml")
        )
    if body is None:
        raise Unreadable("it is not a Word document")
    names = {
        attribute(style, "styleId"): _value(style, "name")
        for style in ([] if styles is None else styles.iter("style"))
    }
    document = Document([])
    outline = Outline()
    for at, (paragraph, text) in enumerate(_paragraphs(body)):
        style_id = _value(paragraph, "pPr/pStyle")
        style = names.get(style_id, style_id).lower()
        is_short = len(text) < 250 and not text.endswith(".")
        if style == "title" or (at == 0 and is_short and not is_usual_heading(text)):
            document.title = text
        elif style in ("author", "authors"):
            document.authors += split_authors(re.sub(r"\[.*?\]|[*⁰¹²³⁴-⁹]", "", clean(text)))
        elif level := _heading_level(paragraph, style, text):
            outline.heading(text, level)
        elif not _OTHER_STYLES.search(style) and not is_caption(text):
            if style == "abstract" and not outline.is_in_abstract:
                outline.heading("Abstract", 9)
            outline.paragraph(text)
    document.sections = outline.sections
    if core is not None:
        document.title = document.title or text_of(core.find("title"))
        document.authors = document.authors or [
            given_name_first(name) for name in text_of(core.find("creator")).split(";")
        ]
        document.year = year_in(text_of(core.find("created")))
    return document


def _part(archive: zipfile.ZipFile, name: str) -> Element | None:
    if name not in archive.namelist():
        return None
    limits.check_size(archive.getinfo(name).file_size, limits.TEXT_BYTES, "its text")
    return parse_xml(archive.read(name))


def _value(element: Element, path: str) -> str:
    found = element.find(path)
    return "" if found is None else attribute(found, "val")


def _is_on(run: Element, name: str) -> bool:
    return run.find(f"rPr/{name}") is not None and _value(run, f"rPr/{name}") not in ("0", "false")


def _paragraphs(body: Element) -> list[tuple[Element, str]]:
    found = []
    text = ""
    for paragraph in body.iter("p"):
        if next(paragraph.iterancestors(*_LEFT_OUT), None) is not None:
            continue
        text += _text(paragraph)
        # Where the paragraph mark itself was deleted, the text runs on into the next.
        if paragraph.find("pPr/rPr/del") is None and text.strip():
            found.append((paragraph, text.strip()))
            text = ""
    return found


def _text(element: Element) -> str:
    match element.tag:
        case tag if tag in _LEFT_OUT:
            return ""
        case "oMathPara":
            return f" {DISPLAY} "
        case "oMath":
            return plain_formula(_formula(element))
        case "r":
            return _run(element)
    return "".join(map(_text, element))


def _run(run: Element) -> str:
    if _is_on(run, "vanish") or _is_on(run, "strike"):
        return ""
    fonts = run.find("rPr/rFonts")
    is_symbol = fonts is not None and attribute(fonts, "ascii") == "Symbol"
    text = ""
    for child in run:
        if child.tag == "t":
            text += _from_symbol(child.text or "") if is_symbol else child.text or ""
        elif child.tag == "sym" and attribute(child, "font") == "Symbol":
            text += _from_symbol(chr(int(attribute(child, "char"), 16)))
        else:
            text += _CHARACTERS.get(child.tag, "")
    position = _value(run, "rPr/vertAlign")
    return (
        raised(text)
        if position == "superscript"
        else subscript(text)
        if position == "subscript"
        else text
    )


def _from_symbol(text: str) -> str:
    return "".join(chr(ord(x) & 0xFF) if x >= "\uf000" else x for x in text).translate(_SYMBOL)


def _formula(element: Element) -> str:
    inner = "".join(map(_formula, element))
    match element.tag:
        case tag if tag.endswith("Pr") or tag in _LEFT_OUT:
            return ""
        case "t":
            return element.text or ""
        case "sub":
            return subscript(inner)
        case "sup":
            return superscript(inner)
        case "d":
            return f"({inner})" if element.find("dPr/begChr") is None else FORMULA
        case "oMath" | "r" | "e" | "ins" | "sSub" | "sSup" | "sSubSup" | "func" | "fName":
            return inner
    return FORMULA if inner else ""


def _heading_level(paragraph: Element, style: str, text: str) -> int | None:
    if len(text) > 200:
        return None
    if styled := re.search(r"head(?:ing)? ?(\d)", style):
        return int(styled[1])
    if (depth := _value(paragraph, "pPr/outlineLvl")).isdecimal() and depth != "9":
        return int(depth) + 1
    # Many authors make a heading with the Bold button.
    runs = [run for run in paragraph.iter("r") if run.findtext("t", "").strip()]
    is_bold = bool(runs) and all(_is_on(run, "b") for run in runs) and not text.endswith(".")
    return guess_level(text) if (is_bold and not is_caption(text)) or is_heading(text) else None
