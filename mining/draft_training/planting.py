"""Plants errors of the kinds that learners make in clean prose, mostly in its stock phrases."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

import numpy as np

from phrasebook.drafts.grammar import ARTICLES, AUXILIARIES, BE, IS_CLOSED, PREPOSITIONS, class_of
from phrasebook.drafts.ngrams import ORDERS
from phrasebook.drafts.reference import Reference, general_english
from phrasebook.drafts.tokens import is_word

TIMES_IN_ONE_SPOT = 4  # after which another error there grows unlikely
_VOWELS = "aeiou"
_CONFUSABLE = (
    ("this", "these", "that", "those"),
    ("much", "many", "more", "most", "very"),
    ("other", "another", "others"),
    ("that", "which", "what", "whether", "if", "why", "because", "how"),
    ("it", "there", "this", "that"),
    ("as", "than", "that", "so", "such", "like"),
    ("and", "or", "to", "with", "but"),
    ("no", "not"),
    ("is", "has", "does"),
    ("are", "have", "do"),
)

Change = tuple[int, list[str]]  # how many tokens to take out, and what to put in


class Planter:
    def __init__(self, reference: Reference, seed: int) -> None:
        self.reference = reference
        self.random = random.Random(seed)
        self.well_known = max(2, reference.most_papers // 100)  # papers
        self.planted = Counter[tuple[object, ...]]()
        # A learner who lacks the right word reaches for a plain one.
        self.plain: dict[str, list[str]] = defaultdict(list)
        for word in list(general_english())[:2500]:
            if word not in IS_CLOSED and len(word) > 2 and reference.vocabulary.papers(word) > 3:
                self.plain[self._class(word)].append(word)
        self.plain["VB"][:0] = ["make", "do", "take", "give", "get", "have", "put"]
        self.plain["VBN"][:0] = ["made", "done", "did", "taken", "given", "got", "put"]
        self.plain["VBZ"][:0] = ["makes", "does", "takes", "gives", "gets", "has", "puts"]
        self.kinds: dict[Callable[[list[str], int], Change | None], float] = {
            self.wrong_preposition: 30,
            self.missing_preposition: 12,
            self.extra_preposition: 13,
            self.missing_article: 10,
            self.extra_article: 6,
            self.wrong_article: 5,
            self.wrong_number: 8,
            self.wrong_verb_form: 10,
            self.wrong_complement: 12,
            self.wrong_word_class: 5,
            self.wrong_order: 5,
            self.wrong_collocate: 7,
            self.wrong_small_word: 5,
            self.look_alike: 3,
            self.misspelling: 5,
            self.wrong_spacing: 1,
            self.missing_small_word: 6,
            self.extra_small_word: 8,
        }

    def errors(self, tokens: list[str], tries: int) -> Iterator[tuple[int, Change]]:
        """Errors that the sentence might have, each with its place."""
        weights = self._formulaicity(tokens)
        places = [at for at in range(1, len(tokens) - 2) if weights[at] and is_word(tokens[at])]
        for kind in self.random.choices(list(self.kinds), list(self.kinds.values()), k=tries):
            for at in sorted(places, key=lambda at: self.random.expovariate(weights[at]))[:6]:
                # Learners stumble over every expression, and not just over the commonest few.
                spot = (kind, *tokens[at - 1 : at + 1])
                if self.random.random() * (1 + self.planted[spot]) > TIMES_IN_ONE_SPOT:
                    continue
                if (change := kind(tokens, at)) and change[1] != tokens[at : at + change[0]]:
                    self.planted[spot] += 1
                    yield at, change
                    break

    def _formulaicity(self, tokens: list[str]) -> list[float]:
        """How stock the stockest phrase through each token is; 0 if the corpus has none."""
        words = self.reference.counts.words
        ids, weights = words.encode(tokens), np.zeros(len(tokens))
        is_content = [is_word(token) and token not in IS_CLOSED for token in tokens]
        for order in ORDERS[1:]:
            rows = words.rows(ids, order)
            papers = words.tables[order - 1].papers[rows]
            is_formula = self.reference.is_formula(ids, order)
            if order == 2:  # a word that governs the next: `suffer from`
                uses = words.tables[0].uses[words.rows(ids[:-1], 1)]
                is_formula |= (words.tables[1].uses[rows] > uses / 5) & (papers >= self.well_known)
            for at in np.flatnonzero(is_formula | (papers >= self.well_known) & (order > 2)):
                if is_formula[at] or any(is_content[at : at + order]):
                    weight = np.log(papers[at] + 2) ** 2 * order**2 * (1 + 4 * is_formula[at])
                    weights[at : at + order] = np.maximum(weights[at : at + order], weight)
        return weights.tolist()

    def _class(self, word: str) -> str:
        return class_of(word, self.reference.vocabulary)

    def _early(self, words: tuple[str, ...] | list[str], spread: float) -> str:
        return words[int(self.random.expovariate(1 / spread)) % len(words)]

    def _preposition(self) -> str:
        return self.random.choice(
            (*PREPOSITIONS[:10], *PREPOSITIONS[:6], "of", "to", "about", "than", "into")
        )

    def _is_hard_preposition(self, word: str) -> bool:
        """`of` is much the commonest, and the one that learners get wrong least."""
        return word in PREPOSITIONS and (word != "of" or self.random.random() < 0.25)

    def _form(self, word: str, classes: tuple[str, ...]) -> list[str]:
        forms = self.reference.vocabulary.forms(word)[:5]
        forms = [f for f in forms if f != word and f.isalpha() and self._class(f) in classes]
        return [self.random.choice(forms)] if forms else []

    def wrong_preposition(self, tokens: list[str], at: int) -> Change | None:
        return (1, [self._preposition()]) if self._is_hard_preposition(tokens[at]) else None

    def missing_preposition(self, tokens: list[str], at: int) -> Change | None:
        return (1, []) if self._is_hard_preposition(tokens[at]) else None

    def extra_preposition(self, tokens: list[str], at: int) -> Change | None:
        if tokens[at] in PREPOSITIONS or tokens[at - 1] in (*PREPOSITIONS, *ARTICLES):
            return None
        if self._class(tokens[at - 1]) in ("NN", "NNS", "JJ") and tokens[at] not in IS_CLOSED:
            return None
        return 0, [self.random.choice(("of", "to", "about", self._preposition()))]

    def missing_article(self, tokens: list[str], at: int) -> Change | None:
        return (1, []) if tokens[at] in ARTICLES else None

    def extra_article(self, tokens: list[str], at: int) -> Change | None:
        follows = tokens[at - 1] in (*PREPOSITIONS, ".") or self._class(tokens[at - 1])[0] == "V"
        if follows and (tokens[at] not in IS_CLOSED or tokens[at] in ("most", "our", "both")):
            article = "an" if tokens[at][0] in _VOWELS else "a"
            return 0, [self.random.choice(("the", "the", article))]
        return None

    def wrong_article(self, tokens: list[str], at: int) -> Change | None:
        return (1, [self.random.choice(ARTICLES)]) if tokens[at] in ARTICLES else None

    def wrong_number(self, tokens: list[str], at: int) -> Change | None:
        word = tokens[at]
        if self._class(word) == "NN":
            return 1, self._form(word, ("NNS", "VBZ")) or [word + "s"]
        singular = self._form(word, ("NN", "VB")) if self._class(word) == "NNS" else []
        return (1, singular) if singular else None

    def wrong_verb_form(self, tokens: list[str], at: int) -> Change | None:
        word, verbs = tokens[at], ("VB", "VBZ", "VBN", "VBG", "NN", "NNS")
        agreeing = {"is": "are", "was": "were", "has": "have", "does": "do", "be": "been"}
        agreeing |= {plural: singular for singular, plural in agreeing.items()}
        if word in agreeing:
            return 1, [agreeing[word] if self.random.random() < 0.8 else self._early(BE, 4)]
        form = self._form(word, verbs) if self._class(word)[0] == "V" else []
        # Another tense is seldom an error.
        is_finite = tokens[at - 1] not in (*BE, *AUXILIARIES, *PREPOSITIONS)
        if form and is_finite and self._class(form[0]) == "VBN":
            return None
        return (1, form) if form else None

    def wrong_complement(self, tokens: list[str], at: int) -> Change | None:
        word, following = tokens[at : at + 2]
        if word == "to" and (form := self._form(following, ("VBG",))):
            return 2, [*self.random.choice(([], ["for"], ["of"])), *form]
        if word in PREPOSITIONS and self._class(following) == "VBG":
            return (2, ["to", *form]) if (form := self._form(following, ("VB", "NN"))) else None
        if self._class(word) == "VBG" and tokens[at - 1] not in (*PREPOSITIONS, *ARTICLES):
            return (1, ["to", *form]) if (form := self._form(word, ("VB", "NN"))) else None
        if self._class(word) == "VBZ" and (form := self._form(word, ("VBN", "VB"))):
            return 1, ["is", *form]
        return None

    def wrong_word_class(self, tokens: list[str], at: int) -> Change | None:
        word, lemma = tokens[at], self.reference.vocabulary.lemma
        related = [self.reference.counts.words.tokens[n] for n in self.reference.relatives(word)]
        related = [other for other in related if lemma(other) != lemma(word)]
        return (1, [self._early(related, 1.5)]) if related and word not in IS_CLOSED else None

    def wrong_order(self, tokens: list[str], at: int) -> Change | None:
        order = self.random.choice(([1, 0], [1, 0], [1, 0], [1, 2, 0], [2, 0, 1]))
        moved = [tokens[at + offset] for offset in order]
        return (len(order), moved) if all(map(is_word, moved)) else None

    def wrong_collocate(self, tokens: list[str], at: int) -> Change | None:
        """Only where the neighbours all but dictate the word: elsewhere another one is no error."""
        words, kind = self.reference.counts.words, self._class(tokens[at])
        if self.random.random() < 0.5 and tokens[at - 1] in ("we", "to", *AUXILIARIES):
            kind = {"NN": "VB"}.get(kind, kind)
        plain = self.plain.get(kind)
        for start in range(max(0, at - 2), at + 1):
            context = words.encode(tokens[start:at] + tokens[at + 1 : start + 3])
            best = self.reference.fillers(at - start, context[None], 1)[1]
            if (
                plain
                and words.id(tokens[at]) in best
                and words.papers(tokens[start : start + 3]) > 7
            ):
                return 1, [self._early(plain, self.random.choice((4, 4, 30, 200)))]
        return None

    def wrong_small_word(self, tokens: list[str], at: int) -> Change | None:
        others = [word for group in _CONFUSABLE if tokens[at] in group for word in group]
        return (1, [self.random.choice(others)]) if others else None

    def look_alike(self, tokens: list[str], at: int) -> Change | None:
        near = self.reference.respellings(tokens[at]) if len(tokens[at]) > 3 else []
        return (1, [self.reference.counts.words.tokens[self.random.choice(near)]]) if near else None

    def misspelling(self, tokens: list[str], at: int) -> Change | None:
        word = tokens[at]
        if len(word) < 5:
            return None
        cut = self.random.randrange(1, len(word) - 1)
        start, letter, after, rest = word[:cut], word[cut], word[cut + 1], word[cut + 2 :]
        other = self.random.choice(_VOWELS if letter in _VOWELS else "lrsct")
        slips = [after, after + letter, letter * 2 + after, other + after]
        slips += [letter + self.random.choice(_VOWELS) + after]
        wrong = [start + slip + rest for slip in slips]
        # The misspellings that people really make are frequent enough to be listed.
        made = [each for each in wrong if each != word and each in general_english()]
        return 1, [self.random.choice(made or wrong)]

    def wrong_spacing(self, tokens: list[str], at: int) -> Change | None:
        word, papers = tokens[at], self.reference.vocabulary.papers
        for cut in range(2, len(word) - 2):
            if min(papers(word[:cut]), papers(word[cut:])) > papers(word) / 2:
                return 1, [word[:cut], word[cut:]]
        is_short = word in IS_CLOSED and is_word(tokens[at + 1]) and self.random.random() < 0.2
        return (2, [word + tokens[at + 1]]) if is_short else None

    def missing_small_word(self, tokens: list[str], at: int) -> Change | None:
        is_needed = tokens[at] in (*BE, "it", "there", "we", "us", "has", "have", "do", "that")
        return (
            (1, []) if is_needed and (tokens[at] != "that" or self.random.random() < 0.2) else None
        )

    def extra_small_word(self, tokens: list[str], at: int) -> Change | None:
        if self._class(tokens[at])[0] == "V" and tokens[at - 1] not in (*BE, *ARTICLES):
            return 0, [self.random.choice(("is", "are", "be", "it", "was"))]
        if self._class(tokens[at]) == "JJR":
            plain = self._form(tokens[at], ("JJ",)) if self.random.random() < 0.5 else []
            return len(plain), ["more", *plain]
        is_joint = tokens[at - 1] in (",", "as", "that") or tokens[at] in ("that", "the")
        if is_joint and self.random.random() < 0.3:
            return 0, [self.random.choice(("it", "that", "but", "so", "as", "us"))]
        return None
