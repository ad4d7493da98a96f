"""The sections of a paper, in their usual order."""

from django.utils.translation import gettext_lazy as _

SECTIONS = {
    "abstract": _("Abstract"),
    "introduction": _("Introduction"),
    "related-work": _("Related work"),
    "method": _("Method"),
    "results": _("Results"),
    "discussion": _("Discussion"),
    "conclusion": _("Conclusion"),
    "acknowledgements": _("Acknowledgements"),
    "other": _("Other sections"),
}
