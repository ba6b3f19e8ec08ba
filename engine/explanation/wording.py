"""Terms put into plain words."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from math import exp, log

from engine.explanation.terms import LANGUAGE_MODEL, OddsTerm, cases_of, fold, total
from engine.ordering.model import Evidence

_HUGE = 16.0
"""Log odds past which the odds are written as a power of ten."""
_COUNTS_NAMED = 4
_WORTH_NAMING = 0.2
"""A second term is named if it has this share of the first one's weight."""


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
    return f"{evidence.count:,} of " * (evidence.against is not None) + f"{cases:,} case{'s' * (cases != 1)}"


def because(terms: Sequence[OddsTerm], order: str) -> str:
    """What decided between two derivations."""
    grammar = [term for term in terms if term.ground != LANGUAGE_MODEL]
    alone, together = total(grammar), total(terms)
    if not together:
        why = "What speaks for each balances" if any(term.value for term in terms) else "The model sees no difference"
        return f"{why}, so hints, and then relations and lemmas, settle which is listed first."
    if len(grammar) < len(terms) and alone <= 0 < together:
        verdict = f"prefers the rival by {odds(-alone)}" if alone else "sees a tie"
        return f"The grammar alone {verdict}, and the language model {'overrules it' if alone else 'decides'}."
    sentences = [_chief_reason(grammar, order)] if alone > 0 else []
    if lm := together - alone:
        side = "best order" if lm > 0 else "rival"
        sentences.append(f"The language model prefers the {side}{' too' * (lm * alone > 0)}.")
    return " ".join(sentences)


def _chief_reason(terms: Sequence[OddsTerm], order: str) -> str:
    """The largest term of the weightiest choice and, for constraints, the next one."""
    choices = defaultdict(list)
    for term in terms:
        choices[term.words].append(term)
    own = max(choices.values(), key=total)
    chief = max(own, key=lambda term: term.value)
    lead = chief.choice[0].upper() + chief.choice[1:]
    if order == "irtg":
        return f"{lead} because {_rules_compared(own)}."
    if not chief.examples:
        return f"{lead} because of {chief.ground}."
    first = chief.examples[0].evidence
    if order == "ngram":
        won, lost = chief.examples
        if first.count <= lost.evidence.count:
            return f"{lead} chiefly because the {chief.ground} favour “{won.instance}” over “{lost.instance}”."
        return (
            f"{lead} chiefly because of the {chief.ground}: the treebank has {counted(first)} like "
            f"“{won.instance}”, and {lost.evidence.count:,} like the rival's “{lost.instance}”."
        )
    text = f"{lead} chiefly because of {chief.ground}: in the treebank, {_attested(first)}."
    second = next((term for term in own if term is not chief), None)
    if second and abs(second.value) >= _WORTH_NAMING * chief.value:
        link = "Next comes" if second.value > 0 else "Against it is"
        text += f" {link} {second.ground}: {_attested(second.examples[0].evidence)}."
    return text


def _attested(evidence: Evidence) -> str:
    """A weight measures what the other constraints leave unexplained, so it may go against the bare majority."""
    text, rare = f"{evidence.label} in ", 2 * evidence.count < cases_of(evidence)
    if rare == (evidence.weight > 0):
        return f"{text}{counted(evidence)}, {'more' if rare else 'less'} often than the other constraints predict"
    return f"{text}{'only ' * (rare and evidence.count > 0)}{counted(evidence)}"


def _rules_compared(terms: Sequence[OddsTerm]) -> str:
    """The counts of the rules that only the winner uses in one domain, against those that only the rival does."""
    cited = [citation for term in terms for citation in term.citations]
    won, lost = ([each.evidence.count for each in cited if each.in_best == side] for side in (True, False))
    if len(won) >= len(lost):
        rules = "rules are" if len(won) > 1 else "rule is"
        return f"its {rules} commoner ({_seen(won)}) than the rival's ({_seen(lost)})"
    winners = f"one specific rule ({_seen(won)}) beats" if len(won) == 1 else f"{len(won)} rules ({_seen(won)}) beat"
    return (
        f"{winners} {len(lost)} more general ones ({_seen(lost)}). Each further rule multiplies the weight by a small "
        "fraction: the Elsewhere effect"
    )


def _seen(counts: Sequence[int]) -> str:
    """
    >>> _seen([0]), _seen([1]), _seen([1100, 2, 3])
    ('never seen', 'seen once', 'seen 1,100, 3 and 2 times')
    """
    *first, last = [f"{count:,}" for count in sorted(counts, reverse=True)]
    if len(first) >= _COUNTS_NAMED:
        return f"seen from {last} to {first[0]} times"
    if first:
        return f"seen {', '.join(first)} and {last} times"
    return {"0": "never seen", "1": "seen once"}.get(last, f"seen {last} times")


def listing(terms: Sequence[OddsTerm]) -> list[str]:
    """The largest terms under their choices, each with its evidence; then the rest, and the sum."""
    shown, rest = fold(terms)
    lines = []
    for choice, group in groupby(shown, key=lambda term: term.choice):
        lines += [choice] if choice else []
        for term in group:
            lines.append(
                f"{term.value:+8.2f}  {term.ground}{' (added)' if term.added else ' (thin evidence)' * term.thin}"
            )
            lines += [f"{'':12}{each.evidence.label} [{counted(each.evidence)}]" for each in term.examples]
    if rest:
        lines.append(f"{total(rest):+8.2f}  {len(rest):,} smaller term{'s' * (len(rest) > 1)}")
    return [*lines, f"{total(terms):+8.2f}  log odds"]
