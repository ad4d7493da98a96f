"""What a curator can do. Each act is recorded as decisions and shows on the site at once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.utils import timezone

from phrasebook.curation.batches import in_batches, where_in
from phrasebook.curation.derive import derive, slugs_in
from phrasebook.curation.examples import HIDDEN, PINNED, digest_of
from phrasebook.curation.families import DROPPED
from phrasebook.curation.flags import open_flags
from phrasebook.curation.rules import Rule
from phrasebook.curation.texts import clean_wording
from phrasebook.curation.wordings import aliases_for
from phrasebook.errors import UserError
from phrasebook.functions import FUNCTIONS
from phrasebook.models import Change, Collection, Decision, Entry, Sentence, Status, Wording
from phrasebook.occurrences import SENTENCE
from phrasebook.wordings import MOST_WORDINGS, slug_of

Kind = Decision.Kind
MOST_AT_ONCE = 5000  # entries in one act, since other writers wait for it


def find_entry(collection: Collection, slug: str) -> Entry | None:
    """The entry that now shows a wording, or its rewording."""
    shown = Wording.objects.filter(run=collection.current_run_id, entry__isnull=False)
    entries = Entry.objects.filter(pk__in=shown.filter(slug=slug).values("entry"))
    if entry := entries.first():
        return entry
    new = aliases_for([collection.pk]).get(slug)
    return find_entry(collection, new) if new else None


class Edit:
    """Collects the decisions of one act. An entry is named by the slug of any of its wordings."""

    def __init__(self, collection: Collection) -> None:
        self.collection = collection
        self.decisions: list[Decision] = []
        self.summary: list[str] = []
        self.judged: list[str] = []  # the wordings whose flags this act settles
        self.change: Change | None = None
        self._wordings = Wording.objects.filter(run=collection.current_run_id)

    def decide(self, kind: str, slug: str, value: Any = "", other: str = "") -> Decision:
        self.decisions.append(
            Decision(collection=self.collection, kind=kind, slug=slug, value=value, other=other)
        )
        return self.decisions[-1]

    def set_status(self, slugs: Sequence[str], status: str) -> None:
        self.judged += self._decide_for_entries(Kind.STATUS, slugs, status)
        verb = "Approved" if status == Status.PUBLISHED else "Hid"
        self.summary.append(f"{verb} {self._name(slugs)}")

    def relabel(self, slugs: Sequence[str], functions: Sequence[str]) -> None:
        functions = list(dict.fromkeys(functions))
        self._decide_for_entries(Kind.FUNCTIONS, slugs, functions)
        names = ", ".join(str(FUNCTIONS[function].name) for function in functions)
        self.summary.append(f"Labelled {self._name(slugs)} as {names or 'having no function'}")

    def set_note(self, slug: str, note: str) -> None:
        self._decide_for_entries(Kind.NOTE, [slug], note)
        self.summary.append(f"{'Wrote' if note else 'Removed'} the note on {self._name([slug])}")

    def reword(self, slug: str, text: str) -> str:
        """Returns the new wording's slug."""
        text = clean_wording(text)
        slug = aliases_for([self.collection.pk]).get(slug, slug)
        # Where a wording differs only in commas or outer gaps, it holds the slug and is replaced.
        replaced, new = [slug], slug_of(text)
        while (holder := self._wordings.filter(slug=new).first()) and holder.text != text:
            replaced.append(new)
            new += "_"
        if new == slug:
            return slug
        entry = find_entry(self.collection, slug)
        for old in dict.fromkeys(replaced):
            self.decide(Kind.REWORD, old, text, new)
        if entry and entry.slug == slug:
            self.decide(Kind.LEAD, new)
        if holder and holder.entry and holder.entry != entry and entry:
            self._join(entry.slug, new, {entry.status, holder.entry.status}, spare=1)
        examples = self.collection.decisions.standing().filter(kind=Kind.EXAMPLE, slug=slug)
        for choice in examples:
            self.decide(Kind.EXAMPLE, new, choice.value, choice.other)
        self.judged.append(slug)
        self.summary.append(f"Reworded {self._name([slug])} as “{text}”")
        return new

    def add(self, text: str, functions: Sequence[str], note: str = "") -> str:
        """Returns the slug. An expression that the book already holds is approved instead."""
        text = clean_wording(text)
        slug = slug_of(text)
        if slug in aliases_for([self.collection.pk]):
            raise UserError(f"“{text}” was reworded earlier. Search for it and edit that entry.")
        self.decide(Kind.ADD, slug, text)
        self.decide(Kind.STATUS, slug, Status.PUBLISHED)
        self.decide(Kind.FUNCTIONS, slug, list(dict.fromkeys(functions)))
        if note:
            self.decide(Kind.NOTE, slug, note)
        self.summary.append(f"Added “{text}”")
        return slug

    def lead_with(self, slug: str) -> None:
        self.decide(Kind.LEAD, slug)
        self.summary.append(f"Made {self._name([slug])} its entry's heading")

    def drop(self, slugs: Sequence[str]) -> None:
        """Hide wordings and keep the rest of their entry."""
        for slug in slugs:
            self.decide(Kind.STATUS, slug, DROPPED)
        self.summary.append(f"Hid the wording {self._name(slugs)}")

    def merge(self, slugs: Sequence[str]) -> None:
        """Into the first entry, which keeps its heading and functions."""
        self._check_size(sum(map(len, self._families(slugs))))
        found = dict.fromkeys(find_entry(self.collection, slug) for slug in slugs)
        entries = [entry for entry in found if entry]
        if len(entries) < max(2, len(found)):
            raise UserError("Merging takes two or more entries of the same collection.")
        head, *rest = entries
        statuses = {entry.status for entry in entries}
        for entry in rest:
            self._join(entry.slug, head.slug, statuses)
        self.decide(Kind.LEAD, head.slug)
        self._decide_for_entries(Kind.FUNCTIONS, [head.slug], head.functions)
        if notes := [entry.note for entry in entries if entry.note]:
            self._decide_for_entries(Kind.NOTE, [head.slug], "\n".join(dict.fromkeys(notes)))
        self.summary.append(f"Merged {self._name([e.slug for e in rest])} into “{head.text}”")

    def split(self, slugs: Sequence[str]) -> None:
        """Move some of one entry's wordings to a new entry."""
        families = self._families(slugs)
        staying = [slug for slug in families[0] if slug not in slugs] if families else []
        if len(families) != 1 or not staying:
            raise UserError("To split an entry, choose some of its wordings but not all.")
        for slug in slugs:
            for other in staying:
                self.decide(Kind.SPLIT, slug, other=other)
        for slug in slugs[1:]:
            self.decide(Kind.MERGE, slug, other=slugs[0])
        # The new entry stays as visible as the old, whatever mining said of its own wordings.
        entry = find_entry(self.collection, slugs[0])
        if entry and entry.status != Status.QUEUED:
            for slug in slugs:
                self.decide(Kind.STATUS, slug, entry.status)
        self.summary.append(f"Split off {self._name(slugs)}")

    def choose_example(self, slug: str, sentence_id: int, choice: str) -> None:
        """For every wording of the entry that the sentence holds."""
        family = self._wordings.filter(slug__in=self._families([slug])[0]).defer("embedding")
        holders = [each for each in family if sentence_id in each.occurrences[:, SENTENCE]]
        sentence = Sentence.objects.filter(pk=sentence_id).first() if holders else None
        if sentence is None:
            raise UserError("That sentence is no longer an example of this entry.")
        for wording in holders:
            decision = self.decide(Kind.EXAMPLE, wording.slug, choice, digest_of(sentence.text))
            decision.sentence_id = sentence_id
        verb = {PINNED: "Pinned", HIDDEN: "Hid"}.get(choice, "Reset")
        self.summary.append(f"{verb} an example of {self._name([slug])}")

    def set_rule(self, rule: Rule) -> None:
        rule = Rule(clean_wording(rule.avoid), clean_wording(rule.write), rule.note)
        if rule.avoid == rule.write:
            raise UserError("What to write must differ from what to avoid.")
        self.decide(Kind.RULE, slug_of(rule.avoid), asdict(rule))
        self.summary.append(f"Made the rule: avoid “{rule.avoid}”, write “{rule.write}”")

    def remove_rule(self, avoid: str) -> None:
        avoid = clean_wording(avoid)
        self.decide(Kind.RULE, slug_of(avoid))
        self.summary.append(f"Removed the rule against “{avoid}”")

    def _join(self, slug: str, target: str, statuses: set[str], spare: int = 0) -> None:
        (own,), (others,) = self._families([slug]), self._families([target])
        self._check_size(len(own) + len(others) - spare)
        # More pairs than it takes, so that the merge holds when a run lacks one of the wordings.
        for member in own:
            self.decide(Kind.MERGE, member, other=target)
        for member in others:
            if member != target:
                self.decide(Kind.MERGE, slug, other=member)
        if len(statuses) > 1:
            status = Status.PUBLISHED if Status.PUBLISHED in statuses else Status.HIDDEN
            self._decide_for_entries(Kind.STATUS, [slug, target], status)

    def _decide_for_entries(self, kind: str, slugs: Sequence[str], value: Any) -> list[str]:
        """For each wording, so that it holds whichever of them the next run finds or prefers."""
        members = [member for family in self._families(slugs) for member in family]
        for member in members:
            self.decide(kind, member, value)
        return members

    def _families(self, slugs: Sequence[str]) -> list[list[str]]:
        """A wording that a new run has just taken away stands alone: the decision waits for it."""
        if len(slugs) > MOST_AT_ONCE:
            raise UserError(f"Choose at most {MOST_AT_ONCE:,} entries at a time.")
        shown = self._wordings.exclude(entry=None).values_list("slug", "entry")
        entry_of = dict(where_in(shown, "slug", slugs))
        members = Wording.objects.order_by("slug").values_list("slug", "entry")
        families = defaultdict(list)
        for slug, entry_id in where_in(members, "entry", set(entry_of.values())):
            families[entry_id].append(slug)
        return [*families.values(), *([slug] for slug in slugs if slug not in entry_of)]

    def _name(self, slugs: Sequence[str]) -> str:
        texts = dict(self._wordings.filter(slug__in=slugs[:3]).values_list("slug", "text"))
        named = "; ".join(f"“{texts.get(slug, slug)}”" for slug in slugs[:3])
        return f"{named} and {len(slugs) - 3:,} more" if len(slugs) > 3 else named

    @staticmethod
    def _check_size(wordings: int) -> None:
        if wordings > MOST_WORDINGS:
            raise UserError(
                f"That would make an entry of {wordings} wordings, and the most is "
                f"{MOST_WORDINGS}. Hide or split off some first."
            )


@contextmanager
def editing(collection: Collection, author: str) -> Iterator[Edit]:
    """One line of the history. A publish waits for it, or it for the publish."""
    with transaction.atomic():
        edit = Edit(collection.lock())
        yield edit
        if not edit.decisions:
            return
        edit.change = collection.changes.create(author=author, summary=". ".join(edit.summary))
        for decision in edit.decisions:
            decision.change = edit.change
        Decision.objects.bulk_create(edit.decisions, batch_size=500)
        for flags in in_batches(open_flags().filter(collection=collection), "slug", edit.judged):
            flags.update(settled_by=edit.change)
        _show(edit.collection, edit.decisions)


@transaction.atomic
def undo(change: Change, author: str, redo: bool = False) -> None:
    """Leave the book as mining and all the other decisions make it."""
    collection = change.collection.lock()
    Change.objects.filter(pk=change.pk, undone__isnull=not redo).update(
        undone=None if redo else timezone.now(), undone_by="" if redo else author
    )
    _show(collection, list(change.decisions.all()))


def _show(collection: Collection, decisions: list[Decision]) -> None:
    if collection.current_run:
        derive(collection.current_run, slugs_in(decisions))
    collection.raise_revision()
