"""The curators' forms."""

from typing import Any

from django import forms

from phrasebook.curation.examples import HIDDEN, PINNED
from phrasebook.curation.texts import LONGEST_NOTE, LONGEST_WORDING, clean_wording
from phrasebook.errors import UserError
from phrasebook.functions import FUNCTION_GROUPS
from phrasebook.models import Entry

_FUNCTION_FIELDS = ("function", "second_function", "third_function")


def function_field(label: str, required: bool = False) -> forms.ChoiceField:
    groups = [
        (title, [(function.slug, function.name) for function in functions])
        for title, functions in FUNCTION_GROUPS.values()
    ]
    return forms.ChoiceField(label=label, choices=[("", "—"), *groups], required=required)


def note_field(label: str, help_text: str) -> forms.CharField:
    widget = forms.Textarea({"rows": 2})
    return forms.CharField(
        label=label, max_length=LONGEST_NOTE, required=False, widget=widget, help_text=help_text
    )


class WordingField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        options.setdefault("help_text", "Type ... or * for a gap.")
        super().__init__(max_length=LONGEST_WORDING, **options)

    def clean(self, value: Any) -> str:
        try:
            return clean_wording(super().clean(value))
        except UserError as error:
            raise forms.ValidationError(str(error)) from error


class ExpressionForm(forms.Form):
    text = WordingField(label="Wording")
    function = function_field("Main function", required=True)
    second_function = function_field("Second function")
    third_function = function_field("Third function")
    note = note_field("Usage note", "Readers see it on the entry's page.")

    @property
    def functions(self) -> list[str]:
        return [self.cleaned_data[name] for name in _FUNCTION_FIELDS if self.cleaned_data[name]]


class EntryForm(ExpressionForm):
    """It carries the values that it was shown with, so only what this curator changed is saved."""

    function = function_field("Main function")

    def __init__(self, data: Any = None, entry: Entry | None = None) -> None:
        initial = {"text": entry.text, "note": entry.note} if entry else {}
        initial.update(zip(_FUNCTION_FIELDS, entry.functions if entry else [], strict=False))
        super().__init__(data, initial=initial)
        for field in self.fields.values():
            field.show_hidden_initial = True

    @property
    def is_relabelled(self) -> bool:
        return any(name in self.changed_data for name in _FUNCTION_FIELDS)


class ActForm(forms.Form):
    """A button on an entry's page or in the queue. `act` says which."""

    act = forms.CharField(required=False)
    entry = forms.RegexField(r"^[\w-]+$", max_length=3 * LONGEST_WORDING, required=False)
    function = function_field("Main function")
    other = forms.CharField(max_length=LONGEST_WORDING, required=False)
    sentence = forms.IntegerField(min_value=1, max_value=2**31 - 1, required=False)
    choice = forms.ChoiceField(choices=[(each, each) for each in (PINNED, HIDDEN)], required=False)


class RuleForm(forms.Form):
    avoid = WordingField(help_text="For example: in the other hand")
    write = WordingField(help_text="For example: on the other hand")
    note = note_field("Why", "Optional. Readers see it with the advice.")


class ImportForm(forms.Form):
    file = forms.FileField(widget=forms.FileInput({"accept": ".json"}))
