"""What the owner gives a run: files or a query, and options."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from mining.intake.fetching import (
    ANTHOLOGY,
    DEFAULT_LIMIT,
    EUROPE_PMC,
    MOST_PAPERS,
    Query,
    query_for,
)
from phrasebook.errors import UserError
from phrasebook.models import Collection

LARGEST_FILE = 500 * 1000**2  # What both databases give back as one value.
_METHODS = {
    "best": "Best: a phrasebook (recommended)",
    "paper": "The original paper's method, unranked",
    "ngram": "Word sequences, as a baseline",
}


class NameForm(forms.ModelForm):
    class Meta:
        model = Collection
        fields = ["name"]
        widgets = {"name": forms.TextInput({"placeholder": "Organic chemistry"})}
        error_messages = {"name": {"unique": "There is a collection of that name already."}}


class ManyFiles(forms.FileInput):
    allow_multiple_selected = True


class RunForm(forms.Form):
    files = forms.Field(required=False, widget=ManyFiles)  # type: ignore[assignment]
    query = forms.CharField(
        label="Europe PMC query",
        required=False,
        max_length=1000,
        help_text="The life sciences and chemistry. Only openly licensed papers are fetched.",
        widget=forms.TextInput({"placeholder": "palladium AND catalysis"}),
    )
    venue = forms.CharField(
        label="Or an ACL Anthology venue",
        required=False,
        max_length=100,
        help_text="Language technology.",
        widget=forms.TextInput({"placeholder": "emnlp"}),
    )
    years = forms.CharField(
        label="The venue's years",
        required=False,
        max_length=100,
        widget=forms.TextInput({"placeholder": "2020-2023"}),
    )
    limit = forms.IntegerField(
        label="Most papers to fetch",
        required=False,
        min_value=1,
        max_value=MOST_PAPERS,
        initial=DEFAULT_LIMIT,
    )
    method = forms.ChoiceField(choices=_METHODS, required=False)
    min_support = forms.IntegerField(
        label="Minimum support",
        required=False,
        min_value=1,
        max_value=10**9,
        help_text="How many papers must use an expression. Empty follows the collection's size.",
    )
    no_base_list = forms.BooleanField(
        label="Do not look up the expressions that come with Phrasebook", required=False
    )

    def clean_files(self) -> list[UploadedFile]:
        files = self.cleaned_data["files"] or []
        for file in files:
            if file.size > LARGEST_FILE:
                raise forms.ValidationError(
                    f"{file.name} is larger than {LARGEST_FILE // 1000**2} MB. If it is an "
                    "archive, unpack it and drop the folder."
                )
        return files

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        data["fetch"] = None
        if data.get("query") and data.get("venue"):
            self.add_error("venue", "Give a query or a venue, one at a time.")
        elif terms := data.get("query") or data.get("venue"):
            source = EUROPE_PMC if data.get("query") else ANTHOLOGY
            try:
                limit = data.get("limit") or DEFAULT_LIMIT
                data["fetch"] = query_for(source, terms, data.get("years", ""), limit)
            except UserError as error:
                self.add_error("years", str(error))
        return data

    @property
    def fetch(self) -> Query | None:
        return self.cleaned_data["fetch"]

    def named_files(self) -> list[tuple[str, UploadedFile]]:
        """Browsers leave out a file's folder, so the page's script sends the paths beside them."""
        files = self.cleaned_data["files"]
        paths = self.data.getlist("path")  # type: ignore[attr-defined]
        names = paths if len(paths) == len(files) else [file.name for file in files]
        return list(zip(names, files, strict=True))

    def options(self, earlier: dict[str, Any]) -> dict[str, Any]:
        """Thresholds that only the command sets stay as they were."""
        data = self.cleaned_data
        return {
            **{name: earlier[name] for name in ("alpha", "beta") if name in earlier},
            **({"fetch": self.fetch} if self.fetch else {}),
            "method": data["method"] or "best",
            "min_support": data["min_support"],
            "base_list": not data["no_base_list"],
        }
