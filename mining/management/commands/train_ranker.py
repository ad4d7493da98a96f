from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from phrasebook.commands import PhrasebookCommand


class Command(PhrasebookCommand):
    help = "Train the usefulness ranker and the function classifier from labels and corpora."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("corpora", nargs="+", type=Path, metavar="PATH", help="each is one corpus")
        add("--labels", type=Path, metavar="FILE", help="default: those that come with it")
        add("--leave-out", metavar="SOURCE", help="do not use the labels from this source")
        add("--output", type=Path, metavar="FOLDER", help="default: replace the weights in use")

    def handle(self, *args: Any, corpora: list[Path], **options: Any) -> None:
        from mining.data import DATA
        from mining.ranking import training
        from mining.ranking.labels import TRAINING_LABELS, read_labels
        from mining.unstored import corpus_at

        labels = read_labels(options["labels"] or TRAINING_LABELS)
        labels = [label for label in labels if label.source != options["leave_out"]]
        examples = training.measure(labels, map(corpus_at, corpora))
        folder = options["output"] or DATA
        training.train(examples, folder)
        self.stdout.write(
            f"Trained on {len(examples.labels):,} examples; the weights are in {folder}."
        )
