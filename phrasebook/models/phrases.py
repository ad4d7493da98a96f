"""How often a run's papers use each short phrase."""

from django.db import models

from phrasebook.models.book import Run


class PhraseCounts(models.Model):
    run = models.OneToOneField(Run, on_delete=models.CASCADE, related_name="phrase_counts")
    packed = models.BinaryField()  # see `drafts.counts`

    class Meta:
        verbose_name_plural = "phrase counts"

    def __str__(self) -> str:
        return f"Phrase counts of run {self.run_id}"
