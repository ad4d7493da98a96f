from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from phrasebook.commands import PhrasebookCommand


class Command(PhrasebookCommand):
    help = "Mine corpora without the base list, and write a new one from their books."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("corpora", nargs="+", type=Path, metavar="PATH", help="each is one corpus")
        add("--output", type=Path, metavar="FILE", help="default: replace the list in use")

    def handle(self, *args: Any, corpora: list[Path], output: Path | None, **options: Any) -> None:
        from mining.book.base_list import BASE_LIST, merge_books, write_base_list
        from mining.book.compiling import choose
        from mining.options import Options
        from mining.unstored import corpus_at

        wordings = merge_books(
            (choose(corpus, Options(base_list=False), lambda _: None)[0], len(corpus.paper_ids))
            for corpus in map(corpus_at, corpora)
        )
        write_base_list(wordings, output or BASE_LIST)
        self.stdout.write(f"Wrote {len(wordings):,} wordings to {output or BASE_LIST}.")
