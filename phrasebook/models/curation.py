"""What curators decided, what readers flagged, and the link that sets up the admin account."""

from django.db import models

from phrasebook.models.corpus import Collection


class Change(models.Model):
    """One act of a curator: a line of the history, and the unit of undo."""

    collection = models.ForeignKey(Collection, on_delete=models.CASCADE, related_name="changes")
    # Names, not keys: the history outlives an account.
    author = models.CharField("who", max_length=150)
    created = models.DateTimeField("when", auto_now_add=True)
    summary = models.TextField("what")
    undone = models.DateTimeField(null=True)
    undone_by = models.CharField(max_length=150, blank=True)

    class Meta:
        verbose_name_plural = "history"

    def __str__(self) -> str:
        return self.summary


class DecisionQuerySet(models.QuerySet["Decision"]):
    def standing(self) -> "DecisionQuerySet":
        """Those not undone, oldest first. Where two disagree, the later holds."""
        return self.filter(change__undone=None).order_by("pk")


class Decision(models.Model):
    """One fact about one wording. It names no run, so it holds for every run."""

    class Kind(models.TextChoices):
        STATUS = "status"  # value: "published", "hidden" (with its entry) or "dropped" (alone)
        FUNCTIONS = "functions"  # value: slugs, the best first
        NOTE = "note"  # value: the usage note
        LEAD = "lead"  # the wording heads its entry
        ADD = "add"  # value: the wording's text
        REWORD = "reword"  # value: the new text; other: its slug
        MERGE = "merge"  # other: a wording of the family that it joins
        SPLIT = "split"  # other: a wording of the family that it leaves
        EXAMPLE = "example"  # value: "pinned", "hidden" or ""; other: the sentence's digest
        RULE = "rule"  # value: {"avoid", "write", "note"}, or "" to remove the rule

    change = models.ForeignKey(Change, on_delete=models.CASCADE, related_name="decisions")
    collection = models.ForeignKey(
        Collection, on_delete=models.CASCADE, related_name="decisions", db_index=False
    )
    kind = models.CharField(max_length=10, choices=Kind)
    slug = models.TextField()
    other = models.TextField(blank=True)
    value = models.JSONField(default=str)
    # Where an example's digest was last found. Not a key: the decision outlives the sentence.
    sentence_id = models.BigIntegerField(null=True)

    objects = DecisionQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["collection", "slug"], name="decision_slug"),
            models.Index(fields=["collection", "other"], name="decision_other"),
            models.Index(fields=["collection", "kind"], name="decision_kind"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.slug}"


class Flag(models.Model):
    """A reader's report. The entry stays on the site until a curator decides."""

    collection = models.ForeignKey(Collection, on_delete=models.CASCADE, related_name="flags")
    slug = models.TextField()
    comment = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True)
    settled_by = models.ForeignKey(
        Change, null=True, on_delete=models.CASCADE, related_name="settled_flags"
    )

    def __str__(self) -> str:
        return self.slug


class SignInLink(models.Model):
    """Only a digest is kept, so that a copy of the database signs nobody in."""

    digest = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"Sign-in link until {self.expires}"
