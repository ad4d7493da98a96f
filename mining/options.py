from dataclasses import dataclass

METHODS = ("best", "paper", "ngram")


@dataclass(frozen=True)
class Options:
    method: str = "best"
    # In papers for `best`, in sentences for the others. None follows the corpus's size.
    min_support: int | None = None
    alpha: float = 0.5
    beta: float = 1.3
    base_list: bool = True
