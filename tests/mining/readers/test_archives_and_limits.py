import gzip
import os
import pickle
import time

import pytest
from rq.timeouts import JobTimeoutException

from mining.papers import Skipped
from mining.readers import gather, limits, read
from mining.readers.isolation import isolated
from mining.readers.limits import Unreadable
from tests.mining.readers.samples import PROSE, only, paragraphs, read_path, tarred, write, zipped


@pytest.mark.parametrize(("name", "pack"), [("a.zip", zipped), ("a.tar.gz", tarred)])
def test_members_are_named_inside_their_archive_and_litter_is_ignored(name, pack):
    files = {"../../論文/b.txt": PROSE, "__MACOSX/._b.txt": "x", "c.png": "x"}
    picture, paper = read(name, pack(files))
    assert (picture.name, paper.source) == (f"{name}/c.png", f"{name}/論文/b.txt")


def test_an_archive_is_gathered_as_its_members(tmp_path):
    write(tmp_path, {"a.zip": zipped({"b.txt": PROSE, "c.tgz": tarred({"d.txt": PROSE})})})
    assert [content for _, content in gather(tmp_path)] == [PROSE.encode()] * 2


def test_a_tar_that_is_cut_short_gives_what_precedes_the_cut():
    paper, rest = read("a.tar", tarred({"a.txt": PROSE, "b.txt": PROSE * 100}, "w")[:3000])
    assert paragraphs(paper) == [PROSE]
    assert "cut short" in rest.reason


def test_a_missing_path_is_named(tmp_path):
    assert read_path(tmp_path / "a") == [
        Skipped((tmp_path / "a").as_posix(), "there is no such file or folder")
    ]


def test_archives_nested_too_deeply_are_refused():
    content = zipped({"a.txt": PROSE})
    for _ in range(limits.ARCHIVE_DEPTH):
        content = zipped({"a.zip": content})
    assert "nested" in only("a.zip", content).reason


@pytest.mark.parametrize("name", ["a.zip", "a.tgz", "a.txt.gz", "a.jsonl.gz"])
def test_a_file_that_unpacks_too_far_is_refused(name, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 10_000)
    spaces = b" " * 1_000_000
    pack = {"a.zip": zipped, "a.tgz": tarred}.get(name)
    assert "limit" in only(name, pack({"a.txt": spaces}) if pack else gzip.compress(spaces)).reason


def test_a_runaway_is_stopped_and_the_next_file_is_read(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(limits, "SECONDS", 0.2)
        with pytest.raises(Unreadable, match="passed the limit"):
            isolated(time.sleep, 600)
    assert paragraphs(only("a.txt", PROSE)) == [PROSE]


def test_a_crash_costs_one_file():
    with pytest.raises(Unreadable, match="crashed"):
        isolated(os._exit, 1)
    assert paragraphs(only("a.txt", PROSE)) == [PROSE]


def test_a_jobs_timeout_is_not_taken_for_a_bad_file(monkeypatch):
    def interrupted(stream):
        raise JobTimeoutException

    with monkeypatch.context() as patch:
        patch.setattr(pickle, "load", interrupted)
        with pytest.raises(JobTimeoutException):
            only("a.zip", zipped({"a.txt": "An earlier file."}))
    assert paragraphs(only("a.txt", PROSE)) == [PROSE]
