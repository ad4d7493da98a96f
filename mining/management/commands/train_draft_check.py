from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from phrasebook.commands import PhrasebookCommand


class Command(PhrasebookCommand):
    help = "Train the draft check on errors planted in clean prose. Needs the dev extra."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--pair",
            nargs=2,
            action="append",
            required=True,
            metavar=("COLLECTION", "PROSE"),
            help="a mined collection, and a file of sentences that are not in it, one a line; "
            "repeat it, with a large collection and prose from another field first",
        )
        parser.add_argument("--output", type=Path, metavar="FILE", help="default: those in use")

    def handle(self, *args: Any, pair: list[list[str]], **options: Any) -> None:
        from mining.draft_training.lessons import read_lesson, train
        from phrasebook.drafts.judge import WEIGHTS

        path = options["output"] or WEIGHTS
        errors = train([read_lesson(name, Path(prose)) for name, prose in pair], path)
        self.stdout.write(f"Trained on {errors:,} planted errors; the weights are in {path}.")
