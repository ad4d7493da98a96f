"""The page of "avoid this, write that" rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from phrasebook.admin.desk import desk_url, desk_view, page, saving
from phrasebook.admin.forms import RuleForm
from phrasebook.curation.rules import Rule, rules_for
from phrasebook.models import Collection


@desk_view
def rules(request: HttpRequest, collection: Collection) -> HttpResponse:
    if "remove" in request.POST:
        with saving(request, collection) as edit:
            edit.remove_rule(request.POST["remove"])
        return redirect(desk_url("rules", collection))
    form = RuleForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with saving(request, collection) as edit:
            edit.set_rule(Rule(**form.cleaned_data))
        if edit.change:
            return redirect(desk_url("rules", collection))
    held = sorted(rules_for([collection.pk]), key=lambda rule: rule.avoid.lower())
    return page(request, "rules", collection, title="Avoid-rules", form=form, rules=held)
