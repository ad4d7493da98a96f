"""A collection's decisions as a JSON file."""

import json
import re
from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from phrasebook.curation.batches import where_in
from phrasebook.curation.editing import Edit
from phrasebook.curation.examples import HIDDEN, PINNED
from phrasebook.curation.families import DROPPED
from phrasebook.curation.rules import Rule
from phrasebook.curation.texts import LONGEST_NOTE, LONGEST_WORDING, clean_wording
from phrasebook.errors import UserError
from phrasebook.functions import FUNCTIONS
from phrasebook.models import Collection, Decision, Status, Wording
from phrasebook.wordings import slug_of

Kind = Decision.Kind
FORMAT = "phrasebook decisions 1"
LARGEST_FILE = 20 * 1024 * 1024
MOST_DECISIONS = 200_000
MOST_WRITTEN = 5000  # added and reworded expressions, each of which costs a search of the corpus
_SLUG = re.compile(rf"[\w-]{{1,{3 * LONGEST_WORDING}}}")
_TWO_PART = (Kind.REWORD, Kind.MERGE, Kind.SPLIT, Kind.EXAMPLE)


class Row(NamedTuple):
    kind: str
    wording: str
    other: str
    value: Any

    @property
    def subject(self) -> tuple[str, ...]:
        """Of two rows with one subject, the later overrules the earlier."""
        if self.kind in (Kind.MERGE, Kind.SPLIT):
            return ("pair", *sorted((self.wording, self.other)))
        return self.kind, self.wording, self.other if self.kind == Kind.EXAMPLE else ""


@dataclass
class Preview:
    new: list[Row]
    overruled: list[tuple[Row, Row]]  # the file's row, and the one that holds now
    known: int
    waiting: int  # new rows about wordings that the book now lacks


def rows_of(collection: Collection) -> list[Row]:
    standing = collection.decisions.standing()
    return [Row(*row) for row in standing.values_list("kind", "slug", "other", "value")]


def export_decisions(collection: Collection) -> str:
    """One decision a line, oldest first, so that two files compare well."""
    lines = [
        json.dumps({name: v for name, v in row._asdict().items() if v != ""}, ensure_ascii=False)
        for row in rows_of(collection)
    ]
    return f'{{"format": "{FORMAT}", "decisions": [\n' + ",\n".join(lines) + "\n]}\n"


def read_decisions(content: bytes) -> list[Row]:
    if len(content) > LARGEST_FILE:
        raise UserError(f"The file is larger than {LARGEST_FILE >> 20} MB.")
    try:
        document = json.loads(content)
    except UnicodeDecodeError:
        raise UserError("The file is not Unicode text. Save it as UTF-8.") from None
    except json.JSONDecodeError as error:
        raise UserError(
            f"The file is not valid JSON (line {error.lineno}: {error.msg}). "
            "Choose a file made with “Export”."
        ) from None
    except (RecursionError, ValueError):
        document = None
    match document:
        case {"format": str(name), "decisions": list(items)} if name == FORMAT:
            if len(items) > MOST_DECISIONS:
                raise UserError(f"The file holds more than {MOST_DECISIONS:,} decisions.")
        case _:
            raise UserError("This is not a file of decisions. Choose one made with “Export”.")
    rows = []
    for number, item in enumerate(items, 1):
        try:
            rows.append(_row(item))
        except UserError as error:
            raise UserError(f"Decision {number}: {error} Nothing was imported.") from None
    kinds = Counter(row.kind for row in rows)
    if kinds[Kind.ADD] + kinds[Kind.REWORD] > MOST_WRITTEN:
        raise UserError(f"The file adds or rewords more than {MOST_WRITTEN:,} expressions.")
    return rows


def preview(collection: Collection, rows: list[Row]) -> Preview:
    held = {row.subject: row for row in rows_of(collection)}
    last = {row.subject: row for row in rows}
    new = [row for row in rows if held.get(row.subject) != last[row.subject]]
    wordings = Wording.objects.filter(run=collection.current_run_id).values_list("slug", flat=True)
    present = set(where_in(wordings, "slug", {row.wording for row in new}))
    for row in new:
        if row.kind == Kind.ADD:
            present.add(row.wording)
        elif row.kind == Kind.REWORD and row.wording in present:
            present.add(row.other)
    return Preview(
        new=new,
        overruled=[(row, held[key]) for key, row in last.items() if held.get(key, row) != row],
        known=len(rows) - len(new),
        waiting=sum(row.kind != Kind.RULE and row.wording not in present for row in new),
    )


def import_decisions(edit: Edit, rows: list[Row]) -> None:
    new = preview(edit.collection, rows).new
    for row in new:
        edit.decide(row.kind, row.wording, row.value, row.other)
    edit.summary.append(f"Imported {len(new):,} decision{'s' * (len(new) != 1)}")


def _row(item: Any) -> Row:
    if not isinstance(item, dict) or str(item.get("kind")).lower() not in Kind.values:
        raise UserError(f"“kind” must be one of {', '.join(Kind.values)}.")
    if unknown := item.keys() - set(Row._fields):
        raise UserError(f"{min(unknown)[:40]!a} is not one of {', '.join(Row._fields)}.")
    kind = item["kind"].lower()
    wording = _slug(item, "wording")
    other = _slug(item, "other") if kind in _TWO_PART else ""
    row = Row(kind, wording, other, _value(kind, item.get("value", "")))
    if kind in (Kind.ADD, Kind.REWORD) and slug_of(row.value) != (other or wording).rstrip("_"):
        raise UserError(f"the slug of “{row.value}” must be “{slug_of(row.value)}”.")
    if kind == Kind.RULE and row.value:
        return row._replace(wording=slug_of(row.value["avoid"]))
    return row


def _slug(item: dict[str, Any], name: str) -> str:
    slug = item.get(name)
    if not isinstance(slug, str) or not _SLUG.fullmatch(slug):
        raise UserError(f"“{name}” must be a slug, such as in-order-to.")
    return slug.lower()


def _value(kind: str, value: Any) -> Any:
    match kind, value:
        case Kind.STATUS, str() if value.lower() in (Status.PUBLISHED, Status.HIDDEN, DROPPED):
            return value.lower()
        case Kind.EXAMPLE, str() if value.lower() in (PINNED, HIDDEN, ""):
            return value.lower()
        case Kind.FUNCTIONS, list() if all(str(each).lower() in FUNCTIONS for each in value):
            return list(dict.fromkeys(each.lower() for each in value))
        case Kind.NOTE, _ if _is_note(value):
            return value
        case Kind.ADD | Kind.REWORD, str():
            return clean_wording(value)
        case Kind.RULE, {"avoid": str(avoid), "write": str(write)} if _is_note(
            note := value.get("note", "")
        ):
            return asdict(Rule(clean_wording(avoid), clean_wording(write), note))
        case Kind.RULE | Kind.LEAD | Kind.MERGE | Kind.SPLIT, "":
            return ""
    raise UserError(f"{ascii(value)[:80]} is not a value that “{kind}” can have.")


def _is_note(value: Any) -> bool:
    # Neither database stores a NUL or half a surrogate pair. A merge joins its entries' notes.
    return (
        isinstance(value, str)
        and len(value) <= 20 * LONGEST_NOTE
        and not re.search("[\0\ud800-\udfff]", value)
    )
