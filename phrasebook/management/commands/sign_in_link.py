from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from phrasebook.accounts import LINK_HOURS, sign_in_path
from phrasebook.commands import PhrasebookCommand, prepare_database


class Command(PhrasebookCommand):
    help = "Print a one-time link that sets up the admin account, or gives it a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="the port that `serve` uses")

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        prepare_database()
        self.stdout.write((settings.SITE_URL or f"http://127.0.0.1:{port}") + sign_in_path())
        self.stderr.write(f"It works once, within {LINK_HOURS} hours.", style_func=str)
