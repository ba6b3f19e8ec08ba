"""Write a grammar in alto's `.irtg` format. Reading the text back gives an equal grammar."""

from collections.abc import Iterable

from engine.irtg.algebras.sets import write_model
from engine.irtg.grammar import Grammar, Rule, write_weight
from engine.irtg.term import bracket, spell


def write_rule(grammar: Grammar, rule: Rule, digits: int | None = None, with_weight: bool = True) -> str:
    """The first line of a rule: `S! -> label(A,B) [0.5]`."""

    def state(name: str) -> str:
        return spell(name) + ("!" if name in grammar.starts else "")

    weight = "" if rule.weight == 1 or not with_weight else f" [{write_weight(rule.weight, digits)}]"
    return f"{state(rule.state)} -> {bracket(spell(rule.label), [state(child) for child in rule.children])}{weight}"


def write_grammar(grammar: Grammar, comments: Iterable[str] = ()) -> str:
    lines = [f"// {line}" for comment in comments for line in comment.splitlines()]
    for name, interpretation in grammar.interpretations.items():
        lines.append(f"interpretation {spell(name)}: {interpretation.algebra.class_name}")
    if grammar.model:
        lines.append(f"// model: {write_model(grammar.model)}")
    for rule in grammar.rules:
        lines += ["", write_rule(grammar, rule)]
        for name, interpretation in grammar.interpretations.items():
            if rule.label in interpretation.terms:
                lines.append(f"[{spell(name)}] {interpretation.terms[rule.label]}")
    return "\n".join(lines) + "\n"
