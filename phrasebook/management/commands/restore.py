from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from phrasebook.backups import describe, restore
from phrasebook.commands import PhrasebookCommand


class Command(PhrasebookCommand):
    help = "Load a file that `backup` wrote, into SQLite or PostgreSQL."
    requires_system_checks = ["setup"]

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--overwrite", action="store_true", help="replace all collections and accounts"
        )

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        self.stdout.write(f"Restored {file} ({describe(restore(file, overwrite))}).")
