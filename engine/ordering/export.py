"""A sentence grammar as an IRTG with a `string` and a `ud` interpretation, which alto can read.

States, terminal rules and node labels carry their word's number in canonical order, so that equal words stay apart:

    VBG_5 -> rule_615-5(VBG_5,PRP_6) [0.00004938]
    [string] *(?1,?2)
    [ud] f_d(merge(merge(?1,"(r<root> :obj (d<d>))"),r_d(?2)))

Where a word is lifted, the states between its head and its host name it after a slash, as in `VERB_5/PRON_7`, and their
graphs keep a source open for it. Where a comma could be stranded, a state may say how its phrase begins or ends, as in
`NOUN_3/last-comma`.

The characters that alto cannot spell are written as in a URL, and `urllib.parse.unquote` brings them back.

>>> [escape_word(word) for word in ("New York", "?1", "50%", "%20", "don't")]
['New%20York', '%3F1', '50%', '%2520', "don't"]
"""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from engine.irtg import grammar as irtg
from engine.irtg.algebras.graph import GraphAlgebra
from engine.irtg.algebras.string import CONCATENATE, STAR, StringAlgebra
from engine.irtg.forest import SCALE
from engine.irtg.sgraph import SGraph, write_graph, write_label
from engine.irtg.term import Term
from engine.irtg.writer import write_grammar
from engine.ordering.grammar import ANY_ENDS, Ends, SentenceGrammar, SlashedRule
from engine.ordering.lifts.slashes import WHOLE, Slash
from engine.ordering.rule import OrderingRule
from engine.ud.tree import Tree

START = "start"
_DIGITS = 14
"""Enough to give back a rule's fixed-point weight exactly, so that ties stay ties."""
_NEVER_SPELT = r"[\s\x00-\x1f\x7f-\x9f]|%(?=[0-9A-Fa-f]{2})"


def _escape(text: str, also: str) -> str:
    return re.sub(f"{_NEVER_SPELT}|{also}", lambda match: "".join(f"%{byte:02X}" for byte in match[0].encode()), text)


def escape_word(word: str) -> str:
    """A word as the `string` interpretation yields it."""
    variable, star = r"^\?(?=\d+$)", r"^_(?=_\*__$)"
    return _escape(word, f'{variable}|{star}|"' if "'" in word else f"{variable}|{star}")


def _name(text: str, word: int) -> str:
    """A state, label or node of one word. It may come to stand inside two pairs of quotes."""
    escaped = _escape(text, r"""["\\<>]""")
    return (escaped if write_label(escaped) == escaped else escaped.replace("'", "%27")) + f"_{word + 1}"


def _relation(deprel: str) -> str:
    return _escape(deprel, r"""["'()<>]|-(?=of$)""")


def ud_graph(tree: Tree) -> str:
    """The tree as an input for the `ud` interpretation."""
    labels = tuple(_name(word.lemma, number) for number, word in enumerate(tree.words))
    arcs = ((word.head, word.deprel, number) for number, word in enumerate(tree.words))
    edges = tuple((head, _relation(deprel), number) for head, deprel, number in arcs if head is not None)
    return write_graph(SGraph(labels, edges, {"root": 0}))


def _string_term(variables: Sequence[Term]) -> Term:
    if len(variables) == 1:
        return variables[0]
    middle = (len(variables) + 1) // 2
    return Term(CONCATENATE, (_string_term(variables[:middle]), _string_term(variables[middle:])))


def _source(word: int) -> str:
    return f"g{word + 1}"


def _merge(first: Term, second: Term) -> Term:
    return Term("merge", (first, second))


def _ud_term(tree: Tree, slashed: SlashedRule, variables: Mapping[int, Term], liftable: Collection[int]) -> Term:
    """Attach one edge at a time: a constant with all of a head's edges would match in very many ways.

    The head of a gap makes the edge, and leaves a source on its end. But if that head may be lifted itself, it keeps
    the source, and the host makes the edge, so that a phrase with a stranded word is still a connected graph.
    """
    head, words = slashed.rule.head, tree.words

    def open_node(word: int) -> int:
        return words[word].head or 0 if words[word].head in liftable else word

    def edge(start: str, word: int, end: str) -> Term:
        return Term(f"(r<{start}> :{_relation(words[word].deprel)} (d<{end}>))")

    members = sorted(variables)[1:]
    lifted = [word for word in members if words[word].head != head]
    gaps = [word for word in tree.dependents[head] if word in slashed.slash and open_node(word) == word]
    named = set(map(open_node, slashed.slash.union(lifted, *slashed.below))).union(lifted) - {head}
    term = variables[head]
    for word in sorted([*members, *gaps]):
        source = _source(word) if word in named else "d"
        if word not in lifted:
            term = _merge(term, edge("root", word, source))
        elif open_node(word) != word:
            term = _merge(term, edge(_source(open_node(word)), word, source))
        if word in variables:
            term = _merge(term, Term(f"r_{source}", (variables[word],)))
        if word not in named:
            term = Term("f_d", (term,))
    for word in sorted(named - set(map(open_node, slashed.slash))):
        term = Term(f"f_{_source(word)}", (term,))
    return term


def decimal_weight(fixed: int) -> Decimal:
    """A fixed-point log weight as a number, however small."""
    context = irtg.ARITHMETIC.copy()
    context.prec = _DIGITS
    return context.exp(irtg.ARITHMETIC.divide(fixed, SCALE))


@dataclass(frozen=True)
class Export:
    grammar: irtg.Grammar
    sources: Mapping[str, OrderingRule]
    """The rule of the sentence grammar behind each label but the start."""


def export(sentence_grammar: SentenceGrammar) -> Export:
    """The rules of the best derivation are written first, which is how `ordino parse` breaks ties."""
    tree = sentence_grammar.tree
    states = [_name(tag, word) for word, tag in enumerate(sentence_grammar.tags)]
    # A chained head takes its dependents in a fixed sequence, and has a state for each stage before the last.
    stages: dict[int, int] = {}
    for head in sentence_grammar.chained:
        inside_out = sorted(tree.dependents[head], key=lambda word: abs(tree.words[word].hint or 0))
        stages |= {word: stage for stage, word in enumerate(inside_out)}

    crossed = {each.rule.head for each in sentence_grammar.slashed}
    liftable = {lift.word for lift in sentence_grammar.lifts}

    def state(head: int, stage: int, slash: Slash = WHOLE, ends: Ends = ANY_ENDS) -> str:
        if slash or any(ends):
            marks = (f"{side}-{kind}" for side, kind in ends._asdict().items() if kind)
            return "/".join([*(states[word] for word in (head, *sorted(slash))), *marks])
        if head in crossed and not stage:
            return f"{states[head]}/0"
        is_partial = head in sentence_grammar.chained and stage < len(tree.dependents[head])
        return f"{states[head]}/{stage}" if is_partial else states[head]

    rules = [irtg.Rule("S", START, (states[0],))]
    strings, graphs = {START: Term("?1")}, {START: Term("?1")}
    sources: dict[str, OrderingRule] = {}
    uses: Counter[str] = Counter()
    best = {rule: place for place, rule in enumerate(next(sentence_grammar.derivations(distinct=False)).rules())}
    written = sentence_grammar.with_slashes()
    for slashed in sorted(written, key=lambda each: best.get(each.rule, len(tree) + len(best))):
        rule, below = slashed.rule, {word: (slash, ends) for word, slash, ends in slashed.parts()}
        label = f"{rule.name}-{rule.head + 1}"
        uses[label] += 1
        label += f"-{uses[label]}" if uses[label] > 1 else ""
        stage = stages[rule.dependents[0]] if rule.head in sentence_grammar.chained else 0
        children = (state(rule.head, stage), *(state(word, len(tree), *below[word]) for word in rule.dependents))
        parent = state(rule.head, stage + 1, slashed.slash, slashed.ends)
        rules.append(irtg.Rule(parent, label, children, decimal_weight(rule.fixed)))
        variables = {word: Term(f"?{number}") for number, word in enumerate((rule.head, *rule.dependents), 1)}
        strings[label] = _string_term([variables[word] for word in rule.sequence])
        graphs[label], sources[label] = _ud_term(tree, slashed, variables, liftable), rule
    for number, word in enumerate(tree.words):
        label = _name(word.lemma, number)
        rules.append(irtg.Rule(state(number, 0), label))
        strings[label] = Term(STAR if word.lemma == CONCATENATE else escape_word(word.lemma))
        graphs[label], sources[label] = Term(f"(n<root> / {write_label(label)})"), OrderingRule(number, (number,))
    interpretations = {
        "string": irtg.Interpretation(StringAlgebra(), strings),
        "ud": irtg.Interpretation(GraphAlgebra(), graphs),
    }
    return Export(irtg.Grammar(interpretations, tuple(rules), frozenset({"S"})), sources)


def irtg_text(sentence_grammar: SentenceGrammar, signature: str = "") -> str:
    """The `.irtg` file. Its first line is `// ud: GRAPH`, the input to parse."""
    comments = [f"ud: {ud_graph(sentence_grammar.tree)}", signature]
    if sentence_grammar.hosting and (possible := sentence_grammar.possible_lifts):
        kept = ", ".join(f"word {lift.word + 1} to word {lift.host + 1}" for lift in sentence_grammar.lifts) or "none"
        comments.append(
            f"Lifts with rules: {kept}. The rest of the {possible:,} possible lifts are unlikely, and left out."
        )
    return write_grammar(export(sentence_grammar).grammar, comments)
