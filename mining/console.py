"""What `mine_corpus` and `fetch_corpus` share: options, progress bars and the closing summary."""

import argparse
import math
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NoReturn

from django.core.management import CommandError, CommandParser
from django.db import Error, InterfaceError, OperationalError

from mining.options import METHODS, Options
from phrasebook.commands import PhrasebookCommand, prepare_database
from phrasebook.errors import UserError
from phrasebook.models import Collection, Run, Status

if TYPE_CHECKING:
    from mining.intake.adding import Tally
    from mining.intake.reading import Unit


def number(kind: type, least: float, most: float = math.inf) -> Callable[[str], Any]:
    """An argument type for a number within bounds."""

    def convert(text: str) -> Any:
        with suppress(ValueError):
            if least <= kind(text) <= most and math.isfinite(float(text)):
                return kind(text)
        bounds = f"from {least} up" if most == math.inf else f"from {least} to {most}"
        whole = "whole " if kind is int else ""
        raise argparse.ArgumentTypeError(f"give a {whole}number {bounds}, not {text!r}")

    return convert


class Bars:
    """A progress bar on standard error for each stage."""

    def __init__(self) -> None:
        self._bar: Any = None

    def __call__(self, stage: str, done: int, steps: int) -> None:
        from tqdm import tqdm

        if self._bar is None or self._bar.desc != stage:
            self.close()
            self._bar = tqdm(
                desc=stage,
                bar_format="{desc:<26}[{elapsed}]",
                mininterval=0.1 if sys.stderr.isatty() else 10,  # A log needs few lines.
            )
        self._bar.total = steps or None
        if done or steps:
            count = "{percentage:3.0f}%|{bar:24}| {n}/{total}" if steps else "{n}"
            self._bar.bar_format = "{desc:<26}[{elapsed}] " + count
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


class MiningCommand(PhrasebookCommand):
    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)

        def in_one_line(message: str) -> NoReturn:
            if parser.called_from_command_line:
                parser.exit(2, f"{parser.prog}: {message}. See --help.\n")
            raise CommandError(message)

        parser.error = in_one_line  # type: ignore[method-assign]
        return parser

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--collection", metavar="NAME", help="the collection to add to; made if it is new")
        add("--method", choices=METHODS, default=Options.method, help="default: %(default)s")
        add(
            "--min-support",
            type=number(int, 1, 10**9),
            metavar="N",
            help="the fewest papers (best) or sentences (other methods) that must use a pattern; "
            "default: follows the corpus's size",
        )
        add(
            "--alpha",
            type=number(float, 0, 1),
            default=Options.alpha,
            help="the entropy filter's least share of empty attachments; default: %(default)s",
        )
        add(
            "--beta",
            type=number(float, 0),
            default=Options.beta,
            help="the entropy filter's least entropy; default: %(default)s",
        )
        add(
            "--no-base-list",
            dest="base_list",
            action="store_false",
            help="do not look up the wordings that come with Phrasebook",
        )

    def find_collection(self, options: dict[str, Any]) -> Collection:
        """The named collection, unsaved if it is new."""
        name = (options["collection"] or "").strip()
        if not 0 < len(name) <= 100 or not name.isprintable():
            raise UserError("Name the collection with --collection NAME, in 1 to 100 characters.")
        prepare_database()
        return Collection.objects.filter(name=name).first() or Collection(name=name)

    def mine(
        self,
        collection: Collection,
        options: dict[str, Any],
        given: "Iterable[Unit]" = (),
        **extra: Any,
    ) -> None:
        from mining.intake.adding import Tally
        from mining.pipeline import execute
        from mining.runs.lifecycle import create_run, explain

        chosen = {name: options[name] for name in vars(Options())}
        tally, bars, is_new = Tally(), Bars(), collection.pk is None
        try:
            if is_new:
                collection, is_new = Collection.objects.get_or_create(name=collection.name)
            run = create_run(collection, chosen | extra)
            execute(run, given, tally, bars)
        except (OperationalError, InterfaceError) as error:
            raise UserError(explain(error)) from error
        except UserError:
            if is_new:
                _forget_if_empty(collection)
            raise
        finally:
            bars.close()
            self.list_skipped(tally)
        self.stdout.write(_summary(Run.objects.get(pk=run.pk), tally))

    def list_skipped(self, tally: "Tally") -> None:
        from mining.intake.files import storable

        for skipped in tally.skipped:
            line = storable(f"Skipped {skipped.name}: {skipped.reason}")
            self.stderr.write("".join(filter(str.isprintable, line)), self.style.WARNING)


def _forget_if_empty(collection: Collection) -> None:
    from mining.runs.lifecycle import active_runs

    with suppress(Error):
        kept = (collection.papers, collection.files.filter(is_waiting=True))
        if not any(rows.exists() for rows in (*kept, active_runs(collection.pk))):
            collection.delete()


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def intake_summary(tally: "Tally") -> str:
    duplicates = counted(tally.duplicates, "duplicate")
    return f"{counted(tally.added, 'paper')} read, {duplicates}, {len(tally.skipped):,} skipped."


def _summary(run: Run, tally: "Tally") -> str:
    entries = counted(run.entries.filter(status=Status.PUBLISHED).count(), "entry", "entries")
    queued = run.entries.filter(status=Status.QUEUED).count()
    return (
        f"{intake_summary(tally)}\n"
        f"“{run.collection}” ({'public' if run.collection.is_public else 'private'}): "
        f"{counted(run.papers, 'paper')}, {counted(run.sentences, 'sentence')}, "
        f"{counted(run.patterns, 'pattern')}, {entries}"
        + (f", and {queued:,} more in the review queue." if queued else ".")
    )
