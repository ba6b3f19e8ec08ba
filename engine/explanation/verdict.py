"""The best order against one rival: the odds, the terms that make them up, and both in plain words."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from engine.errors import OrdinoError
from engine.explanation import rival as rivals
from engine.explanation import wording
from engine.explanation.baseline import Baseline
from engine.explanation.differences import terms_against
from engine.explanation.matching import read_order
from engine.explanation.rival import Obstacle, Rank
from engine.explanation.terms import OddsTerm
from engine.irtg.forest import SCALE
from engine.morphology.surface import Surface
from engine.realization import Candidate, Realization, lifts_json, realize
from engine.ud.projectivity import lifts

Versus = str | Candidate | Sequence[int] | None
_YIELDED_NAMED = 4


@dataclass(frozen=True)
class Explanation:
    """Why the best order beats a rival, or why the rival is not in the running."""

    baseline: Baseline = field(repr=False)
    order: tuple[int, ...] = ()
    """The rival's words from first to last; empty if there is none, or the typed words are not the tree's."""
    rival: Candidate | None = field(default=None, repr=False)
    """None if it cannot be derived."""
    terms: tuple[OddsTerm, ...] = field(default=(), repr=False)
    """Only what differs, largest first. The values sum to `log_odds`."""
    obstacle: Obstacle | None = None
    yielded: tuple[int, ...] = ()
    """The words whose derived hints were set aside for both orders."""
    ranked: bool = True
    """Whether the two are weighed as the search weighed its candidates, so that the rival has a rank among those."""

    @property
    def best(self) -> Candidate:
        return self.baseline.result.best

    @property
    def log_odds(self) -> float | None:
        """The best order's log weight less the rival's; None if the rival cannot be derived."""
        return (self.best.fixed - self.rival.fixed) / SCALE if self.rival else None

    @property
    def reason(self) -> str | None:
        """Why the rival cannot be derived; None if it can."""
        return str(self.obstacle) if self.obstacle else None

    @property
    def same(self) -> bool:
        """Whether the rival is the best derivation itself."""
        return self.rival is not None and self.rival.rules == self.best.rules

    @property
    def tie(self) -> bool:
        return self.log_odds == 0 and not self.same

    @cached_property
    def rank(self) -> Rank | None:
        return rivals.rank(self.baseline, self.rival) if self.rival and self.ranked else None

    @cached_property
    def surface(self) -> Surface | None:
        """The rival spelt out, even if it cannot be derived."""
        if self.rival:
            return self.rival.surface
        return rivals.surface_of(self.baseline, self.order) if self.order else None

    @property
    def outcome(self) -> str:
        """Who wins and by what odds, in one sentence."""
        if self.obstacle:
            lead = {"words": "These are not the tree's words", "alone": "There is no rival"}
            return f"{lead.get(self.obstacle.kind, 'The rival cannot be derived')}: {self.obstacle}."
        if self.same:
            return "That is the best order itself."
        if not (log_odds := self.log_odds):
            return "It is a tie: the two have exactly the same weight."
        if not self.ranked:
            return f"The {'best order' if log_odds > 0 else 'rival'} wins by {wording.odds(abs(log_odds))}."
        if log_odds < 0:
            return f"The rival is better by {wording.odds(-log_odds)}, but the search did not reach it."
        return f"The best order wins by {wording.odds(log_odds)}; the rival ranks {self.rank}."

    @property
    def because(self) -> str:
        """What decided it, in a sentence or two; empty if there was nothing to decide."""
        if not self.rival or self.same:
            return ""
        sentences = [wording.because(self.terms, self.baseline.explainer)]
        if self.yielded:
            words = " and ".join(dict.fromkeys(map(self.baseline.quote, self.yielded[:_YIELDED_NAMED])))
            sentences.append(f"Both were weighed without the hints that the input's own order gave to {words}.")
        return " ".join(filter(None, sentences))

    @property
    def summary(self) -> str:
        """The outcome and its cause."""
        return f"{self.outcome} {self.because}".rstrip()

    def __str__(self) -> str:
        """What `ordino explain` prints."""
        lines = [f"best:  {self.best.text}", *([f"rival: {self.surface.text}"] if self.surface else [])]
        return "\n".join([*lines, "", self.summary, *(["", *wording.listing(self.terms)] if self.terms else [])])

    def to_json(self) -> dict[str, Any]:
        """What `ordino explain --format json` prints. Words are named by their IDs in the input."""
        result = self.baseline.result
        ids = result.sentence.ids

        def side(surface: Surface, order: Sequence[int], derived: Candidate | None) -> dict[str, Any]:
            log_weight = derived.log_weight if derived else None
            found = {"text": surface.text, "order": [ids[word] for word in order], "log_weight": log_weight}
            return found | {"lifts": lifts_json(lifts(self.baseline.tree, order), ids)}

        return {
            "sent_id": result.sentence.sent_id,
            "best": side(self.best.surface, self.best.order, self.best),
            "rival": side(self.surface, self.order, self.rival) if self.surface else None,
            "log_odds": self.log_odds,
            "tie": self.tie,
            "rank": self.rank.place if self.rank else None,
            "rank_is_exact": self.rank.exact if self.rank else None,
            "summary": self.summary,
            "terms": [term_json(term, ids) for term in self.terms],
            "reason": self.reason,
            "in_training_data": result.model.trained_on(self.baseline.tree),
            "signature": result.signature,
        }


def explain(realization: Realization, versus: Versus = None) -> Explanation:
    """Weigh the best order against a rival: typed words, a `Candidate`, an order like a candidate's, or the runner-up.

    >>> from engine import Tree, Word, realize
    >>> result = realize(Tree([Word("sleep", "VERB"), Word("John", "PROPN", deprel="nsubj", head=0)]))
    >>> found = explain(result, "sleep john")
    >>> found.log_odds > 0, found.log_odds == sum(term.value for term in found.terms)
    (True, True)
    >>> explain(result, "Mary sleep").reason
    '“mary” is not in the tree, and “John” is missing'
    """
    if not isinstance(realization, Realization):
        raise OrdinoError(f"pass a Realization, as in explain(realize(sentence)), not {type(realization).__name__}")
    return weigh(Baseline(realization), versus)


def weigh(baseline: Baseline, versus: Versus = None) -> Explanation:
    """Like `explain`, for one of several questions about a realization."""
    try:
        given = _runner_up(baseline.result) if versus is None else versus
        if isinstance(given, str):
            given = read_order(baseline, given)
    except Obstacle as obstacle:
        return Explanation(baseline, obstacle=obstacle)
    # Only the realization's own candidates are sure to have been weighed by the same model.
    if isinstance(given, Candidate) and (versus is None or given in baseline.result.candidates):
        return Explanation(baseline, given.order, given, terms_against(baseline, given))
    order = given.order if isinstance(given, Candidate) else tuple(given)
    found = weigh_order(baseline, order)
    if found.obstacle and (yielding := rivals.yielding_hints(baseline, [order])):
        with suppress(Obstacle):
            freer = rivals.baseline_for(rivals.without_hints_on(baseline.result, yielding), baseline.result.best.order)
            return replace(weigh_order(freer, order), yielded=yielding, ranked=False)
    return found


def weigh_order(baseline: Baseline, order: Sequence[int]) -> Explanation:
    """Weigh the baseline against an order, with all its hints."""
    try:
        rival = rivals.derive(baseline.result, order, baseline.known)
    except Obstacle as obstacle:
        return Explanation(baseline, tuple(order), obstacle=obstacle)
    return Explanation(baseline, rival.order, rival, terms_against(baseline, rival))


def _runner_up(result: Realization) -> Candidate:
    if len(result.candidates) < 2:
        result = realize(result.completion.typed, result.model, replace(result.settings, backend="builtin"), k=2)
    if len(result.candidates) < 2:
        raise Obstacle("the grammar gives these words no other order", "alone")
    return result.candidates[1]


def term_json(term: OddsTerm, ids: Sequence[int]) -> dict[str, Any]:
    """A term as JSON. Words are named by their IDs in the input."""
    examples = [
        {
            "label": each.evidence.label,
            "value": each.value,
            "in_best": each.in_best,
            "count": each.evidence.count,
            "against": each.evidence.against,
            "base_rate": each.base_rate,
        }
        for each in term.examples
    ]
    return {
        "label": term.label,
        "factor": str(term.factor),
        "value": term.value,
        "words": [ids[word] for word in term.words],
        "thin": term.thin,
        "added": term.added,
        "examples": examples,
    }
