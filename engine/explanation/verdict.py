"""The best order against one rival: the odds, the terms that make them up, and both in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from engine.errors import OrdinoError
from engine.explanation import rival as rivals
from engine.explanation import wording
from engine.explanation.baseline import WIDEST, Baseline, Rules, rules_by_head
from engine.explanation.grams import gram_terms
from engine.explanation.grounds import constraint_terms
from engine.explanation.matching import read_order
from engine.explanation.moves import whole_choice
from engine.explanation.rival import Obstacle, Rank
from engine.explanation.rules import rule_terms
from engine.explanation.terms import LANGUAGE_MODEL, OddsTerm
from engine.irtg.forest import SCALE
from engine.morphology.surface import Surface
from engine.realization import Candidate, Realization, realize

Versus = str | Candidate | Sequence[int] | None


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
        return rivals.rank(self.baseline, self.rival) if self.rival else None

    @cached_property
    def surface(self) -> Surface | None:
        """The rival spelt out, even if it cannot be derived."""
        if self.rival:
            return self.rival.surface
        return rivals.spell_out(self.baseline, self.order) if self.order else None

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
        if log_odds < 0:
            return f"The rival is better by {wording.odds(-log_odds)}, but the search did not reach it."
        return f"The best order wins by {wording.odds(log_odds)}; the rival ranks {self.rank}."

    @property
    def because(self) -> str:
        """What decided it, in a sentence or two; empty if there was nothing to decide."""
        if not self.rival or self.same:
            return ""
        return wording.because(self.terms, self.baseline.result.settings.order)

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
            return {"text": surface.text, "order": [ids[word] for word in order], "log_weight": log_weight}

        return {
            "sent_id": result.sentence.sent_id,
            "best": side(self.best.surface, self.best.order, self.best),
            "rival": side(self.surface, self.order, self.rival) if self.surface else None,
            "log_odds": self.log_odds,
            "tie": self.tie,
            "rank": self.rank.place if self.rank else None,
            "rank_is_exact": self.rank.exact if self.rank else None,
            "summary": self.summary,
            "terms": [_term_json(term, ids) for term in self.terms],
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
    return weigh(Baseline(realization), versus)


def weigh(baseline: Baseline, versus: Versus = None) -> Explanation:
    """Like `explain`, for one of several questions about a realization."""
    order: tuple[int, ...] = ()
    try:
        given = _runner_up(baseline.result) if versus is None else versus
        if isinstance(given, str):
            given = read_order(baseline, given)
        order = given.order if isinstance(given, Candidate) else tuple(given)
        if len(order) != len(baseline.tree) or set(order) != set(range(len(order))):
            raise OrdinoError(f"an order must list each of the words 0 to {len(baseline.tree) - 1} once")
        # Only the realization's own candidates are sure to have been weighed by the same model.
        is_own = isinstance(given, Candidate) and (versus is None or given in baseline.result.candidates)
        rival = given if isinstance(given, Candidate) and is_own else rivals.derive(baseline, order)
    except Obstacle as obstacle:
        return Explanation(baseline, order, obstacle=obstacle)
    terms = [term for pair in _differing(baseline, rival) for term in _domain_terms(baseline, *pair)]
    if rival.lm is not None:
        fixed = round((baseline.result.best.lm or 0) * SCALE) - round(rival.lm * SCALE)
        terms.append(OddsTerm(LANGUAGE_MODEL, fixed / SCALE))
    kept = sorted(
        (term for term in terms if term.value or term.added or term.ground == LANGUAGE_MODEL),
        key=lambda term: -abs(term.value),
    )
    return Explanation(baseline, rival.order, rival, tuple(kept))


def _runner_up(result: Realization) -> Candidate:
    if len(result.candidates) < 2:
        result = realize(result.sentence, result.model, replace(result.settings, backend="builtin"), k=2)
    if len(result.candidates) < 2:
        raise Obstacle("the grammar gives these words no other order", "alone")
    return result.candidates[1]


def _differing(baseline: Baseline, rival: Candidate) -> list[tuple[Rules, Rules]]:
    """The best derivation's rules and the rival's, for each domain that they build differently."""
    theirs = rules_by_head(rival)
    return [(ours, theirs[head]) for head, ours in baseline.rules.items() if ours != theirs[head]]


def _domain_terms(baseline: Baseline, best: Rules, rival: Rules) -> list[OddsTerm]:
    order, ours, theirs = baseline.result.settings.order, best[0], rival[0]
    if order == "irtg":
        return rule_terms(baseline, best, rival)
    if order == "ngram":
        return gram_terms(baseline, ours, theirs)
    if len(ours.sequence) <= WIDEST:
        return constraint_terms(baseline, ours.sequence, theirs.sequence)
    ground = f"all the constraints on the {len(ours.sequence) - 1:,} dependents"
    return [
        OddsTerm(ground, (ours.fixed - theirs.fixed) / SCALE, *whole_choice(baseline, ours.sequence, theirs.sequence))
    ]


def _term_json(term: OddsTerm, ids: Sequence[int]) -> dict[str, Any]:
    examples = [
        {"label": cited.label, "value": value, "in_best": in_best, "count": cited.count, "against": cited.against}
        for cited, value, in_best, _ in term.examples
    ]
    marks = {"thin": term.thin, "added": term.added}
    words = [ids[word] for word in term.words]
    return {"label": term.label, "value": term.value, "words": words, **marks, "examples": examples}
