from io import StringIO

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from mining.book import evaluation
from mining.book.base_list import read_table
from mining.patterns.shapes import terms_of
from mining.ranking import network
from mining.ranking.labels import TEST_LABELS, TRAINING_LABELS, Label, read_labels
from tests.mining.shelves import write_shelf


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    monkeypatch.setenv("PHRASEBOOK_WORKERS", "1")
    return write_shelf(tmp_path / "shelf.jsonl")


def printed(*arguments):
    out = StringIO()
    call_command(*map(str, arguments), stdout=out)
    return out.getvalue()


def test_the_test_labels_are_held_out_from_training():
    held_out = {terms_of(label.text) for label in read_labels(TEST_LABELS)}
    assert len(held_out) == 500
    assert not held_out & {terms_of(label.text) for label in read_labels(TRAINING_LABELS)}


def test_scores_equal_those_worked_out_on_paper():
    grades = {"for example, …": 4, "in turn": 4, "such as …": 4, "of the": 0, "is a": 0}
    labels = [Label(text, grade, [], "paper") for text, grade in grades.items()]
    score = evaluation.score(["for example …", "of the …", "unlabelled"], labels)
    assert (score.precision, score.recall, score.f_measure) == pytest.approx((50, 100 / 3, 40))


def test_a_network_learns_a_rule_and_loads_without_pickle(tmp_path):
    from scipy.sparse import csr_array

    table = np.random.default_rng(0).standard_normal((2000, 4), np.float32)
    words, classes = csr_array((2000, 8), dtype=np.float32), (table[:, 0] > 0).astype(int)
    targets = np.eye(2, dtype=np.float32)[classes]
    network.train(table, words, targets, members=2, width=8, epochs=20).save(tmp_path / "n.npz")
    predicted = network.load(tmp_path / "n.npz").predict(table, words).argmax(axis=1)
    assert (predicted == classes).mean() > 0.95


def test_retrained_weights_can_be_evaluated_on_all_three_methods(shelf, tmp_path, monkeypatch):
    monkeypatch.setattr("mining.ranking.training._FEWEST_EXAMPLES", 10)
    printed("train_ranker", shelf, "--output", tmp_path / "weights")
    table = printed("evaluate", shelf, "--weights", tmp_path / "weights")
    assert [line.split()[0] for line in table.splitlines()] == ["method", "ngram", "paper", "best"]


def test_the_base_list_is_written_from_a_mined_book(shelf, tmp_path):
    printed("write_base_list", shelf, "--output", tmp_path / "list.tsv")
    functions = {row["text"]: row["functions"] for row in read_table(tmp_path / "list.tsv")}
    assert functions["for example, …"].startswith("example")


def test_a_bad_file_of_labels_gets_one_clear_line(shelf, tmp_path):
    labels = tmp_path / "labels.tsv"
    labels.write_text("text\tgrade\tfunctions\tsource\nin turn\t7\t\tmine\n", encoding="utf-8")
    with pytest.raises(CommandError, match="“in turn” has an unknown grade"):
        printed("train_ranker", shelf, "--labels", labels)
