"""Collections, their papers and the papers' sentences."""

from django.db import models

from phrasebook.sections import SECTIONS


class Collection(models.Model):
    """A named set of papers: a field, or a lab's shelf."""

    name = models.CharField(max_length=100, unique=True)
    is_public = models.BooleanField(
        "public",
        default=False,
        help_text="Anyone who can reach the site may read this collection's sentences.",
    )
    share_token = models.CharField(max_length=64, blank=True, editable=False)
    current_run = models.ForeignKey(
        "Run", null=True, editable=False, on_delete=models.SET_NULL, related_name="+"
    )
    # Tells each web process that what it holds in memory is stale.
    revision = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def raise_revision(self) -> None:
        Collection.objects.filter(pk=self.pk).update(revision=models.F("revision") + 1)

    def lock(self) -> "Collection":
        """A fresh copy. Other writers of its book wait until the caller's transaction ends."""
        return Collection.objects.select_for_update(no_key=True).get(pk=self.pk)


class Paper(models.Model):
    collection = models.ForeignKey(Collection, on_delete=models.CASCADE, related_name="papers")
    fingerprint = models.CharField(max_length=64, db_index=True, editable=False)
    title = models.TextField()
    authors = models.JSONField(default=list, blank=True)
    year = models.PositiveSmallIntegerField(null=True, blank=True)
    url = models.URLField("link", max_length=2000, blank=True)
    licence = models.TextField(blank=True)
    # Readers see a paper only once a run that mined it is published.
    is_published = models.BooleanField(default=False, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["collection", "fingerprint"], name="paper_counts_once")
        ]

    def __str__(self) -> str:
        return self.title


class Sentence(models.Model):
    paper = models.ForeignKey(
        Paper, on_delete=models.CASCADE, related_name="sentences", db_index=False
    )
    position = models.PositiveIntegerField()
    section = models.CharField(max_length=20, choices=SECTIONS)
    text = models.TextField()
    # A repeat of another sentence in the collection is kept for context, but counts nowhere.
    is_repeat = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["paper", "position"], name="sentence_position")
        ]

    def __str__(self) -> str:
        return self.text
