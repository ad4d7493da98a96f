"""How a paper is named and linked beside its sentences."""

from phrasebook.models import Paper

_MOST_AUTHORS = 3
_TITLE_WORDS = 6
_LONGEST_LICENCE = 80  # characters


def link_to(paper: Paper) -> str:
    return paper.url if paper.url.lower().startswith(("http://", "https://")) else ""


def authors_of(paper: Paper) -> str:
    if len(paper.authors) > _MOST_AUTHORS:
        return f"{paper.authors[0]} et al."
    return ("; " if any("," in name for name in paper.authors) else ", ").join(paper.authors)


def licence_of(paper: Paper) -> str:
    """Its name or its start: some files hold a licence's whole text."""
    licence = paper.licence
    return licence if len(licence) <= _LONGEST_LICENCE else f"{licence[: _LONGEST_LICENCE - 1]}…"


def short_citation(paper: Paper) -> str:
    """`Sakai et al. 2008`, or the start of the title where no author is known."""
    names = [words[-1] for name in paper.authors[:3] if (words := name.split(",")[0].split())]
    if names:
        who = f"{names[0]} et al." if len(names) > 2 else " and ".join(names)
    else:
        words = paper.title.split()
        who = " ".join(words[:_TITLE_WORDS]) + ("…" if len(words) > _TITLE_WORDS else "")
    return f"{who} {paper.year or ''}".strip()


def full_citation(paper: Paper) -> str:
    """Authors, year, title and licence, as far as they are known."""
    who = f"{authors_of(paper)} ({paper.year})" if paper.year else authors_of(paper)
    return ". ".join(part.strip(". ") for part in (who, paper.title, licence_of(paper)) if part)
