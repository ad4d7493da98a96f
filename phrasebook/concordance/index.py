"""The full-text index of the sentences that are not repeats, on SQLite and on PostgreSQL.

It narrows a query down to candidates. It knows no punctuation, so `matching` reads them.
"""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
from django.apps.registry import Apps
from django.db import connection
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from numpy.typing import NDArray

from phrasebook.concordance.query import GAP, LONGEST_GAP, STAR, Query

# A key is a paper's id above a sentence's id, so that counting papers reads no sentence.
PAPER_SHIFT = 36
SENTENCE_MASK = (1 << PAPER_SHIFT) - 1
_CHEAP_TO_LIST = 6000  # rows, on PostgreSQL
# Whether PostgreSQL knows these letters' cases depends on its locale, so it indexes all as `x`.
_ACCENTED = r"[\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff]"


def _key(row: str) -> str:
    return f"({row}.paper_id << {PAPER_SHIFT}) + {row}.id"


_ADD = f"""INSERT INTO sentence_index (rowid, text)
    SELECT {_key("new")}, new.text WHERE NOT new.is_repeat;"""
_REMOVE = f"""INSERT INTO sentence_index (sentence_index, rowid, text)
    SELECT 'delete', {_key("old")}, old.text WHERE NOT old.is_repeat;"""
# Django drops these whenever a migration rebuilds the table, which must then run `create` again.
SQLITE_TRIGGERS = {
    "sentence_added": f"AFTER INSERT ON phrasebook_sentence BEGIN {_ADD} END",
    "sentence_removed": f"AFTER DELETE ON phrasebook_sentence BEGIN {_REMOVE} END",
    "sentence_changed": f"""AFTER UPDATE OF text, is_repeat, paper_id ON phrasebook_sentence
        BEGIN {_REMOVE} {_ADD} END""",
}
_CREATE = {
    "sqlite": [
        """CREATE VIRTUAL TABLE sentence_index USING fts5(
            text, content='', columnsize=0, tokenize='unicode61 remove_diacritics 0')""",
        f"""INSERT INTO sentence_index (rowid, text)
            SELECT {_key("s")}, text FROM phrasebook_sentence s WHERE NOT is_repeat ORDER BY 1""",
        *(f"CREATE TRIGGER {name} {body}" for name, body in SQLITE_TRIGGERS.items()),
    ],
    # The `simple` dictionary keeps stop words. Without punctuation, the parser finds no
    # compounds, paths or tags, and so splits words as SQLite does.
    "postgresql": [
        f"""ALTER TABLE phrasebook_sentence ADD COLUMN words tsvector GENERATED ALWAYS AS (
            to_tsvector('simple', regexp_replace(
                regexp_replace(text, '{_ACCENTED}', 'x', 'g'), '[^[:alnum:]]+', ' ', 'g'
            ))
        ) STORED""",
        "CREATE INDEX sentence_index ON phrasebook_sentence USING gin (words) WHERE NOT is_repeat",
    ],
}
_DROP = {
    "sqlite": [
        *(f"DROP TRIGGER IF EXISTS {name}" for name in SQLITE_TRIGGERS),
        "DROP TABLE IF EXISTS sentence_index",
    ],
    "postgresql": ["ALTER TABLE phrasebook_sentence DROP COLUMN IF EXISTS words"],
}


def create(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    drop(apps, schema_editor)
    for statement in _CREATE[schema_editor.connection.vendor]:
        schema_editor.execute(statement, None)


def drop(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for statement in _DROP[schema_editor.connection.vendor]:
        schema_editor.execute(statement, None)


def candidates(
    query: Query, paper_ids: Sequence[int], wanted: int
) -> tuple[NDArray[np.int64], bool]:
    """The sorted keys of those papers' sentences that may match, and whether that is all of them.

    Where there are many more than `wanted`, it may be only the first few of each paper.
    """
    if not paper_ids:
        return np.empty(0, np.int64), True
    if connection.vendor == "sqlite":
        keys = _keys(
            """SELECT group_concat(rowid) FROM sentence_index
            WHERE sentence_index MATCH %s AND rowid BETWEEN %s AND %s""",
            [_fts5(query), min(paper_ids) << PAPER_SHIFT, (max(paper_ids) + 1) << PAPER_SHIFT],
        )
        return keys[np.isin(keys >> PAPER_SHIFT, paper_ids)], True

    select = f"SELECT string_agg(({_key('s')})::text, ',') FROM"
    matching = """SELECT id, paper_id FROM phrasebook_sentence
        WHERE words @@ to_tsquery('simple', %s) AND NOT is_repeat"""
    terms, papers, many = _tsquery(query), list(paper_ids), wanted + _CHEAP_TO_LIST
    keys = _keys(
        f"{select} ({matching} AND paper_id = ANY(%s::bigint[]) LIMIT %s) s", [terms, papers, many]
    )
    if len(keys) < many:
        return keys, True
    # PostgreSQL visits every row that it lists, but a common word soon turns up in any paper.
    return _keys(
        f"""{select} unnest(%s::bigint[]) paper,
        LATERAL ({matching} AND paper_id = paper ORDER BY position LIMIT %s) s""",
        [papers, terms, wanted // len(papers) + 1],
    ), False


def _keys(sql: str, parameters: list[Any]) -> NDArray[np.int64]:
    """Keys come as one string, since making a row of each takes ten times as long."""
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return np.sort(np.fromstring(cursor.fetchone()[0] or "", np.int64, sep=","))


def _phrases(query: Query) -> list[list[str]]:
    """The runs of words between stars and gaps. They hold only letters, digits and a last star."""
    terms = [term for term in query.terms if term != ","]
    return [list(run) for is_open, run in groupby(terms, (STAR, GAP).__contains__) if not is_open]


def _fts5(query: Query) -> str:
    phrases = " ".join(
        " + ".join(f'"{word[:-1]}"*' if STAR in word else f'"{word}"' for word in phrase)
        for phrase in _phrases(query)
    )
    # The index splits `state-of-the-art`, which fills one star, into four words.
    widths = {STAR: 4, GAP: 3 * LONGEST_GAP}
    fixed_inside = sum(map(len, _phrases(query)[1:-1]))
    return f"NEAR({phrases}, {fixed_inside + sum(widths.get(term, 0) for term in query.terms)})"


def _tsquery(query: Query) -> str:
    terms = " & ".join(
        " <-> ".join(f"'{word[:-1]}':*" if STAR in word else f"'{word}'" for word in phrase)
        for phrase in _phrases(query)
    )
    return re.sub(_ACCENTED, "x", terms)
