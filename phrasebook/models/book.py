"""What a run mined, and the entries that readers see."""

from django.db import models

from phrasebook import occurrences
from phrasebook.models.corpus import Collection


class Status(models.TextChoices):
    PUBLISHED = "published"
    QUEUED = "queued", "In the review queue"
    HIDDEN = "hidden"


class Run(models.Model):
    """One mining of a collection. All that it writes hangs from it, unseen until it is current."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    collection = models.ForeignKey(Collection, on_delete=models.CASCADE, related_name="runs")
    options = models.JSONField(default=dict)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    stage = models.CharField(max_length=40, blank=True)
    steps_done = models.PositiveIntegerField(default=0)
    steps = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True)
    last_seen = models.DateTimeField(auto_now_add=True)
    papers = models.PositiveIntegerField(default=0)
    sentences = models.PositiveIntegerField(default=0)
    patterns = models.PositiveBigIntegerField(default=0)
    # {section: {"papers": n, "sentences": n, "moves": [{"function", "papers", "position"}]}}, with
    # the moves in order of their mean position, from 0 (the section's start) to 1 (its end).
    sections = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["collection"],
                condition=models.Q(state__in=["waiting", "running"]),
                name="one_active_run",
            )
        ]

    def __str__(self) -> str:
        return f"Run {self.pk} of {self.collection}"


class Entry(models.Model):
    """A family of wordings under its best one, as mining and the curators' decisions leave it."""

    run = models.ForeignKey(Run, on_delete=models.CASCADE, related_name="entries", db_index=False)
    slug = models.TextField()
    text = models.TextField()
    status = models.CharField(max_length=10, choices=Status)
    functions = models.JSONField(default=list)  # slugs, the best first
    note = models.TextField(blank=True)
    usefulness = models.FloatField()  # the ranker's probability that it is a good entry
    priority = models.FloatField()  # higher comes first in a list
    papers = models.PositiveIntegerField()
    sentences = models.PositiveIntegerField()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["run", "slug"], name="entry_slug")]
        indexes = [models.Index(fields=["run", "status", "-priority"], name="entry_order")]

    def __str__(self) -> str:
        return self.text


class Wording(models.Model):
    """One wording and its evidence, as mined. Curation changes only which entry shows it."""

    run = models.ForeignKey(Run, on_delete=models.CASCADE, related_name="wordings", db_index=False)
    entry = models.ForeignKey(Entry, null=True, on_delete=models.SET_NULL, related_name="wordings")
    slug = models.TextField()
    text = models.TextField()
    family = models.TextField()  # the slug of the best wording of its mined family
    status = models.CharField(max_length=10, choices=Status)  # one for the whole mined family
    functions = models.JSONField(default=list)
    usefulness = models.FloatField()
    priority = models.FloatField()
    papers = models.PositiveIntegerField()
    sentences = models.PositiveIntegerField()
    sections = models.JSONField(default=dict)  # {section: papers that use it there}
    # For each gap, {"kind": one of `gaps.GAP_KINDS`, "fillers": [[text, papers], ...]}.
    gaps = models.JSONField(default=list)
    embedding = models.BinaryField()
    packed_occurrences = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "slug"], name="wording_slug")]
        indexes = [models.Index(fields=["run", "family"], name="wording_family")]

    def __str__(self) -> str:
        return self.text

    @property
    def occurrences(self) -> occurrences.OccurrenceTable:
        return occurrences.unpack(self.packed_occurrences, self.text)


class Word(models.Model):
    """A lower-case word form of the corpus, with its commonest lemma and Penn Treebank tag."""

    run = models.ForeignKey(Run, on_delete=models.CASCADE, related_name="words", db_index=False)
    text = models.TextField()
    lemma = models.TextField()
    tag = models.CharField(max_length=8)
    papers = models.PositiveIntegerField()
    uses = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "text"], name="word_text")]

    def __str__(self) -> str:
        return self.text


class Collocation(models.Model):
    """The words that the trees usually join to one lemma."""

    run = models.ForeignKey(
        Run, on_delete=models.CASCADE, related_name="collocations", db_index=False
    )
    lemma = models.TextField()
    # {relation: [[partner, papers], ...]}, most papers first. The relations are "verb-before"
    # (pay attention), "verb-after" (results show), "adjective", "adverb", "object", "noun" (what
    # an adjective describes), "preposition-before" (in contrast) and "preposition-after".
    partners = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "lemma"], name="collocation_lemma")]

    def __str__(self) -> str:
        return self.lemma
