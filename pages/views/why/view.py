"""What the visitor is asking about the sentence in hand, and the answers worked out so far."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache

from engine.errors import InputError
from engine.explanation.baseline import Baseline
from engine.explanation.contest import Contest, Margin, contest, margins
from engine.explanation.tableau import tableau
from engine.explanation.verdict import Explanation, weigh
from engine.models.lm import LIST_LENGTH
from engine.ordering.domain import domain_orders
from engine.realization import Realization
from engine.render.svg import is_right_to_left
from engine.ud.sentence import Sentence
from pages.state.examples import comment
from pages.state.links import Link, unpack
from pages.state.visit import current, workspace
from pages.views.why.state import Question, WhyState
from pages.widgets import results

_REMEMBERED = 4


class View:
    """A realization, with the question about it."""

    def __init__(self, result: Realization, state: WhyState, question: Question) -> None:
        self.result, self.state, self.question = result, state, question
        self.baseline, self.tree, self.ids = Baseline(result), result.sentence.tree, result.sentence.ids
        self.right_to_left = is_right_to_left(word.lemma for word in self.tree.words)
        self._index: dict[int | None, int] = {own: word for word, own in enumerate(self.ids)}
        self._weigh = lru_cache(_REMEMBERED)(weigh)
        self._contest = lru_cache(_REMEMBERED)(contest)
        self.tableau = lru_cache(2)(tableau)

    @cached_property
    def margins(self) -> list[Margin]:
        return margins(self.baseline)

    @property
    def word(self) -> int | None:
        """The word that was clicked."""
        return self._index.get(self.question.word)

    @property
    def head(self) -> int:
        if (around := self._index.get(self.question.around)) is not None:
            return around
        found = self.explanation
        if found.obstacle and found.obstacle.kind in ("hint", "rule") and found.obstacle.words:
            return self.tree.words[max(found.obstacle.words)].head or 0
        theirs = domain_orders(self.tree, found.order) if found.order else self.baseline.sequences
        differing = (head for head, sequence in enumerate(theirs) if sequence != self.baseline.sequences[head])
        return next((term.words[0] for term in found.terms if term.words), next(differing, 0))

    @property
    def focus(self) -> int | None:
        """The clicked word, if the question is where it stands under its head."""
        return self.word if self.word is not None and self.tree.words[self.word].head == self.head else None

    @property
    def explanation(self) -> Explanation:
        rival = self.question.rival
        if rival:
            return self._weigh(
                self.baseline, rival if isinstance(rival, str) else tuple(map(self._index.__getitem__, rival))
            )
        if self.question.around is not None:
            found = self._contest(self.baseline, self.head, self.focus, ())
            return self._weigh(self.baseline, found.order_with(found.challenger))
        return self._weigh(self.baseline, None)

    @property
    def rival_sequence(self) -> tuple[int, ...]:
        """The rival's order of the domain on show, if it can be derived."""
        found = self.explanation
        return domain_orders(self.tree, found.order)[self.head] if found.rival else ()

    @property
    def contest(self) -> Contest:
        found = self._contest(self.baseline, self.head, self.focus, ())
        if not (theirs := self.rival_sequence) or any(each.sequence == theirs for each in found.candidates):
            return found
        return self._contest(self.baseline, self.head, self.focus, theirs)

    def pick(self, pick: str) -> None:
        """Follow a click: on a word, or on `place:WORD`, `domain:HEAD`, `row:N`, `candidate:N` or `original`."""
        kind, _, number = pick.rpartition(":")
        if pick == "original" and self.result.sentence.reference:
            self.challenge(self.result.sentence.reference.order)
        elif not number.isdecimal():
            return
        elif kind == "candidate" and int(number) < len(self.result.candidates):
            self.challenge(self.result.candidates[int(number)].order)
        elif kind == "row" and int(number) < len((found := self.contest).candidates):
            self.question.around = self.ids[found.head]
            self.question.order = self._named(found.order_with(found.candidates[int(number)].sequence))
        elif kind == "domain" and int(number) in self.baseline.rules:
            if not self.question.rival:
                self.question.order = self._named(self.explanation.order)
            self.question.word, self.question.around = None, self.ids[int(number)]
        elif kind in ("", "place") and (word := int(number)) < len(self.tree) and self.baseline.rules:
            head = word if self.tree.dependents[word] and not kind else self.tree.words[word].head or 0
            self.question.word, self.question.around, self.question.order = self.ids[word], self.ids[head], ()

    def challenge(self, rival: Sequence[int] | str) -> None:
        """Set a rival of the visitor's own."""
        self.question.word = self.question.around = None
        if isinstance(rival, str):
            self.question.order, self.question.typed = (), rival.strip()
        else:
            self.question.order = self._named(rival)

    def _named(self, order: Sequence[int]) -> tuple[int, ...]:
        return tuple(self.ids[word] for word in order)

    def follow(self, link: Link, suggested: str) -> None:
        """Take the question from a link, as far as it fits this sentence, or else ask about a word's ID."""
        question = self.question
        question.word, question.around, question.order = None, None, ()
        with suppress(InputError):
            question.typed = unpack(link.text("typed") or "")[0]
        word, around = (self._index.get(link.get(name, int, None)) for name in ("word", "around"))
        named = (link.text("rival") or "").split("-")
        if word is None and around is None and named == [""] and suggested and not question.typed:
            self.pick(f"place:{self._index[int(suggested)]}")
        if word is not None:
            self.pick(str(word))
        if around in self.baseline.rules:
            question.around = self.ids[around or 0]
        if sorted(named) == sorted(map(str, self.ids)):
            question.order = tuple(map(int, named))


def view_of(sentence: Sentence, state: WhyState) -> View:
    """The answers last as long as the result does."""
    chosen = workspace()
    result = results.realization(sentence, replace(chosen.settings, all_derivations=False), LIST_LENGTH)
    key = chosen.sentence_key
    link, state.followed = state.followed or (None if key in state.questions else Link({})), None
    state.questions = {name: each for name, each in state.questions.items() if name == key or each != Question()}
    question = state.questions.setdefault(key, Question())
    view = current().remember("why", (id(result), id(question)), lambda: View(result, state, question))
    if link:
        view.follow(link, comment(sentence, "word") if chosen.example else "")
    return view
