"""What can go in a gap, in plain words."""

from django.utils.translation import gettext_lazy as _

GAP_KINDS = {
    "noun-phrase": _("noun phrase"),
    "clause": _("clause"),
    "verb": _("verb, base form"),
    "verb-phrase": _("verb phrase"),
    "ing-form": _("-ing form"),
    "participle": _("past participle"),
    "adjective": _("adjective"),
    "adverb": _("adverb"),
    "prepositional-phrase": _("prepositional phrase"),
    "number": _("number"),
    "citation": _("citation"),
    "other": _("any words"),
}
