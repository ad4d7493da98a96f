from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from phrasebook.commands import PhrasebookCommand


class Command(PhrasebookCommand):
    help = "Score the three methods on labelled sequences that the ranker was not trained on."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("corpus", type=Path, metavar="PATH", help="the papers that the sequences came from")
        add("--labels", type=Path, metavar="FILE", help="default: the 500 from the ACL papers")
        add("--weights", type=Path, metavar="FOLDER", help="default: those that come with it")
        add("--draw", type=int, metavar="N", help="print N new sequences to label instead")

    def handle(self, *args: Any, corpus: Path, draw: int | None, **options: Any) -> None:
        from mining.book import evaluation
        from mining.data import DATA
        from mining.ranking.labels import TEST_LABELS, read_labels
        from mining.unstored import corpus_at

        labels = read_labels(options["labels"] or TEST_LABELS)
        papers, weights = corpus_at(corpus), options["weights"] or DATA
        accepted = {
            name: evaluation.accepted_by(papers, name, weights) for name in evaluation.METHODS
        }
        if draw:
            for row in evaluation.draw(accepted, draw):
                self.stdout.write("\t".join(row))
            return
        self.stdout.write(f"{'method':<8}{'wordings':>10}{'precision':>11}{'recall':>8}{'F':>7}")
        for method, texts in accepted.items():
            score = evaluation.score(texts, labels)
            figures = f"{score.precision:>11.1f}{score.recall:>8.1f}{score.f_measure:>7.1f}"
            self.stdout.write(f"{method:<8}{len(texts):>10,}{figures}")
