"""A realized sentence as the figures need it: as a line of words, and as a tree of rules."""

from engine.realization import Candidate, Realization
from engine.render import numbers
from engine.render.branching import Node, tree_diagram
from engine.render.linearization import Linearization
from engine.render.svg import PAGE_WIDTH, is_right_to_left


def linearization_of(result: Realization, candidate: Candidate, tagged: bool = False) -> Linearization:
    """A candidate's words with their glosses, and their tags if asked.

    A transliteration spells the original's form, so it is left out where the candidate has another.
    """
    sentence = result.sentence
    forms = [form.text for form in candidate.surface.forms]
    original = dict(zip(sentence.reference.order, sentence.reference.forms, strict=False)) if sentence.reference else {}
    changed = {
        word
        for word, form in zip(candidate.order, forms, strict=True)
        if original.get(word, form).casefold() != form.casefold()
    }
    translits = ["" if word in changed else text for word, text in enumerate(sentence.translits)]
    tags = result.grammar.tags if tagged else ()
    return Linearization(sentence.tree, candidate.order, forms, sentence.glosses, translits, tags=tags)


def derivation_tree(result: Realization, candidate: Candidate) -> Node:
    """Each rule with its weight, above the parts that it joins, which stand in the order that it gives them."""
    forms = {word: form.text for word, form in zip(candidate.order, candidate.surface.forms, strict=True)}
    steps = [candidate.derivation]
    for step in steps:
        steps.extend(step.children)
    nodes: dict[int, Node] = {}
    for step in reversed(steps):
        rule, tag = step.rule, result.grammar.tags[step.rule.head]
        if step.children:
            note = f"{tag} · {numbers.weight(rule.log_weight, 3)}"
            children = tuple(nodes[id(child)] for child in step.children)
            nodes[id(step)] = Node(rule.name, note, children, "added" if rule.added else "head", pick=str(rule.head))
        else:
            nodes[id(step)] = Node(forms[rule.head], tag, is_word=True, pick=str(rule.head))
    return nodes[id(candidate.derivation)]


def derivation_figure(
    result: Realization, candidate: Candidate, head: int | None = None, signature: str = "", width: float = PAGE_WIDTH
) -> str:
    """The derivation tree as SVG, in its script's direction, with the rules of one head boxed."""
    return tree_diagram(
        derivation_tree(result, candidate),
        right_to_left=is_right_to_left(form.text for form in candidate.surface.forms),
        signature=signature,
        selected=None if head is None else str(head),
        may_turn=True,
        widest=width,
    )
