"""The best order against one rival: the odds, the terms that make them up, and both in plain words."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import exp, log
from typing import Any

from engine.errors import OrdinoError
from engine.explanation import rival as rivals
from engine.explanation.decisions import constraint_terms
from engine.explanation.inquiry import WIDEST, Inquiry, Rules, rules_by_head
from engine.explanation.matching import read_order
from engine.explanation.rival import Obstacle, Rank
from engine.explanation.rules import elsewhere, rule_terms
from engine.explanation.terms import Citation, Term, fold
from engine.irtg.forest import SCALE
from engine.morphology.surface import Surface
from engine.realization import Candidate, Realization, realize

LANGUAGE_MODEL = "the language model"

Versus = str | Candidate | Sequence[int] | None

_GROUNDS_WRITTEN = 3
_HUGE = 16.0
"""Log odds past which the odds are written as a power of ten."""


@dataclass(frozen=True)
class Explanation:
    """Why the best order beats a rival, or why the rival is not in the running."""

    inquiry: Inquiry = field(repr=False)
    order: tuple[int, ...] = ()
    """The rival's words from first to last; empty if there is none, or the typed words are not the tree's."""
    rival: Candidate | None = field(default=None, repr=False)
    """None if it cannot be derived."""
    terms: tuple[Term, ...] = field(default=(), repr=False)
    """Only what differs, largest first. The values sum to `log_odds`."""
    obstacle: Obstacle | None = None

    @property
    def best(self) -> Candidate:
        return self.inquiry.result.best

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
        return rivals.rank(self.inquiry, self.rival) if self.rival else None

    @cached_property
    def surface(self) -> Surface | None:
        """The rival spelt out, even if it cannot be derived."""
        if self.rival:
            return self.rival.surface
        return rivals.spell_out(self.inquiry, self.order) if self.order else None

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
            return f"The rival is better by {_odds(-log_odds)}, but the search did not reach it."
        return f"The best order wins by {_odds(log_odds)}; the rival ranks {self.rank}."

    @property
    def because(self) -> str:
        """What decided it, in a sentence or two; empty if there was nothing to decide."""
        if not self.rival or self.same:
            return ""
        if self.tie:
            why = "What speaks for each balances" if self.terms else "The model sees no difference between them"
            return f"{why}, so hints, and then relations and lemmas, settle which is listed first."
        grammar = [term for term in self.terms if term.label != LANGUAGE_MODEL]
        sentences = [self._elsewhere() or _chief_reason(grammar, self.inquiry.result.settings.order)]
        if lm := next((term.value for term in self.terms if term.label == LANGUAGE_MODEL), None):
            alone = sum(term.value for term in grammar)
            if alone < 0 < lm:
                return f"The grammar alone prefers the rival by {_odds(-alone)}, and the language model overrules it."
            sentences.append(f"The language model prefers the {'best order' if lm > 0 else 'rival'}.")
        return " ".join(filter(None, sentences))

    def _elsewhere(self) -> str | None:
        if not self.rival or self.inquiry.result.settings.order != "irtg":
            return None
        notes = (elsewhere(self.inquiry, *pair) for pair in _differing(self.inquiry, self.rival))
        return next(filter(None, notes), None)

    @property
    def summary(self) -> str:
        return f"{self.outcome} {self.because}".rstrip()

    def __str__(self) -> str:
        """What `ordino explain` prints."""
        lines = [f"best:  {self.best.text}", *([f"rival: {self.surface.text}"] if self.surface else [])]
        lines += ["", self.summary, *[""] * bool(self.terms)]
        shown, rest = fold(self.terms)
        for term in [*shown, rest] if rest else shown:
            marks = " (added rule)" if term.added else " (thin evidence)" * term.thin
            lines.append(f"{term.value:+7.2f}  {term.label}{marks}")
            for ground in term.grounds[:_GROUNDS_WRITTEN]:
                cited = "; ".join(f"{each.evidence.label} [{_counted(each)}]" for each in ground.examples)
                lines.append(f"{ground.value:+15.2f}  {ground.label}: {cited}")
        if self.terms:
            lines.append(f"{self.log_odds:+7.2f}  log odds")
        return "\n".join(lines)

    def to_json(self) -> dict[str, Any]:
        """What `ordino explain --format json` prints. Words are named by their IDs in the input."""
        result = self.inquiry.result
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
            "in_training_data": result.model.trained_on(self.inquiry.tree),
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
    return weigh(Inquiry(realization), versus)


def weigh(inquiry: Inquiry, versus: Versus = None) -> Explanation:
    """Like `explain`, for one of several questions about a realization."""
    order: tuple[int, ...] = ()
    try:
        given = _runner_up(inquiry.result) if versus is None else versus
        if isinstance(given, str):
            given = read_order(inquiry, given)
        order = given.order if isinstance(given, Candidate) else tuple(given)
        if len(order) != len(inquiry.tree) or set(order) != set(range(len(order))):
            raise OrdinoError(f"an order must list each of the words 0 to {len(inquiry.tree) - 1} once")
        # Only the realization's own candidates are sure to have been weighed by the same model.
        is_own = isinstance(given, Candidate) and (versus is None or given in inquiry.result.candidates)
        rival = given if isinstance(given, Candidate) and is_own else rivals.derive(inquiry, order)
    except Obstacle as obstacle:
        return Explanation(inquiry, order, obstacle=obstacle)
    terms = [term for pair in _differing(inquiry, rival) for term in _domain_terms(inquiry, *pair)]
    if rival.lm is not None:
        fixed = round((inquiry.result.best.lm or 0) * SCALE) - round(rival.lm * SCALE)
        terms.append(Term(LANGUAGE_MODEL, fixed / SCALE))
    kept = sorted((term for term in terms if term.value or term.added), key=lambda term: -abs(term.value))
    return Explanation(inquiry, rival.order, rival, tuple(kept))


def _runner_up(result: Realization) -> Candidate:
    if len(result.candidates) < 2:
        result = realize(result.sentence, result.model, replace(result.settings, backend="builtin"), k=2)
    if len(result.candidates) < 2:
        raise Obstacle("the grammar gives these words no other order", "alone")
    return result.candidates[1]


def _differing(inquiry: Inquiry, rival: Candidate) -> list[tuple[Rules, Rules]]:
    """The best derivation's rules and the rival's, for each domain that they build differently."""
    theirs = rules_by_head(rival)
    return [(ours, theirs[head]) for head, ours in inquiry.rules.items() if ours != theirs[head]]


def _domain_terms(inquiry: Inquiry, best: Rules, rival: Rules) -> list[Term]:
    order, head = inquiry.result.settings.order, best[0].head
    if order == "irtg":
        return rule_terms(inquiry, best, rival)
    if (width := len(inquiry.tree.dependents[head])) >= WIDEST:
        label = f"the order of the {width:,} dependents of {inquiry.quote(head)}"
        return [Term(label, (best[0].fixed - rival[0].fixed) / SCALE, (head,))]
    if order == "ngram":
        from engine.explanation.grams import gram_terms  # it loads numba, which `irtg` does without

        return gram_terms(inquiry, best, rival)
    return constraint_terms(inquiry, best, rival)


def _chief_reason(terms: Sequence[Term], order: str) -> str:
    backing = [term for term in terms if term.value > 0]
    if not backing:
        return ""
    chief = max(backing, key=lambda term: (term.reorders, term.value))
    ground = next((ground for ground in chief.grounds if ground.value > 0), None)
    if ground is None:
        return f"What weighs most: {chief.label}."
    first, last = ground.examples[0], ground.examples[-1]
    if order == "irtg":
        other = next((term for term in terms if term.value <= 0 and term.citations), None)
        theirs = f", and {other.label} has {_times(other.citations[0])}" if other else ""
        return f"It rests on commoner rules: in the treebank, {chief.label} has {_times(first)}{theirs}."
    if order == "ngram":
        return (
            f"Chiefly, {chief.label}. Among the n-grams over {ground.label}, the treebank has {_times(first)} "
            f"of that, and {_times(last)} of the rival's."
        )
    only = "only " * (first.evidence.weight < 0 < first.evidence.count)
    return (
        f"Chiefly, {chief.label}, and what weighs most there is {ground.label}: in the treebank, "
        f"{first.evidence.label} in {only}{first.evidence.count:,} of {first.cases:,} cases."
    )


def _times(citation: Citation) -> str:
    return f"{citation.cases:,} case{'s' * (citation.cases != 1)}"


def _counted(citation: Citation) -> str:
    evidence = citation.evidence
    return _times(citation) if evidence.against is None else f"{evidence.count:,} of {_times(citation)}"


def _odds(log_odds: float) -> str:
    """
    >>> _odds(0.001), _odds(1), _odds(10), _odds(100)
    ('1.001 to 1', '2.7 to 1', '22,000 to 1', 'about 10^43 to 1')
    """
    if log_odds > _HUGE:
        return f"about 10^{log_odds / log(10):.0f} to 1"
    times = float(f"{exp(log_odds):.2g}")
    return f"{exp(log_odds):.3f} to 1" if times == 1 else f"{times:,.{int(times < 10)}f} to 1"


def _term_json(term: Term, ids: Sequence[int]) -> dict[str, Any]:
    grounds = [
        {
            "label": ground.label,
            "value": ground.value,
            "examples": [
                {"label": cited.label, "value": value, "count": cited.count, "against": cited.against}
                for cited, value in ground.examples
            ],
        }
        for ground in term.grounds
    ]
    words = [ids[word] for word in term.words]
    marks = {"thin": term.thin, "added": term.added}
    return {"label": term.label, "value": term.value, "words": words, **marks, "grounds": grounds}
