"""The entries that some wordings and the decisions about them give. Nothing here is saved."""

from collections import defaultdict
from typing import Any

from phrasebook.curation.wordings import replacements
from phrasebook.entries import entry_for
from phrasebook.models import Decision, Entry, Status, Wording
from phrasebook.wordings import MOST_WORDINGS

Kind = Decision.Kind
DROPPED = "dropped"  # the status of a wording that was hidden without its entry


class Verdicts:
    """The latest decision of each kind about each wording."""

    def __init__(self, decisions: list[Decision]) -> None:
        self._latest = {(each.kind, each.slug): (at, each) for at, each in enumerate(decisions)}

    def latest(self, kind: str, wordings: list[Wording]) -> Decision | None:
        keys = [(kind, wording.slug) for wording in wordings]
        found = dict(self._latest[key] for key in keys if key in self._latest)
        return found[max(found)] if found else None

    def value(self, kind: str, wordings: list[Wording], default: Any = None) -> Any:
        decision = self.latest(kind, wordings)
        return decision.value if decision else default

    def status(self, wording: Wording, *originals: Wording) -> str | None:
        """Dropping an original after it was reworded says nothing about the new wording."""
        inherited = [
            each
            for each in originals
            if self.value(Kind.STATUS, [each]) != DROPPED
            or self._latest[Kind.STATUS, each.slug][0] < self._latest[Kind.REWORD, each.slug][0]
        ]
        return self.value(Kind.STATUS, [wording, *inherited])


def curated_entries(
    wordings: dict[str, Wording], decisions: list[Decision]
) -> list[tuple[Entry, list[Wording]]]:
    """Each entry with the wordings that it shows, the best first."""
    verdicts = Verdicts(decisions)
    replaced = {
        old: new
        for old, new in replacements(decisions).items()
        if old in wordings and new in wordings
    }
    # A rewording inherits all that was decided about the wordings that it stands for.
    names = {slug: [wording] for slug, wording in wordings.items()}
    for old, new in replaced.items():
        names[new].append(wordings[old])

    def known_as(family: list[Wording]) -> list[Wording]:
        return [name for wording in family for name in names[wording.slug]]

    def rank(wording: Wording) -> tuple[bool, bool, int, str]:
        is_best = any(name.slug == name.family for name in names[wording.slug])
        return wording.slug in replaced, not is_best, -wording.papers, wording.slug

    entries = []
    for group in _groups(wordings, decisions):
        # An old wording stays, with its evidence, under a new one that no paper uses.
        shown = [
            each
            for each in group
            if each.slug not in replaced
            or (each.papers and not wordings[replaced[each.slug]].papers)
        ]
        shown.sort(key=rank)
        if lead := verdicts.latest(Kind.LEAD, known_as(shown)):
            heading = replaced.get(lead.slug, lead.slug)
            shown.sort(key=lambda wording: wording.slug != heading)
        statuses = [verdicts.status(*names[each.slug]) for each in shown]
        for status, family in _by_status(shown, statuses):
            entry = entry_for(family[:MOST_WORDINGS])
            if status:
                entry.status = status
            elif any(name.status == Status.PUBLISHED for name in names[entry.slug]):
                entry.status = Status.PUBLISHED
            entry.functions = verdicts.value(Kind.FUNCTIONS, known_as(family), entry.functions)
            entry.note = verdicts.value(Kind.NOTE, known_as(family), "")
            entries.append((entry, family[:MOST_WORDINGS]))
    return entries


def _groups(wordings: dict[str, Wording], decisions: list[Decision]) -> list[list[Wording]]:
    """The mined families, after the merges, splits and rewordings in the order they were made."""
    mined = defaultdict(set)
    for slug, wording in wordings.items():
        mined[wording.family or slug].add(slug)
    group_of = {slug: group for group in mined.values() for slug in group}
    for decision in decisions:
        if decision.slug not in group_of or decision.other not in group_of:
            continue
        own, other = group_of[decision.slug], group_of[decision.other]
        if decision.kind in (Kind.MERGE, Kind.REWORD) and own is not other:
            smaller, larger = sorted((own, other), key=len)
            larger |= smaller
            group_of |= dict.fromkeys(smaller, larger)
        elif decision.kind == Kind.SPLIT and own is other:
            own.remove(decision.slug)
            group_of[decision.slug] = {decision.slug}
    groups = {id(group): group for group in group_of.values()}
    return [[wordings[slug] for slug in group] for group in groups.values()]


def _by_status(group: list[Wording], statuses: list[str | None]) -> list[tuple[str, list[Wording]]]:
    """Part a group into what is kept and what is hidden. An empty status leaves it to mining.

    A run may put hidden wordings into a family that nobody has judged. If they lead it, or are half
    of it, it is the entry that was hidden. Otherwise only they are left out.
    """
    dropped: list[Wording] = []
    hidden: list[Wording] = []
    kept: list[Wording] = []
    for wording, status in zip(group, statuses, strict=True):
        {DROPPED: dropped, Status.HIDDEN.value: hidden}.get(status or "", kept).append(wording)
    judged = [status for status in statuses if status != DROPPED]
    approved = Status.PUBLISHED in judged
    if hidden and not approved and (judged[0] == Status.HIDDEN or len(hidden) >= len(kept)):
        hidden, kept = [wording for wording in group if wording not in dropped], []
    parts: list[tuple[str, list[Wording]]] = [(Status.HIDDEN, [wording]) for wording in dropped]
    if hidden:
        parts.append((Status.HIDDEN, hidden))
    if kept:
        parts.append((Status.PUBLISHED if approved else "", kept))
    return parts
