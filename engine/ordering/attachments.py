"""The ways in which rules that each attach some of a head's dependents can attach all of them, one after another."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import heappop, heappush

from engine.ordering.hints import inversions, outranked
from engine.ordering.rule import OrderingRule
from engine.ud.tree import MAX_WORDS, Tree

TIE_STEPS = MAX_WORDS**2
"""A step costs this much for each unit of weight and 1 for each inversion, so inversions only decide ties."""

Steps = dict[int, list[tuple[OrderingRule, int, int]]]
"""For each set of dependents, as bits, the steps that lead to it: a rule, the set before it, and a cost."""


def attachments(tree: Tree, head: int, rules: Sequence[OrderingRule], chained: bool, viterbi: bool) -> Steps:
    """The sets that can be reached, smaller ones first. If `chained`, dependents are attached in one fixed sequence.

    With `viterbi`, only the cheapest ways to the whole set are kept. All ways to one set attach the same phrases, so
    the costs of this head's rules decide between them.
    """
    inside_out = sorted(tree.dependents[head], key=lambda word: abs(tree.words[word].hint or 0))
    bits = {head: 0} | {word: 1 << place for place, word in enumerate(inside_out)}
    beyond = {word: sum(map(bits.__getitem__, outer)) for word, outer in outranked(tree, head).items()}
    by_set = defaultdict(list)
    for rule in rules:
        cost = -rule.fixed * TIE_STEPS + (inversions(tree, rule.sequence) if beyond else 0)
        outer = [beyond[word] for word in rule.sequence if word in beyond] if beyond else ()
        by_set[sum(map(bits.__getitem__, rule.sequence))].append((rule, cost, outer))

    steps: Steps = {}
    least, agenda = {0: 0}, [0]
    while agenda:
        attached = heappop(agenda)
        for new in by_set.keys() & {attached + 1} if chained else [each for each in by_set if not each & attached]:
            if (larger := attached | new) not in steps:
                steps[larger] = []
                heappush(agenda, larger)
            for rule, cost, outer in by_set[new]:
                for misplaced in outer:
                    cost += (misplaced & attached).bit_count()
                total = least[attached] + cost if viterbi else 0
                if total < least.setdefault(larger, total):
                    steps[larger], least[larger] = [], total
                if total == least[larger]:
                    steps[larger].append((rule, attached, cost))
    return {each: steps[each] for each in sorted(_leading_to(max(steps), steps) if viterbi and steps else steps)}


def _leading_to(goal: int, steps: Steps) -> set[int]:
    found, waiting = set[int](), [goal]
    while waiting:
        if (attached := waiting.pop()) and attached not in found:
            found.add(attached)
            waiting += [before for _, before, _ in steps[attached]]
    return found
