from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.db import connection

from phrasebook.commands import PhrasebookCommand, prepare_database
from phrasebook.errors import UserError
from phrasebook.server import default_workers, serve


class Command(PhrasebookCommand):
    help = "Serve the site on a production server."
    # The other checks import every view, which each worker is about to do as well.
    requires_system_checks = ["setup"]

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--host", default="127.0.0.1", help="default: this machine only")
        parser.add_argument(
            "--workers",
            type=int,
            default=default_workers(),
            help="processes (default: %(default)s)",
        )

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        from phrasebook.accounts import needs_setup, sign_in_path

        if not 1 <= port <= 65535:
            raise UserError(f"--port must be from 1 to 65535, not {port}.")
        if workers < 1:
            raise UserError(f"--workers must be 1 or more, not {workers}.")
        if host not in ("127.0.0.1", "::1", "localhost") and not settings.SITE_URL:
            self.stderr.write("Other machines are refused until PHRASEBOOK_URL names this site.")
        prepare_database()
        connection.close()
        name = {"0.0.0.0": "127.0.0.1", "::": "[::1]", "::1": "[::1]"}.get(host, host)
        site = settings.SITE_URL or f"http://{name}:{port}"

        def announce() -> None:
            self.stdout.write(f"Phrasebook is at {site}/ (Ctrl+C stops it)")
            if needs_setup():
                self.stdout.write(f"To add papers, set up your account: {site}{sign_in_path()}")
            connection.close()
            self.stdout.flush()

        serve(host, port, workers, announce)
