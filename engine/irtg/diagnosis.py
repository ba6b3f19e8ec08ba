"""Why an input has no parse."""

from collections.abc import Iterable, Mapping

from engine.irtg.chart import Constituent
from engine.irtg.grammar import Grammar
from engine.irtg.matching import Matcher
from engine.irtg.tokens import excerpt, listed

_SHOWN = 4


def _some(things: Iterable[str], joiner: str = "or") -> str:
    distinct = list(dict.fromkeys(things))
    if len(distinct) > _SHOWN:
        distinct[_SHOWN:] = [f"{len(distinct) - _SHOWN} more"]
    return listed(distinct, joiner)


def _largest_parts(matcher: Matcher) -> list[Constituent]:
    """The biggest items that lie in no bigger one, each in the state that was built last."""
    by_cover = {matcher.decomposition.cover(item.parts[0]): item for item in matcher.items}
    kept: list[int] = []
    for cover in sorted(by_cover, key=lambda cover: (-cover.bit_count(), cover)):
        if cover and all(cover & ~larger for larger in kept):
            kept.append(cover)
        if len(kept) == _SHOWN:
            break
    return [by_cover[cover] for cover in kept]


def _explain(grammar: Grammar, name: str, matcher: Matcher) -> str:
    decomposition, terms = matcher.decomposition, grammar.interpretations[name].terms
    if matcher.wholes:
        states = _some(item.state for item in matcher.wholes)
        starts = _some(sorted(grammar.starts))
        return f"The whole input is built as {states}, but a derivation must end in {starts}, marked with “!”."
    symbols = {symbol for rule in matcher.usable for symbol in terms[rule.label].symbols()}
    if uncovered := decomposition.uncovered(symbols):
        return f"No rule covers {_some(uncovered)}."
    if not decomposition.atoms:
        return "The input is empty, and no rule derives that."
    parts = [
        f"{item.state} “{excerpt(decomposition.describe(item.parts[0]), 120)}”" for item in _largest_parts(matcher)
    ]
    if not parts:
        return "No rule could be applied to any part of the input."
    if len(parts) == 1:
        return f"The largest part built is {parts[0]}, and no rule adds the rest to it."
    return f"No rule puts the parts together. The largest built are {_some(parts, 'and')}."


def no_such_value(name: str, found: Iterable[str]) -> str:
    """The reason for an input that is matched by evaluating, given the values that derivations do have."""
    return (
        f"No derivation has this value in [{name}]. They have {_some(f'“{excerpt(text)}”' for text in sorted(found))}."
    )


def diagnose(grammar: Grammar, matchers: Mapping[str, Matcher]) -> str:
    """The reason, given the matcher of each input."""
    if not grammar.starts:
        return "The grammar has no start state. Mark one with “!”, as in S! -> …"
    if not matchers:
        return f"No derivation of {_some(sorted(grammar.starts))} ever finishes."
    failed = {name: matcher for name, matcher in matchers.items() if not matcher.chart.goals}
    if not failed:
        together = f"none of them gives {_some(matchers, 'and')} together"
        return f"Each input has derivations of its own, but {together}. Leave one out to see what the grammar makes it."
    reasons = {name: _explain(grammar, name, matcher) for name, matcher in failed.items()}
    return " ".join(f"[{name}] {reason}" if len(matchers) > 1 else reason for name, reason in reasons.items())
