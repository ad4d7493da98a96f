from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.management import call_command

from mining.starter import COLLECTION, starter_folder
from phrasebook.commands import PhrasebookCommand, prepare_database
from phrasebook.models import Collection


class Command(PhrasebookCommand):
    help = "Fetch 121 open-access PLOS articles and mine them into the public collection 'starter'."
    requires_system_checks = ["setup"]

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--if-new",
            action="store_true",
            help="do nothing if the site already has a mined collection or an account",
        )

    def handle(self, *args: Any, if_new: bool, **options: Any) -> None:
        prepare_database()
        if if_new and (
            Collection.objects.exclude(current_run=None).exists() or User.objects.exists()
        ):
            return
        self.stdout.write("Fetching and mining the starter corpus.")
        self.stdout.flush()
        folder = starter_folder()
        # A collection that is here already may hold private papers, so it keeps its setting.
        Collection.objects.get_or_create(name=COLLECTION, defaults={"is_public": True})
        call_command("mine_corpus", str(folder), collection=COLLECTION)
