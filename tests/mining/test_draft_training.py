import numpy as np
import pytest
from django.core.management import CommandError, call_command

from mining.draft_training import lessons
from mining.draft_training.adjusting import read_errors
from phrasebook.drafts.judge import shipped_weights
from tests.factories import PAPERS, make_collection

pytestmark = pytest.mark.django_db


def test_every_written_error_differs_from_its_correction():
    errors = read_errors()
    assert len(errors) > 500
    assert all(wrong != right and "|" not in wrong + right for wrong, right in errors)


@pytest.mark.filterwarnings("ignore:Got `batch_size`")
def test_training_gives_weights_that_fit_the_same_features_as_the_shipped_ones(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(lessons, "read_errors", lambda: read_errors()[:40])
    make_collection(papers=PAPERS * 10, entries=[])
    prose, output = tmp_path / "prose.txt", tmp_path / "judge.npz"
    sentences = [text.replace(" the ", " a ", 1) for paper in PAPERS * 9 for _, text in paper]
    prose.write_text("\n".join(sentences), encoding="utf-8")
    call_command("train_draft_check", "--pair", "Biology", str(prose), output=output)
    with np.load(output) as trained:
        assert {name: trained[name].shape for name in trained.files} == {
            name: weights.shape for name, weights in shipped_weights().items()
        }
        assert all(np.isfinite(trained[name]).all() for name in trained.files)


def test_training_on_an_unknown_collection_says_what_to_do(tmp_path):
    with pytest.raises(CommandError, match="mine_corpus"):
        call_command("train_draft_check", "--pair", "Nothing", str(tmp_path))
