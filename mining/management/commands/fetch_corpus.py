import re
from typing import Any

from django.core.management import CommandParser

from mining.console import MiningCommand, number
from mining.intake.fetching import ANTHOLOGY, DEFAULT_LIMIT, EUROPE_PMC, MOST_PAPERS, query_for
from mining.runs.lifecycle import fetch_is_unfinished
from phrasebook.errors import UserError


class Command(MiningCommand):
    help = (
        "Add open papers from the ACL Anthology or Europe PMC to a collection, and mine it. "
        "Run it again to go on after an interruption."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("source", choices=(ANTHOLOGY, EUROPE_PMC))
        add("terms", metavar="VENUE|QUERY", help="a venue such as emnlp, or a Europe PMC query")
        add("--years", default="", help="the venue's years: 2021, 2019-2021 or 2017,2021")
        add(
            "--limit",
            type=number(int, 1, MOST_PAPERS),
            default=DEFAULT_LIMIT,
            metavar="N",
            help="the most papers to fetch; default: %(default)s",
        )
        add("--private", action="store_true", help="do not make a new collection public")
        add("--base-url", metavar="URL", help="a mirror of the service")
        super().add_arguments(parser)

    def handle(self, *args: Any, source: str, terms: str, **options: Any) -> None:
        if not terms.strip():
            raise UserError("Give a venue or a query that is not empty.")
        query = query_for(source, terms.strip(), options["years"], options["limit"])
        if mirror := options["base_url"]:
            if not re.fullmatch(r"https?://[\w.-]+(:\d{1,5})?(/\S*)?", mirror):
                raise UserError(f"--base-url must be an http(s) address, not “{mirror}”.")
            query["base_url"] = mirror.rstrip("/")
        collection = self.find_collection(options)
        # A collection that was there before may hold papers that are not open.
        is_all_open = collection.pk is None or fetch_is_unfinished(collection)
        self.mine(collection, options, fetch=query, public=is_all_open and not options["private"])
