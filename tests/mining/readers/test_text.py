import gzip
import json

import pytest

from mining.papers import Skipped
from mining.readers import jsonl, limits, read
from tests.mining.readers.samples import (
    LEFT,
    PROSE,
    RIGHT,
    WHOLE,
    html,
    jats,
    latex,
    only,
    outline,
    paragraphs,
    read_path,
    write,
)

ACCENTED = "Müller’s “café” was kept at 4 °C – for a day."


def corpus_line(text=PROSE, **fields):
    return json.dumps(
        {"sections": [{"heading": "Methods", "text": text}], **fields}, ensure_ascii=False
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.TXT", ACCENTED),
        ("a.md", f"---\ntitle: A\n---\n{ACCENTED}"),
        ("a.tex", latex(ACCENTED)),
        ("a.xml", jats(f"<p>{ACCENTED}</p>")),
        ("a.html", html(f"<p>{ACCENTED}</p>", '<meta charset="utf-8">')),
        ("a.bib", f"@article{{a,\nabstract = {{{ACCENTED}}}}}"),
        ("a.jsonl", f"\n{corpus_line(ACCENTED)}\n\n"),
    ],
    ids=lambda value: value[:7],
)
def test_a_file_saved_on_windows_reads_the_same(name, source, encoding):
    assert paragraphs(only(name, source.replace("\n", "\r\n").encode(encoding)))[0] == ACCENTED


@pytest.mark.parametrize("line_end", ["\n", "\n\n"])
def test_wrapped_text_is_joined_under_its_headings(line_end):
    lines = ["Ovens", "1 Introduction", *LEFT, *RIGHT, "References", "Stone wrote it."]
    document = only("a.txt", line_end.join(lines))
    assert (document.title, outline(document), paragraphs(document)) == (
        "Ovens",
        [["1 Introduction"]],
        [WHOLE],
    )


def test_a_bad_line_is_named_and_the_rest_is_read():
    content = "\n".join([corpus_line(), "{broken", '{"sections": 3}', corpus_line(year="2020")])
    _, broken, wrong, last = read("a.jsonl.gz", gzip.compress(content.encode()))
    assert (broken.name, wrong.name) == ("a.jsonl.gz, line 2", "a.jsonl.gz, line 3")
    assert (last.source, last.year) == ("a.jsonl.gz, line 4", 2020)


def test_what_a_database_or_a_browser_would_choke_on_is_removed():
    line = json.dumps(
        {"title": "A\x00\ud800", "url": "javascript:x()", "text": "It\x00 rose\udfff."}
    )
    document = only("a.jsonl", line)
    assert (document.title, document.url, paragraphs(document)) == ("A", "", ["It rose."])


def test_a_large_corpus_comes_in_parts_that_keep_their_line_numbers(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TEXT_BYTES", 500)
    monkeypatch.setattr(limits, "FILE_BYTES", 500)
    monkeypatch.setattr(jsonl, "_PART_BYTES", 300)
    results = read_path(write(tmp_path, {"a.jsonl": f"{corpus_line()}\n\n" * 10}))
    assert not any(isinstance(result, Skipped) for result in results)
    assert [int(result.source.split()[-1]) for result in results] == list(range(1, 20, 2))


def test_indented_json_gets_one_message_and_not_one_for_each_line():
    assert "JSON Lines" in only("a.json", json.dumps([{"text": PROSE}], indent=2)).reason
