"""What a writer may want to do with an expression."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise as Text


@dataclass(frozen=True)
class Function:
    slug: str
    name: "Text"
    advice: "Text"


FUNCTION_GROUPS = {
    "anywhere": (
        _("Anywhere in a paper"),
        [
            Function(
                "purpose",
                _("State a purpose"),
                _("Say what a step or a choice is meant to achieve."),
            ),
            Function(
                "reason", _("Give a reason"), _("Say why something is so, or why you did it.")
            ),
            Function(
                "result",
                _("State a consequence"),
                _("Say what follows from, or is caused by, something."),
            ),
            Function("example", _("Give an example"), _("Make a general point concrete.")),
            Function(
                "contrast",
                _("Show a contrast"),
                _("Set one thing against another that differs from it."),
            ),
            Function(
                "concession", _("Concede a point"), _("Admit a fact while you keep to your claim.")
            ),
            Function(
                "comparison",
                _("Compare"),
                _("Say that things are alike, or that one is better or larger."),
            ),
            Function("addition", _("Add a point"), _("Bring in a further point of the same kind.")),
            Function(
                "condition",
                _("State a condition"),
                _("Say when, or in which case, something holds."),
            ),
            Function(
                "definition",
                _("Define a term"),
                _("Name something, or say what a term or symbol means."),
            ),
            Function(
                "paraphrase",
                _("Put it another way"),
                _("Restate a point more plainly or more precisely."),
            ),
            Function(
                "emphasis",
                _("Draw attention"),
                _("Point to something that the reader should not miss."),
            ),
            Function(
                "hedging",
                _("Hedge a claim"),
                _("Show how sure you are, or how generally a claim holds."),
            ),
            Function(
                "sequence", _("Order steps or points"), _("Say what comes first, next and last.")
            ),
            Function("summary", _("Sum up"), _("Gather your points and draw the conclusion.")),
            Function(
                "quantity", _("Describe an amount"), _("Say how many, how much or in what range.")
            ),
            Function(
                "relation",
                _("Describe a relation"),
                _("Say that one thing depends on, or goes with, another."),
            ),
            Function(
                "composition",
                _("Describe parts and kinds"),
                _("Say what something consists of, or how it is divided."),
            ),
            Function(
                "scope",
                _("Name a topic or viewpoint"),
                _("Say in what respect, or about what, you are speaking."),
            ),
            Function(
                "cross-reference",
                _("Point elsewhere in the text"),
                _("Send the reader back, ahead or to a fuller account."),
            ),
            Function(
                "advantage",
                _("State an advantage"),
                _("Say what something makes possible or easier."),
            ),
            Function(
                "difficulty",
                _("Describe a problem"),
                _("Say that something is hard, or goes wrong."),
            ),
            Function(
                "requirement", _("State a requirement"), _("Say what is needed, or what is enough.")
            ),
        ],
    ),
    "introduction": (
        _("Introduction and related work"),
        [
            Function(
                "importance",
                _("Show importance"),
                _("Say why the topic matters or is widely studied."),
            ),
            Function(
                "prior-work", _("Cite prior work"), _("Report what others have done or found.")
            ),
            Function(
                "research-gap",
                _("Point out a research gap"),
                _("Say what is still unknown or has not been tried."),
            ),
            Function("aim", _("State your aim"), _("Say what this paper sets out to do.")),
            Function(
                "contribution", _("State your contribution"), _("Say what is new in your work.")
            ),
            Function(
                "outline", _("Outline the paper"), _("Tell the reader what comes in which section.")
            ),
            Function(
                "criticism",
                _("Criticise earlier work"),
                _("Say where another approach falls short."),
            ),
        ],
    ),
    "method": (
        _("Method"),
        [
            Function("method", _("Describe a method"), _("Say what you did, and how.")),
            Function(
                "data",
                _("Describe your data"),
                _("Say what the data or participants are, and where they come from."),
            ),
            Function(
                "materials",
                _("Describe materials"),
                _("Name the samples, reagents and equipment that you used."),
            ),
            Function("assumption", _("State an assumption"), _("Say what you take as given.")),
        ],
    ),
    "results": (
        _("Results and discussion"),
        [
            Function(
                "figure-reference",
                _("Refer to a figure or table"),
                _("Send the reader to a figure, table or equation."),
            ),
            Function("finding", _("Report a finding"), _("Say what you observed or measured.")),
            Function(
                "trend",
                _("Describe a trend"),
                _("Say how something rises, falls or stays the same."),
            ),
            Function(
                "interpretation",
                _("Interpret results"),
                _("Say what a result suggests, or what may explain it."),
            ),
            Function(
                "agreement",
                _("Relate to other findings"),
                _("Say that a result agrees with others, or with what you expected."),
            ),
            Function(
                "limitation",
                _("State a limitation"),
                _("Say what your work does not cover or cannot show."),
            ),
            Function("future-work", _("Suggest future work"), _("Say what should be done next.")),
            Function("acknowledgement", _("Give thanks"), _("Thank people and funders.")),
        ],
    ),
}
FUNCTIONS = {
    function.slug: function for _title, group in FUNCTION_GROUPS.values() for function in group
}
