"""The export formats. In each, text from papers and curators stays text."""

import csv
import io
import json
import re
from collections.abc import Iterator
from urllib.parse import quote

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from phrasebook.citations import full_citation, link_to
from phrasebook.exports.selection import Selection, batches
from phrasebook.quotations import best_quotations, evidence_for
from phrasebook.rows import Row
from phrasebook.wordings import MOST_WORDINGS

_EXAMPLES_OF_THE_HEAD = 3
# Anki reads these lines as settings. Without them it guesses the separator and shows HTML as HTML.
_CSV_HEADER = (
    "\ufeff#separator:Comma\r\n#html:false\r\n#tags column:8\r\n"
    "#columns:Expression,Example,Function,Other wordings,Note,Papers,Source,Tags\r\n"
)
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>#|~&$^{}]|^[-+=]|(?<=\d)[.)](?= )")


def as_jsonl(selection: Selection) -> Iterator[str]:
    for hits in batches(selection.hits):
        families = [
            [hit.variant, *(each for each in hit.listing.variants if each is not hit.variant)]
            for hit in hits
        ]
        families = [family[:MOST_WORDINGS] for family in families]
        evidence = evidence_for(
            selection.catalogue, [each.slug for family in families for each in family]
        )
        wanted = [
            (evidence[variant.slug], 1 if at else _EXAMPLES_OF_THE_HEAD)
            for family in families
            for at, variant in enumerate(family)
        ]
        quotations = iter(best_quotations(selection.catalogue, wanted))
        lines = []
        for hit, family in zip(hits, families, strict=True):
            examples = {variant.text: next(quotations) for variant in family}
            sentences = (each.sentence.text for found in examples.values() for each in found)
            entry = {
                "text": hit.variant.text,
                "variants": [text for text in examples if examples[text] or text == family[0].text],
                "functions": hit.listing.functions,
                "papers": hit.listing.papers,
                "sentences": hit.listing.sentences,
                "examples": list(dict.fromkeys(sentences)),
            }
            lines.append(_one_line(json.dumps(entry, ensure_ascii=False)) + "\n")
        yield "".join(lines)


def _one_line(encoded: str) -> str:
    """JSON lets these characters stand in a string, but some readers end a line at them."""
    return re.sub("[\x85\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", encoded)


def as_csv(selection: Selection) -> Iterator[str]:
    yield _CSV_HEADER
    for rows in selection.rows():
        text = io.StringIO()
        cells = ([_defused(cell) for cell in _cells(row)] for row in rows)
        csv.writer(text, quoting=csv.QUOTE_ALL).writerows(cells)
        yield text.getvalue()


def _cells(row: Row) -> list[str]:
    sentence = row.example.sentence if row.example else None
    source = [full_citation(sentence.paper), link_to(sentence.paper)] if sentence else []
    return [
        row.variant.text,
        sentence.text if sentence else "",
        "; ".join(str(function.name) for function in row.functions),
        " / ".join(variant.text for variant in row.other_variants),
        row.listing.note,
        str(row.variant.papers),
        ". ".join(filter(None, source)),
        " ".join(row.listing.functions),
    ]


def _defused(cell: str) -> str:
    """A spreadsheet would run a cell that begins like a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def as_markdown(selection: Selection) -> Iterator[str]:
    reuse = _("You may reuse the expressions freely. Do not copy the example sentences.")
    yield f"# {_escaped(selection.title)}\n\n{reuse}\n"
    for chapter in selection.chapters():
        if chapter.title:
            yield f"\n## {_escaped(chapter.title)}\n"
        for rows in chapter.rows():
            yield "".join(_markdown_of(row, selection.catalogue.papers) for row in rows)


def _markdown_of(row: Row, total: int) -> str:
    count = _("%(papers)s of %(total)s papers") % {"papers": row.variant.papers, "total": total}
    paragraphs = [f"**{_escaped(row.variant.text)}** ({count})"]
    if others := " / ".join(variant.text for variant in row.other_variants):
        paragraphs.append(f"{_('Also:')} {_escaped(others)}")
    if row.listing.note:
        paragraphs.append(_escaped(row.listing.note))
    if row.example:
        sentence = row.example.sentence
        source = _escaped(full_citation(sentence.paper))
        if link := link_to(sentence.paper):
            source = f"[{source}]({quote(link, safe=':/?&=#%+@,;')})"
        paragraphs.append(f"> {_escaped(sentence.text)}\n>\n> — {source}")
    return "".join(f"\n{paragraph}\n" for paragraph in paragraphs)


def _escaped(text: str) -> str:
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", " ".join(text.split()))


def as_printable(selection: Selection) -> Iterator[str]:
    page = render_to_string("print/page.html", {"selection": selection})
    opening, closing = page.split("<!-- entries -->")
    yield opening
    for chapter in selection.chapters():
        for at, rows in enumerate(chapter.rows()):
            context = {"title": "" if at else chapter.title, "rows": rows}
            yield render_to_string("print/rows.html", context)
    yield closing
