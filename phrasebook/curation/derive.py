"""Bring a run's entries in line with the decisions. Callers hold the collection's lock."""

import json
from collections import defaultdict
from collections.abc import Iterable

from phrasebook.curation.batches import in_batches, where_in
from phrasebook.curation.examples import locate_examples
from phrasebook.curation.families import curated_entries
from phrasebook.curation.wordings import NOT_MINED, write_wording
from phrasebook.models import Decision, Entry, Run, Wording

Kind = Decision.Kind
PAIRS = (Kind.MERGE, Kind.SPLIT, Kind.REWORD)
_ENTRY_FIELDS = [field.name for field in Entry._meta.fields if field.name not in ("id", "run")]


def apply_decisions(run: Run) -> None:
    """Apply every decision, looking up afresh the evidence for what curators wrote."""
    run.wordings.filter(family=NOT_MINED).delete()
    derive(run, slugs_in(run.collection.decisions.standing()))


def slugs_in(decisions: Iterable[Decision]) -> set[str]:
    slugs = set()
    for decision in decisions:
        if decision.kind != Kind.RULE:
            slugs.add(decision.slug)
        if decision.kind in PAIRS:
            slugs.add(decision.other)
    return slugs


def derive(run: Run, slugs: set[str]) -> None:
    """Make anew the entries of these wordings, and of all that they are tied to."""
    slugs, stored, decisions = _tied_to(run, slugs)
    members = defaultdict(set)
    for wording in stored.values():
        members[wording.entry_id].add(wording.pk)
    wordings = _with_written(run, stored, decisions)
    locate_examples(decisions, wordings)
    old = {entry.slug: entry for entry in where_in(run.entries.all(), "slug", slugs)}
    new, changed = [], defaultdict(list)
    for entry, family in curated_entries(wordings, decisions):
        before = old.get(entry.slug)
        # An entry keeps its key just as long as it keeps its wordings: the catalogue relies on it.
        if before and members[before.pk] == {wording.pk for wording in family}:
            del old[entry.slug]
            changed[_changes(before, entry)].append(before.pk)
        else:
            new.append((entry, family))
    for batch in in_batches(Entry.objects.all(), "pk", [entry.pk for entry in old.values()]):
        batch.delete()
    for changes, keys in changed.items():
        for batch in in_batches(Entry.objects.all(), "pk", keys):
            batch.update(**json.loads(changes))
    Entry.objects.bulk_create([entry for entry, _ in new], batch_size=500)
    for entry, family in new:
        Wording.objects.filter(pk__in=[wording.pk for wording in family]).update(entry=entry)


def _changes(before: Entry, after: Entry) -> str:
    """As text, so that entries which change alike can be grouped and saved together."""
    fields = {name: getattr(after, name) for name in _ENTRY_FIELDS}
    return json.dumps({name: new for name, new in fields.items() if new != getattr(before, name)})


def _tied_to(run: Run, slugs: set[str]) -> tuple[set[str], dict[str, Wording], list[Decision]]:
    """All that mined families and pairs link to `slugs`: slugs, wordings and decisions."""
    standing = Decision.objects.standing().filter(collection=run.collection_id).order_by()
    rows = run.wordings.defer("embedding", "sections")
    seen: set[str] = set()
    families = {NOT_MINED}
    wordings: dict[str, Wording] = {}
    decisions: dict[int, Decision] = {}
    while slugs:
        named = where_in(rows, "slug", slugs - wordings.keys())
        new_families = {wording.family for wording in named} - families
        families |= new_families
        kin = {each.slug: each for each in named + where_in(rows, "family", new_families)}
        wordings |= kin
        slugs = slugs | kin.keys()
        found = where_in(standing, "slug", slugs) + where_in(standing, "other", slugs)
        decisions |= {each.pk: each for each in found}
        seen |= slugs
        slugs = slugs_in(found) - seen
    return seen, wordings, [decisions[pk] for pk in sorted(decisions)]


def _with_written(
    run: Run, stored: dict[str, Wording], decisions: list[Decision]
) -> dict[str, Wording]:
    """The mined wordings, and those that the decisions write. Other written ones are deleted."""
    wordings = {slug: each for slug, each in stored.items() if each.family != NOT_MINED}
    for decision in decisions:
        if decision.kind == Kind.ADD:
            slug, original = decision.slug, None
        elif decision.kind == Kind.REWORD and decision.slug in wordings:
            slug, original = decision.other, wordings[decision.slug]
        else:
            continue
        if slug in wordings:
            continue
        if slug in stored and stored[slug].text == decision.value:
            wordings[slug] = stored[slug]
        else:
            run.wordings.filter(slug=slug).delete()
            wordings[slug] = write_wording(run, slug, decision.value, original)
    for slug in stored.keys() - wordings.keys():
        stored[slug].delete()
    return wordings
