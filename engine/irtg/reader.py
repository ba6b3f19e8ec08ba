"""Read alto's `.irtg` format. Unlike alto, the reader drops nothing silently and checks every graph constant.

>>> read_grammar('''interpretation string: de.up.ling.irtg.algebra.StringAlgebra
... S! -> hello [string] *(hello, world))''')
Traceback (most recent call last):
engine.errors.InputError: line 2, column 37: this “)” closes no bracket. Delete it.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from difflib import get_close_matches
from functools import cached_property
from itertools import accumulate
from typing import Any

from engine import files
from engine.errors import InputError
from engine.irtg.algebras import ALGEBRAS
from engine.irtg.algebras.base import Algebra
from engine.irtg.algebras.sets import SetAlgebra, Tuples, read_model
from engine.irtg.grammar import Grammar, Interpretation, Rule, write_weight
from engine.irtg.limits import MAX_GRAMMAR_BYTES
from engine.irtg.notices import Places, find_notices
from engine.irtg.term import BARE_NAME, KEYWORDS, Term
from engine.irtg.tokens import SPACE, Place, Token, Tokens, excerpt, stray_character

_QUOTED = "|".join(
    rf"{mark}(?:[^{mark}\n]++|\n(?![^\n{mark}]*\s->|\s*\[[\w-]+\]))*+{mark}(?!\w|(?<=\s.)[(\[])" for mark in "'\""
)
"""A name in quotes. It was left open if it runs into another rule or term, or up to a quote that opens a name."""
_TOKEN = re.compile(
    rf"""(?P<skip>{SPACE}|//[^\n]*|/\*.*?\*/)
    |(?P<mark>->|[!°(),:\[\]]|(?:{"|".join(KEYWORDS)})(?![a-zA-Z0-9_<>*$@+/.-]))
    |(?P<name>{BARE_NAME})|(?P<quoted>{_QUOTED})
    |(?P<variable>\?[a-zA-Z0-9_-]*)|(?P<number>-?[0-9.][0-9.eE-]*)""",
    re.VERBOSE | re.DOTALL,
)
_WEIGHT = re.compile(r"-?([0-9]+\.?[0-9]*|\.[0-9]+)([eE]-?[0-9]{1,6})?")
_MODEL = re.compile(r'\{\s*"')
_FEATURE_CLASSES = {f"de.up.ling.irtg.maxent.{name}Feature" for name in ("ChildOf", "RuleName")}
_NO_MODEL = 'sets need a model, or every predicate is empty. Write it in a comment: // model: {"owl": ["o1", "o2"]}'
_BEGINNING = f"a grammar is plain text, and begins with a line such as “interpretation string: {next(iter(ALGEBRAS))}”"


def _stray_character(text: str, position: int) -> str:
    if text.startswith("/*", position):
        return "this comment is never closed. Add */."
    if text[position] == "#":
        return 'a comment begins with //, and the word # is written "#".'
    if not text[:position].strip():
        return _BEGINNING
    if arrow := re.match(r"[-‐–—−=]+>|[→⟶⇒=]", text[position:]):
        return f'the arrow of a rule is written ->, and the word {arrow[0]} as "{arrow[0]}".'
    if text[position] == "/" and text[position - 1 : position].isdigit():
        return "a weight cannot be a fraction. Write it as a decimal, such as 0.5."
    return stray_character(text, position)


class _Reader:
    def __init__(self, text: str) -> None:
        if len(text) > MAX_GRAMMAR_BYTES:
            raise InputError(f"the grammar is larger than the limit of {MAX_GRAMMAR_BYTES >> 20} MB")
        self.text = "\n".join(text.splitlines())
        self.tokens = Tokens(self.text, _TOKEN, _stray_character)
        self.algebras: dict[str, Algebra[Any]] = {}
        self.terms: dict[str, dict[str, Term]] = {}
        self.arities: dict[str | None, dict[str, int]] = {None: {}}
        """The number of arguments of each symbol, by interpretation; under None, of each label."""
        self.rules: dict[tuple[str, str, tuple[str, ...]], Rule] = {}
        self.starts: set[str] = set()
        self.notices: list[InputError] = []
        self.places: Places = {}
        self.weight_places: dict[Rule, tuple[Place, Place]] = {}
        """Where each rule's weight begins and ends; for a rule without one, twice the place where it would stand."""

    @cached_property
    def model(self) -> Mapping[str, Tuples]:
        """What the first JSON object in a comment says. alto takes it as an option, apart from the grammar."""
        for token in _TOKEN.finditer(self.text):
            if token.lastgroup == "skip" and (start := _MODEL.search(token[0])):
                try:
                    return read_model(token[0][start.start() :])
                except InputError as error:
                    place = InputError.at("", self.text, token.start() + start.start())
                    raise Token("model", "", place.line or 1, place.column or 1).error_inside(error) from None
        return {}

    def read_name(self, wanted: str) -> Token:
        found = self.tokens.next
        if found.kind in ("number", *KEYWORDS):
            raise found.error(f"expected {wanted}, but found {found}. As a name, it needs quotes.")
        return self.tokens.expect(wanted, "name", "quoted")

    def read_interpretation(self) -> None:
        name = self.read_name("the name of the interpretation")
        self.tokens.expect("“:” and the class of an algebra", ":")
        kind = self.read_name("the class of an algebra")
        if kind.name not in ALGEBRAS:
            short = {known.rpartition(".")[2]: known for known in ALGEBRAS}
            close = get_close_matches(kind.name.rpartition(".")[2], short, n=1, cutoff=0.85)
            repair = f"Write {short[close[0]]}." if close else f"Ordino has {', '.join(ALGEBRAS)}."
            raise kind.error(f"there is no algebra {excerpt(kind.name)} here. {repair}")
        algebra = ALGEBRAS[kind.name]
        if isinstance(algebra, SetAlgebra):
            algebra = SetAlgebra(self.model)
            if not self.model:
                self.notices.append(kind.error(_NO_MODEL))
        if self.algebras.setdefault(name.name, algebra) != algebra:
            raise name.error(f"the interpretation {name} is declared twice. Rename one.")
        self.terms[name.name], self.arities[name.name] = {}, dict(algebra.arities)

    def read_feature(self) -> None:
        name = self.read_name("the name of the feature")
        self.tokens.expect("“:” and the class of a feature", ":")
        kind = self.read_name("the class of a feature")
        if kind.name not in _FEATURE_CLASSES or self.tokens.next.kind == ":":
            raise kind.error(f"there is no feature class {excerpt(kind.name)} here. Delete the line.")
        self.read_children()
        self.notices.append(name.error(f"the feature {name} has no effect: only rule weights count"))

    def read_state(self, wanted: str) -> str:
        state = self.read_name(wanted).name
        if self.tokens.accept("!", "°"):
            self.starts.add(state)
        return state

    def open_bracket(self) -> Token | None:
        before = self.tokens.last
        opening = self.tokens.accept("(")
        if opening and self.tokens.next.kind == ")":
            raise opening.error(f"the brackets after {before} are empty. Delete them.")
        return opening

    def read_children(self) -> tuple[str, ...]:
        children = []
        if opening := self.open_bracket():
            children.append(self.read_state("a state"))
            while self.tokens.accept(","):
                children.append(self.read_state("a state"))
            self.tokens.close(opening, ", or a comma between states")
        return tuple(children)

    def fix_arity(self, interpretation: str | None, symbol: Token, arity: int) -> None:
        known = self.arities[interpretation].setdefault(symbol.name, arity)
        if known != arity:
            noun = "children" if interpretation is None else "arguments"
            message = f"the number of {noun} of {symbol} is {arity} here and {known} elsewhere. Use another name."
            raise symbol.error(message)

    def read_term(self, interpretation: str, children: int, places: list[Place], level: int = 1) -> Term:
        """Read a term, and add the places of its symbols, bottom-up."""
        self.tokens.check_nesting(level)
        symbol = self.tokens.accept("variable") or self.read_name("a term")
        if re.fullmatch(r"\?[0-9]+", symbol.name):
            if len(symbol.name) > 9 or not 1 <= int(symbol.name[1:]) <= children:
                has = {0: "no children", 1: "one child, ?1"}.get(children, f"the children ?1 to ?{children}")
                raise symbol.error(f"the term uses {excerpt(symbol.name)}, but the rule has {has}")
            places.append(symbol.start)
            return Term(symbol.name)
        arguments = []
        if symbol.kind != "variable" and (opening := self.open_bracket()):
            arguments.append(self.read_term(interpretation, children, places, level + 1))
            while self.tokens.accept(","):
                arguments.append(self.read_term(interpretation, children, places, level + 1))
            self.tokens.close(opening, ", or a comma between arguments")
        try:
            self.algebras[interpretation].check(symbol.name, len(arguments))
        except InputError as error:
            raise symbol.error_inside(error) from None
        self.fix_arity(interpretation, symbol, len(arguments))
        places.append(symbol.start)
        return Term(symbol.name, tuple(arguments))

    def read_weight(self) -> Decimal:
        number = self.tokens.expect("a weight", "number")
        if not _WEIGHT.fullmatch(number.text) or self.tokens.next.kind in ("name", ","):
            message = "this weight cannot be read. Write it like 0.5, 1e-3 or 1e5, with no + and no comma."
            raise number.error(message)
        weight = Decimal(number.text)
        if weight.adjusted() > 307:
            raise number.error("this weight is too large; the limit is 1e307")
        self.tokens.expect("“]” after the weight", "]")
        return weight

    def read_entry(self, label: Token, children: int) -> None:
        """`NAME] TERM`, once the bracket has been opened."""
        if self.tokens.next.kind == "number":
            raise self.tokens.next.error("a rule has one weight, which stands before its terms")
        name = self.read_name("a weight or the name of an interpretation")
        if name.name not in self.algebras:
            known = ", ".join(self.algebras)
            raise name.error(f"{name} is neither a weight nor a declared interpretation ({known})")
        self.tokens.expect(f"“]” after {name}", "]")
        places: list[Place] = []
        term = self.read_term(name.name, children, places)
        self.places.setdefault((name.name, label.name), places)
        if (known_term := self.terms[name.name].setdefault(label.name, term)) != term:
            message = f"the label {label} already has the [{name.name}] term {excerpt(str(known_term))}"
            raise name.error(f"{message}. Give this rule a label of its own.")

    def read_head(self) -> tuple[str, Token]:
        """A rule up to its arrow: the state and its token. Whatever is left over from the last rule shows here."""
        tokens, first = self.tokens, self.tokens.next
        follows = bool(self.rules) and first.line == tokens.last.line
        if first.kind == ")":
            raise first.error("this “)” closes no bracket. Delete it.")
        if first.kind in KEYWORDS:
            order = "First come the interpretations, then any features, then the rules."
            raise first.error(f"this {first.text} line is out of place. {order}")
        leftover = f"{first} is left over after the rule. Join words with an operation, and put other signs in quotes."
        if follows and first.kind not in ("name", "quoted"):
            raise first.error(leftover)
        state = self.read_state("a rule, such as S! -> label(A, B)")
        if not tokens.accept("->"):
            if "->" in state:
                raise first.error(f"{first} is read as one name. Put spaces round the arrow.")
            raise first.error(leftover if follows else f"expected “->” after {first}, but found {tokens.next}")
        return state, first

    def read_rule(self) -> None:
        state, head = self.read_head()
        label = self.read_name("the label of the rule")
        children = self.read_children()
        self.fix_arity(None, label, len(children))
        weight_place = self.tokens.last.end, self.tokens.last.end
        weight, bracket = Decimal(1), self.tokens.accept("[")
        if bracket and self.tokens.next.kind == "number":
            weight_place = self.tokens.next.start, self.tokens.next.end
            weight, bracket = self.read_weight(), self.tokens.accept("[")
        while bracket:
            self.read_entry(label, len(children))
            bracket = self.tokens.accept("[")
        rule = Rule(state, label.name, children, weight, *head.start)
        if (first := self.rules.setdefault((state, label.name, children), rule)) is not rule:
            self.notices.append(head.error(f"this repeats the rule on line {first.line}, whose weight counts"))
        else:
            self.weight_places[rule] = weight_place

    def read(self) -> Grammar:
        tokens = self.tokens
        if tokens.next.kind != "interpretation":
            raise tokens.next.error(_BEGINNING)
        while tokens.accept("interpretation"):
            self.read_interpretation()
        while tokens.accept("feature"):
            self.read_feature()
        self.read_rule()
        while tokens.next.kind != "end":
            self.read_rule()
        interpretations = {name: Interpretation(algebra, self.terms[name]) for name, algebra in self.algebras.items()}
        grammar = Grammar(interpretations, tuple(self.rules.values()), frozenset(self.starts))
        notices = sorted(
            [*self.notices, *find_notices(grammar, self.places)], key=lambda each: (each.line, each.column)
        )
        return replace(grammar, notices=tuple(notices))


def read_grammar(text: str) -> Grammar:
    """Read a grammar, or raise InputError with the line, the column, the cause and, where it is known, the repair."""
    return _Reader(text).read()


def grammar_text(source: files.Source) -> str:
    """The text of an .irtg file."""
    return files.read_text(source, MAX_GRAMMAR_BYTES)


def with_weights(text: str, weights: Sequence[Decimal], digits: int) -> str:
    """A grammar's text with a new weight for each of its rules. Its comments and its layout stay."""
    reader = _Reader(text)
    reader.read()
    line_starts = [0, *accumulate(len(line) + 1 for line in reader.text.split("\n"))]
    pieces, done = [], 0
    for places, weight in zip(reader.weight_places.values(), weights, strict=True):
        start, end = (line_starts[line - 1] + column - 1 for line, column in places)
        written = write_weight(weight, digits)
        pieces += [reader.text[done:start], written if start < end else f" [{written}]"]
        done = end
    return "".join(pieces) + reader.text[done:] + "\n"


def suggested_inputs(text: str) -> dict[str, str]:
    """The input that a first line such as `// ud: GRAPH` offers, as in an exported sentence grammar."""
    return dict(re.findall(r"\A// (\S+): ([^\r\n]+)", text))
