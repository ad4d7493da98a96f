"""The lists of papers and of files."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from mining.admin.base import OwnerAdmin
from mining.intake import removal
from mining.models import ReportLine
from phrasebook.models import Collection, Paper

_TITLES_SHOWN = 100


class PaperForm(forms.ModelForm):
    authors = forms.CharField(
        required=False, widget=forms.Textarea({"rows": 5, "cols": 50}), help_text="One a line."
    )
    url = forms.URLField(label="Link", required=False, max_length=2000, assume_scheme="https")

    class Meta:
        model = Paper
        fields = ["title", "authors", "year", "url", "licence"]
        widgets = {
            "title": forms.Textarea({"rows": 2, "cols": 80}),
            "licence": forms.TextInput({"size": 50}),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["authors"] = "\n".join(self.instance.authors)
        self.fields["url"].widget.attrs["size"] = 80

    def clean_authors(self) -> list[str]:
        return [name.strip() for name in self.cleaned_data["authors"].splitlines() if name.strip()]

    def clean_url(self) -> str:
        url = self.cleaned_data["url"]
        if url and not url.lower().startswith(("http://", "https://")):
            raise forms.ValidationError("A link must start with http:// or https://.")
        return url


@admin.register(Paper)
class PaperAdmin(OwnerAdmin):
    form = PaperForm
    list_display = ["title", "first_author", "year", "licence", "collection", "is_mined"]
    list_filter = ["collection"]
    list_select_related = ["collection"]
    search_fields = ["title", "authors"]
    ordering = ["-pk"]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description="authors")
    def first_author(self, paper: Paper) -> str:
        return "".join(paper.authors[:1]) + (" et al." if len(paper.authors) > 1 else "")

    @admin.display(description="mined", boolean=True, ordering="is_published")
    def is_mined(self, paper: Paper) -> bool:
        return paper.is_published

    def save_model(self, request: HttpRequest, obj: Paper, form: Any, change: bool) -> None:
        obj.save(update_fields=PaperForm.Meta.fields)
        obj.collection.raise_revision()

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would load every sentence to list it."""
        titles = [f"{paper}, with its sentences, file and parse" for paper in objs[:_TITLES_SHOWN]]
        return titles, {"papers": len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Paper) -> None:
        self.delete_queryset(request, Paper.objects.filter(pk=obj.pk))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Paper]) -> None:
        for collection in Collection.objects.filter(pk__in=queryset.values("collection")):
            chosen = queryset.filter(collection=collection).values_list("pk", flat=True)
            removal.remove_papers(collection, set(chosen))


@admin.register(ReportLine)
class ReportAdmin(OwnerAdmin):
    list_display = ["name", "outcome", "reason", "paper"]
    list_display_links = None
    list_filter = ["outcome", "file__collection"]
    list_select_related = ["paper"]
    search_fields = ["name", "reason"]
    ordering = ["-pk"]
    fields = ["name", "outcome", "reason", "paper"]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return False  # A collection's page leads here.

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_module_permission(request)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"title": "What became of each file"})
