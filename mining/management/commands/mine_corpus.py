from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.core.management import CommandParser

from mining.console import MiningCommand, intake_summary
from phrasebook.errors import UserError

if TYPE_CHECKING:
    from mining.intake.reading import Unit


class Command(MiningCommand):
    help = "Add the papers in files, folders or archives to a collection, and mine it."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("paths", nargs="*", type=str, metavar="PATH", help="without any, mine again")
        add("--public", action="store_true", help="let anyone read the collection once it is mined")
        add(
            "--dry-run",
            action="store_true",
            help="only print the sentences that would be mined, one a line",
        )
        super().add_arguments(parser)

    def handle(self, *args: Any, paths: list[str], **options: Any) -> None:
        from mining.readers import gather

        for path in paths:
            if not path or not Path(path).exists():
                raise UserError(f"There is no file or folder “{path}”. Check the path.")
        units = (unit for path in paths for unit in gather(Path(path)))
        if options["dry_run"]:
            if not paths:
                raise UserError("--dry-run needs the PATH of a file, folder or archive.")
            self.preview(units)
            return
        collection = self.find_collection(options)
        if collection.pk is None and not paths:
            raise UserError(f"There is no collection “{collection}”. Give the PATH of its papers.")
        self.mine(collection, options, units, public=options["public"])

    def preview(self, units: "Iterable[Unit]") -> None:
        from mining.intake.adding import Tally
        from mining.runs.workers import Workers
        from mining.unstored import distinct_papers

        tally = Tally()
        with Workers() as workers:
            papers = distinct_papers(units, workers, tally)
        self.list_skipped(tally)
        if not papers:
            raise UserError("There are no papers to mine. Give files that hold English prose.")
        self.stderr.write(intake_summary(tally), str)
        for prose, repeats in papers:
            for text, is_repeat in zip(prose.texts, repeats, strict=True):
                if not is_repeat:
                    self.stdout.write(text)
