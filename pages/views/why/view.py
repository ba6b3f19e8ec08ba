"""What the visitor is asking about the sentence in hand, and the answers worked out so far."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from engine.errors import InputError
from engine.explanation.baseline import Baseline
from engine.explanation.contest import Contest, Margin, contest, margins
from engine.explanation.hosts import HostTableau, host_tableau
from engine.explanation.orders import compare
from engine.explanation.other_hosts import order_with_host
from engine.explanation.rival import Rank
from engine.explanation.tableau import tableau
from engine.explanation.terms import chief_term
from engine.explanation.verdict import Explanation, weigh
from engine.explanation.wording import odds
from engine.models.lm import LIST_LENGTH
from engine.models.text import ParsedSentence
from engine.ordering.domain import domain_orders
from engine.realization import Realization
from engine.render.svg import is_right_to_left
from engine.ud.projectivity import hosts
from engine.ud.sentence import Sentence
from pages.state.examples import comment
from pages.state.links import Link, unpack
from pages.state.visit import current, workspace
from pages.views.why.state import Question, WhyState
from pages.widgets import results
from pages.widgets.sentences import marked

_REMEMBERED = 4
_CONTEXT = 3


class Verdict(NamedTuple):
    """Two orders weighed, with who wins in a sentence and what to call each. The first is the one that wins."""

    explanation: Explanation
    outcome: str
    sides: tuple[str, str]


class View:
    """A realization, with the question about it."""

    def __init__(self, result: Realization, state: WhyState, question: Question) -> None:
        self.result, self.state, self.question = result, state, question
        self.baseline, self.tree, self.ids = Baseline(result), result.sentence.tree, result.sentence.ids
        self.right_to_left = is_right_to_left(word.lemma for word in self.tree.words)
        self._index: dict[int | None, int] = {own: word for word, own in enumerate(self.ids)}
        self._weigh = lru_cache(_REMEMBERED)(weigh)
        self._contest = lru_cache(_REMEMBERED)(contest)
        self._compare = lru_cache(2)(partial(compare, result))
        self._hosts, self._moved = lru_cache(2)(host_tableau), lru_cache(2)(order_with_host)
        self.tableau = lru_cache(2)(tableau)
        self.is_new = True
        """Whether the page has yet to start reading ahead."""

    @cached_property
    def margins(self) -> list[Margin]:
        return margins(self.baseline)

    @property
    def word(self) -> int | None:
        """The word that was clicked."""
        return self._index.get(self.question.word)

    @cached_property
    def own_order(self) -> tuple[int, ...]:
        """The order that the input has, if it has one and that is not the best."""
        reference = self.result.sentence.reference
        if not reference or self._weigh(self.baseline, reference.order).same:
            return ()
        return reference.order

    @cached_property
    def listed_rivals(self) -> dict[str, tuple[tuple[int, ...], list[object]]]:
        """The original and the lower derivations, by their picks. Each has its order, and its cells in a table."""
        best = self.result.best.surface.tokens
        rows: dict[str, tuple[tuple[int, ...], list[object]]] = {}
        if original := self.result.sentence.reference:
            rows["original"] = original.order, [self.own_name, marked(original.tokens, best, _CONTEXT)]
        for place, each in enumerate(self.result.candidates[1:], 1):
            rows[f"candidate:{place}"] = each.order, [Rank(each.rank), marked(each.surface.tokens, best, _CONTEXT)]
        return rows

    @property
    def is_typed(self) -> bool:
        return isinstance(self.result.sentence, ParsedSentence)

    @property
    def own_name(self) -> str:
        return "Yours" if self.is_typed else "Original"

    @property
    def head(self) -> int:
        """Of the domain on show."""
        baseline = self.baseline
        if (around := self._index.get(self.question.around)) in baseline.rules:
            return around or 0
        found = self.explanation
        terms = [chief_term(found.terms), *found.terms] if found.terms else []
        heads = [term.words[0] for term in terms if term.words]
        if found.obstacle and found.obstacle.kind in ("hint", "rule") and found.obstacle.words:
            heads.append(baseline.hosts[max(found.obstacle.words)] or 0)
        if found.order:
            theirs = domain_orders(self.tree, found.order)
            heads += [head for head, ours in enumerate(baseline.sequences) if ours != theirs[head]]
        return next((head for head in heads if head in baseline.rules), 0)

    @property
    def focus(self) -> int | None:
        """The clicked word, if the question is where it stands in the domain on show."""
        return self.word if self.word is not None and (self.baseline.hosts[self.word] or 0) == self.head else None

    @property
    def host_tableau(self) -> HostTableau | None:
        """That of the clicked word if it is lifted, or else of a word to which the rival gives another host."""
        words = [self.word] if self.word is not None and self._is_lifted(self.word) else []
        if (found := self.explanation).rival:
            theirs = hosts(self.tree, found.order)
            words += [word for word, host in enumerate(self.baseline.hosts) if host != theirs[word]]
        return self._hosts(self.baseline, words[0]) if words else None

    def _is_lifted(self, word: int) -> bool:
        return self.baseline.hosts[word] != self.tree.words[word].head

    @property
    def explanation(self) -> Explanation:
        """The best order against the rival."""
        return self._weigh(self.baseline, self._rival)

    @property
    def _rival(self) -> tuple[int, ...] | str | None:
        """The visitor's; or another place for the clicked word; or the input's own order; or else the runner-up."""
        if rival := self.question.rival:
            return rival if isinstance(rival, str) else tuple(map(self._index.__getitem__, rival))
        if self._index.get(self.question.around) not in self.baseline.rules:
            return self.own_order or None
        word = self.focus
        is_lifted = word is not None and self._is_lifted(word)
        if word and is_lifted and (order := self._moved(self.baseline, word, self.tree.words[word].head or 0)):
            return order
        found = self._contest(self.baseline, self.head, word, ())
        return found.order_with(found.challenger)

    @property
    def verdict(self) -> Verdict:
        """A typed rival meets the visitor's own order, if she typed that too or the rival is the best order."""
        found, own = self.explanation, self.own_order
        both_typed = self.is_typed and bool(self.question.typed) and self.question.rival == self.question.typed
        if own and found.rival and found.order != own and (found.same or both_typed):
            sides = "your sentence" if self.is_typed else "the original", "the rival"
            pair = self._compare(own, found.order)
            if (pair.log_odds or 0) < 0:
                pair, sides = self._compare(found.order, own), (sides[1], sides[0])
            if pair.log_odds:
                return Verdict(pair, f"{sides[0].capitalize()} beats {sides[1]} by {odds(pair.log_odds)}.", sides)
            if pair.tie:
                return Verdict(pair, pair.outcome, sides)
        return Verdict(found, found.outcome, ("the best order", "the rival"))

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
        """Follow a click: on a word, or on `original`, or `inside:`, `domain:`, `host:`, `row:` or `candidate:` N."""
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
        elif kind == "host" and (table := self.host_tableau) and int(number) in table.hosts:
            if order := self._moved(self.baseline, table.word, int(number)):
                self.question.order = self._named(order)
            else:
                current().notify("The word cannot stand with that host: the hints forbid it, or no arcs would cross.")
        elif kind in ("", "inside") and (word := int(number)) < len(self.tree) and self.baseline.rules:
            head = word if kind and word in self.baseline.rules else self.baseline.hosts[word] or 0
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
            self.pick(str(self._index[int(suggested)]))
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
