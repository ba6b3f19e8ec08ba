"""Terms put into plain words."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from math import exp, log

from engine.explanation.explainer import Explainer
from engine.explanation.terms import (
    LANGUAGE_MODEL,
    Citation,
    OddsTerm,
    cases_of,
    chief_term,
    factors,
    fold,
    share_met,
    total,
)
from engine.ordering.model import Evidence

_HUGE = 16.0
"""Log odds past which the odds are written as a power of ten."""


def odds(log_odds: float) -> str:
    """
    >>> odds(0.001), odds(1), odds(10), odds(100)
    ('1.001 to 1', '2.7 to 1', '22,000 to 1', 'about 10^43 to 1')
    """
    if log_odds > _HUGE:
        return f"about 10^{log_odds / log(10):.0f} to 1"
    times = float(f"{exp(log_odds):.2g}")
    return f"{exp(log_odds):.3f} to 1" if times == 1 else f"{times:,.{int(times < 10)}f} to 1"


def counted(evidence: Evidence) -> str:
    """An entry's count: out of all its cases, where the model counts counterexamples."""
    cases = cases_of(evidence)
    text = f"{cases:,} {'case' if cases == 1 else 'cases'}"
    return text if evidence.against is None else f"{evidence.count:,} of {text}"


def percent(share: float) -> str:
    """A share that is near none or all gets a decimal.

    >>> percent(0.153), percent(0.004), percent(0), percent(0.998)
    ('15%', '0.4%', '0%', '99.8%')
    """
    return f"{share:.1%}" if 0 < min(share, 1 - share) < 0.01 else f"{share:.0%}"


def beside_base_rate(citation: Citation) -> str:
    """A count's share and the share to compare it with, as in “15% here, 1% in general”; empty if there is none."""
    if citation.base_rate is None or not cases_of(citation.evidence):
        return ""
    return f"{percent(share_met(citation.evidence))} here, {percent(citation.base_rate)} in general"


def attested(citation: Citation) -> str:
    """A constraint with its count."""
    text, shares = f"{citation.evidence.label} in {counted(citation.evidence)}", beside_base_rate(citation)
    return f"{text} ({shares})" if shares else text


def because(terms: Sequence[OddsTerm], explainer: Explainer) -> str:
    """What decided between two derivations."""
    grammar = [term for term in terms if term.ground != LANGUAGE_MODEL]
    alone, together = total(grammar), total(terms)
    if not together:
        why = "What speaks for each balances" if any(term.value for term in terms) else "The model sees no difference"
        return f"{why}, so hints, and then relations and lemmas, settle which is listed first."
    if len(grammar) < len(terms) and alone <= 0 < together:
        verdict = f"prefers the rival by {odds(-alone)}" if alone else "sees a tie"
        return f"The grammar alone {verdict}, and the language model {'overrules it' if alone else 'decides'}."
    sentences = _chief_reason(grammar, explainer) if alone > 0 else []
    if lm := together - alone:
        side = "best order" if lm > 0 else "rival"
        sentences.append(f"The language model prefers the {side}{' too' if lm * alone > 0 else ''}.")
    return " ".join(sentences)


def _chief_reason(terms: Sequence[OddsTerm], explainer: Explainer) -> list[str]:
    """The chief term in a sentence or two, and what the model cannot tell apart in that choice."""
    choices = defaultdict(list)
    for term in terms:
        choices[term.words].append(term)
    # A count of rules speaks only beside those of the other order, so there the weightiest choice is told as a whole.
    chief = chief_term(max(choices.values(), key=total) if explainer.counts_rules else terms)
    own = choices[chief.words]
    told = next((term.sentence for term in own if term.value > 0 and term.sentence), "")
    text = told or f"{chief.choice[0].upper()}{chief.choice[1:]} {explainer.reason(chief, own)}"
    return [text, *(term.caveat for term in own[:2] if term.caveat)]


def listing(terms: Sequence[OddsTerm]) -> list[str]:
    """The largest terms under their choices, each with its evidence; then the rest, and the sum."""
    shown, rest = fold(terms)
    lines = []
    for choice, group in groupby(shown, key=lambda term: term.choice):
        lines += [choice] if choice else []
        for term in group:
            mark = " (added)" if term.added else " (thin evidence)" if term.thin else ""
            lines.append(f"{term.value:+8.2f}  {term.ground}{mark}")
            for each in term.examples:
                counts = "; ".join(filter(None, (counted(each.evidence), beside_base_rate(each))))
                lines.append(f"{'':12}{each.evidence.label} [{counts}]")
    if rest:
        lines.append(f"{total(rest):+8.2f}  {len(rest):,} smaller {'terms' if len(rest) > 1 else 'term'}")
    lines.append(f"{total(terms):+8.2f}  log odds")
    if len(totals := factors(terms)) > 1:
        lines += ["", "By factor: " + ", ".join(f"{each.factor} {each.value:+.2f}" for each in totals)]
    return lines
