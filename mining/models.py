"""What a run needs besides the papers: their files, their signatures and their parses."""

from django.db import models

from phrasebook.models import Collection, Paper


class Upload(models.Model):
    """A file as the browser sent it. A run sorts uploads into `File`s, each readable alone."""

    collection = models.ForeignKey(Collection, on_delete=models.CASCADE, related_name="uploads")
    name = models.TextField()
    size = models.PositiveBigIntegerField()
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class File(models.Model):
    """A file, or a project of several, that was added to a collection.

    Its content is kept only until it is read, so a paper that is removed later lives on in no file.
    """

    collection = models.ForeignKey(
        Collection, on_delete=models.CASCADE, related_name="files", db_index=False
    )
    name = models.TextField()
    digest = models.CharField(max_length=64)
    is_waiting = models.BooleanField(default=False)
    # Read to its end, and none of its papers has been removed since: no need to read it again.
    is_whole = models.BooleanField(default=False)
    content = models.BinaryField(default=b"")

    class Meta:
        indexes = [models.Index(fields=["collection", "digest"], name="file_digest")]

    def __str__(self) -> str:
        return self.name


class Outcome(models.TextChoices):
    READ = "read"
    DUPLICATE = "duplicate"
    SKIPPED = "skipped"


class ReportLine(models.Model):
    """What became of a file, or of one member or line of it."""

    file = models.ForeignKey(File, on_delete=models.CASCADE, related_name="lines", db_index=False)
    position = models.PositiveIntegerField()
    name = models.TextField("file")
    outcome = models.CharField(max_length=10, choices=Outcome)
    reason = models.TextField(blank=True)
    paper = models.ForeignKey(Paper, null=True, on_delete=models.CASCADE, related_name="+")
    # Of the text as it was read, so that the same text in another file is not split again.
    digest = models.CharField(max_length=64, blank=True)

    class Meta:
        verbose_name = "file"
        constraints = [models.UniqueConstraint(fields=["file", "position"], name="report_position")]

    def __str__(self) -> str:
        return self.name


class Signature(models.Model):
    """What tells a paper from its copies, and a sentence from its repeats."""

    paper = models.OneToOneField(Paper, primary_key=True, on_delete=models.CASCADE)
    # A fuller copy. This one stays until the book that quotes it is replaced.
    replaced_by = models.ForeignKey(Paper, null=True, on_delete=models.SET_NULL, related_name="+")
    sentence_keys = models.BinaryField()

    def __str__(self) -> str:
        return f"Signature of paper {self.paper_id}"


class Parse(models.Model):
    """The parse of one paper's sentences, shared by all the collections that hold the paper."""

    fingerprint = models.CharField(max_length=64)
    parser_version = models.CharField(max_length=200)
    data = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["fingerprint", "parser_version"], name="parsed_once")
        ]

    def __str__(self) -> str:
        return self.fingerprint
