import os
import sys
from argparse import ArgumentParser
from typing import Any

from phrasebook.commands import PhrasebookCommand, prepare_database
from phrasebook.errors import UserError
from phrasebook.models import Collection


class Command(PhrasebookCommand):
    help = "Write each entry that a collection's readers see to standard output."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--collection", required=True, metavar="NAME")
        parser.add_argument("--format", choices=["jsonl", "csv", "markdown"], default="jsonl")

    def handle(self, *args: Any, **options: Any) -> None:
        from phrasebook.catalogue import catalogue_of
        from phrasebook.exports import FORMATS, Selection

        prepare_database()
        book = Selection.whole_book(catalogue_of([_mined(options["collection"])]))
        try:
            for piece in FORMATS[options["format"]].write(book):
                self.stdout.write(piece, ending="")
            self.stdout.flush()
        except BrokenPipeError:  # A reader such as `head` has had enough.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _mined(name: str) -> Collection:
    collections = {each.name: each for each in Collection.objects.all()}
    if name not in collections:
        hint = (
            f"Choose from: {', '.join(collections)}." if collections else "Run mine_corpus first."
        )
        raise UserError(f"There is no collection named {name!r}. {hint}")
    if collections[name].current_run_id is None:
        raise UserError(f"The collection {name!r} has not been mined yet. Run mine_corpus on it.")
    return collections[name]
