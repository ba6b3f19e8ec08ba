"""What the visitor is asking about the sentence in hand, and the answers worked out so far."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import streamlit as st

from engine.explanation.contest import Contest, Margin, contest, margins
from engine.explanation.inquiry import Inquiry
from engine.explanation.tableau import tableau
from engine.explanation.verdict import Explanation, weigh
from engine.models.lm import LIST_LENGTH
from engine.ordering.treebank import domain_orders
from engine.realization import Realization
from engine.render.svg import is_right_to_left
from engine.ud.sentence import Sentence
from pages.state import handover, links, visit
from pages.state.examples import comment
from pages.widgets import results
from pages.widgets.tabs import turn_to

TABS = "why_tabs"
_REMEMBERED = 4


@dataclass
class Question:
    """Words are held by their IDs in the input, so a question outlasts a change of model or settings."""

    about: Sentence
    """The sentence, as the input has it."""
    word: int | None = None
    around: int | None = None
    """The head of the domain on show; without it, the domain that matters most against the rival."""
    rival: tuple[int, ...] | str = ()
    """An order, or typed words; without either, the closest loser."""


class View:
    """A realization, with the question about it."""

    def __init__(self, result: Realization, question: Question) -> None:
        self.result, self.question = result, question
        self.inquiry, self.tree, self.ids = Inquiry(result), result.sentence.tree, result.sentence.ids
        self.right_to_left = is_right_to_left(word.lemma for word in self.tree.words)
        self._index: dict[int | None, int] = {own: word for word, own in enumerate(self.ids)}
        self._weigh = lru_cache(_REMEMBERED)(weigh)
        self._contest = lru_cache(_REMEMBERED)(contest)
        self.tableau = lru_cache(2)(tableau)

    @cached_property
    def margins(self) -> list[Margin]:
        return margins(self.inquiry)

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
        theirs = domain_orders(self.tree, found.order) if found.order else self.inquiry.sequences
        differing = (head for head, sequence in enumerate(theirs) if sequence != self.inquiry.sequences[head])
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
                self.inquiry, rival if isinstance(rival, str) else tuple(map(self._index.__getitem__, rival))
            )
        if self.question.around is not None:
            found = self._contest(self.inquiry, self.head, self.focus, ())
            return self._weigh(self.inquiry, found.order_with(found.challenger))
        return self._weigh(self.inquiry, None)

    @property
    def rival_sequence(self) -> tuple[int, ...]:
        """The rival's order of the domain on show, if it can be derived."""
        found = self.explanation
        return domain_orders(self.tree, found.order)[self.head] if found.rival else ()

    @property
    def contest(self) -> Contest:
        found = self._contest(self.inquiry, self.head, self.focus, ())
        if not (theirs := self.rival_sequence) or any(each.sequence == theirs for each in found.entrants):
            return found
        return self._contest(self.inquiry, self.head, self.focus, theirs)

    def pick(self, pick: str) -> None:
        """Follow a click: on a word, or on `place:WORD`, `domain:HEAD`, `row:N`, `candidate:N` or `original`."""
        kind, _, number = pick.rpartition(":")
        if pick == "original" and self.result.sentence.reference:
            self.challenge(self.result.sentence.reference.order)
        elif not number.isdecimal():
            return
        elif kind == "candidate" and int(number) < len(self.result.candidates):
            self.challenge(self.result.candidates[int(number)].order)
        elif kind == "row" and int(number) < len((found := self.contest).entrants):
            self.question.around = self.ids[found.head]
            self.question.rival = self._named(found.order_with(found.entrants[int(number)].sequence))
        elif kind == "domain" and int(number) in self.inquiry.rules:
            self.question.rival = self.question.rival or self._named(self.explanation.order)
            self.question.word, self.question.around = None, self.ids[int(number)]
        elif kind in ("", "place") and (word := int(number)) < len(self.tree) and self.inquiry.rules:
            head = word if self.tree.dependents[word] and not kind else self.tree.words[word].head or 0
            self.question.word, self.question.around, self.question.rival = self.ids[word], self.ids[head], ()

    def challenge(self, rival: Sequence[int] | str) -> None:
        """Set a rival of the visitor's own."""
        self.question.word = self.question.around = None
        self.question.rival = rival.strip() if isinstance(rival, str) else self._named(rival)

    def _named(self, order: Sequence[int]) -> tuple[int, ...]:
        return tuple(self.ids[word] for word in order)

    def follow_link(self, suggested: str) -> None:
        """Take the question from the visitor's link, as far as it fits this sentence, or else ask about a word's ID."""
        word, around = (self._index.get(links.take_number(name)) for name in ("word", "around"))
        named = (links.take("rival") or "").split("-")
        if word is None and around is None and named == [""] and suggested:
            self.pick(f"place:{self._index[int(suggested)]}")
        if word is not None:
            self.pick(str(word))
        if around in self.inquiry.rules:
            self.question.around = self.ids[around or 0]
        if sorted(named) == sorted(map(str, self.ids)):
            self.question.rival = tuple(map(int, named))

    def write_link(self) -> None:
        """A visitor's own input is in no link, so neither is a question about it."""
        question = self.question if visit.current().example else Question(self.question.about)
        rival = "-".join(map(str, self._named(self.explanation.order))) if question.rival else ""
        links.write(word=question.word, around=question.around, rival=rival or None)


def to_explanation() -> None:
    """Open the first tab."""
    turn_to(TABS, "why")


def view_of(sentence: Sentence) -> View:
    """The question lasts as long as the sentence does, and the answers as long as the result."""
    state = visit.current()
    result = results.realization(sentence, replace(state.settings, all_derivations=False), LIST_LENGTH)
    given = state.input.current if state.input else None
    about = given if isinstance(given, Sentence) else sentence
    view: View | None = st.session_state.get("why_view")
    is_new = view is None or view.question.about != about
    if view is None or is_new or view.result is not result:
        question = view.question if view and not is_new else Question(about)
        view = st.session_state["why_view"] = View(result, question)
        if is_new:
            view.follow_link(comment(sentence, "word") if state.example else "")
    if handed := handover.take_rival():
        view.challenge(handed)
        to_explanation()
    view.write_link()
    return view
