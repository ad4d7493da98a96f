from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import connection

from phrasebook.backups import back_up, describe
from phrasebook.commands import PhrasebookCommand
from phrasebook.errors import UserError


class Command(PhrasebookCommand):
    help = "Write the whole database to one file. The site may go on running."
    requires_system_checks = ["setup"]

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="such as phrasebook-backup.zip")
        parser.add_argument("--overwrite", action="store_true", help="replace an existing file")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        if file.exists() and not file.is_file():
            raise UserError(f"{file} is not a file. Name one, such as phrasebook-backup.zip.")
        if file.resolve() == Path(connection.settings_dict["NAME"]).resolve():
            raise UserError(f"{file} is the database itself. Choose another name.")
        if file.exists() and not overwrite:
            raise UserError(f"{file} exists. Choose another name, or add --overwrite.")
        self.stdout.write(f"Wrote {file} ({describe(back_up(file))}).")
