"""Read alto's `.irtg` format. Unlike alto, the reader drops nothing silently and checks every graph constant.

>>> read_grammar('''interpretation string: de.up.ling.irtg.algebra.StringAlgebra
... S! -> hello [string] *(hello, world))''')
Traceback (most recent call last):
engine.errors.InputError: line 2: this “)” closes no bracket. Delete it.
"""

import re
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

from engine.errors import InputError
from engine.irtg.algebras import ALGEBRAS
from engine.irtg.algebras.base import Algebra
from engine.irtg.grammar import Grammar, Interpretation, Rule
from engine.irtg.term import BARE_NAME, KEYWORDS, Term
from engine.irtg.tokens import SPACE, Token, Tokens, excerpt, stray_character

_TOKEN = re.compile(
    rf"""(?P<skip>{SPACE}|//[^\n]*|/\*.*?\*/)
    |(?P<mark>->|[!°(),:\[\]]|(?:{"|".join(KEYWORDS)})(?![a-zA-Z0-9_<>*$@+/.-]))
    |(?P<name>{BARE_NAME})|(?P<quoted>'[^']*'|"[^"]*")
    |(?P<variable>\?[a-zA-Z0-9_-]*)|(?P<number>-?[0-9.][0-9.eE-]*)""",
    re.VERBOSE | re.DOTALL,
)
_WEIGHT = re.compile(r"-?([0-9]+\.?[0-9]*|\.[0-9]+)([eE]-?[0-9]{1,6})?")
_FEATURE_CLASSES = {f"de.up.ling.irtg.maxent.{name}Feature" for name in ("ChildOf", "RuleName")}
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
        self.tokens = Tokens(text, _TOKEN, _stray_character)
        self.algebras: dict[str, Algebra[Any]] = {}
        self.terms: dict[str, dict[str, Term]] = {}
        self.arities: dict[str | None, dict[str, int]] = {None: {}}
        """The number of arguments of each symbol, by interpretation; under None, of each label."""
        self.rules: dict[tuple[str, str, tuple[str, ...]], Rule] = {}
        self.starts: set[str] = set()
        self.notices: list[InputError] = []

    def read_name(self, wanted: str) -> Token:
        found = self.tokens.next
        if found.kind in ("number", *KEYWORDS):
            raise InputError(f"expected {wanted}, but found {found}. As a name, it needs quotes.", found.line)
        return self.tokens.expect(wanted, "name", "quoted")

    def read_interpretation(self) -> None:
        name = self.read_name("the name of the interpretation")
        self.tokens.expect("“:” and the class of an algebra", ":")
        kind = self.read_name("the class of an algebra")
        if kind.name not in ALGEBRAS:
            short = {known.rpartition(".")[2]: known for known in ALGEBRAS}
            close = get_close_matches(kind.name.rpartition(".")[2], short, n=1, cutoff=0.85)
            repair = f"Write {short[close[0]]}." if close else f"Ordino has {', '.join(ALGEBRAS)}."
            raise InputError(f"there is no algebra {excerpt(kind.name)} here. {repair}", kind.line)
        algebra = ALGEBRAS[kind.name]
        if self.algebras.setdefault(name.name, algebra) is not algebra:
            raise InputError(f"the interpretation {name} is declared twice. Rename one.", name.line)
        self.terms[name.name], self.arities[name.name] = {}, dict(algebra.arities)

    def read_feature(self) -> None:
        name = self.read_name("the name of the feature")
        self.tokens.expect("“:” and the class of a feature", ":")
        kind = self.read_name("the class of a feature")
        if kind.name not in _FEATURE_CLASSES or self.tokens.next.kind == ":":
            raise InputError(f"there is no feature class {excerpt(kind.name)} here. Delete the line.", kind.line)
        self.read_children()
        self.notices.append(InputError(f"the feature {name} has no effect: only rule weights count", name.line))

    def read_state(self, wanted: str) -> str:
        state = self.read_name(wanted).name
        if self.tokens.accept("!", "°"):
            self.starts.add(state)
        return state

    def open_bracket(self) -> Token | None:
        before = self.tokens.last
        opening = self.tokens.accept("(")
        if opening and self.tokens.next.kind == ")":
            raise InputError(f"the brackets after {before} are empty. Delete them.", opening.line)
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
            raise InputError(message, symbol.line)

    def read_term(self, interpretation: str, children: int, level: int = 1) -> Term:
        self.tokens.check_nesting(level)
        symbol = self.tokens.accept("variable") or self.read_name("a term")
        if re.fullmatch(r"\?[0-9]+", symbol.name):
            if len(symbol.name) > 9 or not 1 <= int(symbol.name[1:]) <= children:
                has = {0: "no children", 1: "one child, ?1"}.get(children, f"the children ?1 to ?{children}")
                raise InputError(f"the term uses {excerpt(symbol.name)}, but the rule has {has}", symbol.line)
            return Term(symbol.name)
        arguments = []
        if symbol.kind != "variable" and (opening := self.open_bracket()):
            arguments.append(self.read_term(interpretation, children, level + 1))
            while self.tokens.accept(","):
                arguments.append(self.read_term(interpretation, children, level + 1))
            self.tokens.close(opening, ", or a comma between arguments")
        try:
            self.algebras[interpretation].check(symbol.name, len(arguments))
        except InputError as error:
            raise InputError(error.message, symbol.line + (error.line or 1) - 1) from None
        self.fix_arity(interpretation, symbol, len(arguments))
        return Term(symbol.name, tuple(arguments))

    def read_weight(self) -> Decimal:
        number = self.tokens.expect("a weight", "number")
        if not _WEIGHT.fullmatch(number.text) or self.tokens.next.kind in ("name", ","):
            message = "this weight cannot be read. Write it like 0.5, 1e-3 or 1e5, with no + and no comma."
            raise InputError(message, number.line)
        weight = Decimal(number.text)
        if weight.adjusted() > 307:
            raise InputError("this weight is too large; the limit is 1e307", number.line)
        self.tokens.expect("“]” after the weight", "]")
        return weight

    def read_entry(self, label: Token, children: int) -> None:
        """`NAME] TERM`, once the bracket has been opened."""
        if self.tokens.next.kind == "number":
            raise InputError("a rule has one weight, which stands before its terms", self.tokens.next.line)
        name = self.read_name("a weight or the name of an interpretation")
        if name.name not in self.algebras:
            known = ", ".join(self.algebras)
            raise InputError(f"{name} is neither a weight nor a declared interpretation ({known})", name.line)
        self.tokens.expect(f"“]” after {name}", "]")
        term = self.read_term(name.name, children)
        if (known_term := self.terms[name.name].setdefault(label.name, term)) != term:
            message = f"the label {label} already has the [{name.name}] term {excerpt(str(known_term))}"
            raise InputError(f"{message}. Give this rule a label of its own.", name.line)

    def read_head(self) -> tuple[str, int]:
        """A rule up to its arrow: the state and its line. Whatever is left over from the last rule shows here."""
        tokens, first = self.tokens, self.tokens.next
        follows = bool(self.rules) and first.line == tokens.last.line
        if first.kind == ")":
            raise InputError("this “)” closes no bracket. Delete it.", first.line)
        if first.kind in KEYWORDS:
            order = "First come the interpretations, then any features, then the rules."
            raise InputError(f"this {first.text} line is out of place. {order}", first.line)
        leftover = f"{first} is left over after the rule. Join words with an operation, and put other signs in quotes."
        if follows and first.kind not in ("name", "quoted"):
            raise InputError(leftover, first.line)
        state = self.read_state("a rule, such as S! -> label(A, B)")
        if not tokens.accept("->"):
            if "->" in state:
                raise InputError(f"{first} is read as one name. Put spaces round the arrow.", first.line)
            raise InputError(
                leftover if follows else f"expected “->” after {first}, but found {tokens.next}", first.line
            )
        return state, first.line

    def read_rule(self) -> None:
        state, line = self.read_head()
        label = self.read_name("the label of the rule")
        children = self.read_children()
        self.fix_arity(None, label, len(children))
        weight, bracket = Decimal(1), self.tokens.accept("[")
        if bracket and self.tokens.next.kind == "number":
            weight, bracket = self.read_weight(), self.tokens.accept("[")
        while bracket:
            self.read_entry(label, len(children))
            bracket = self.tokens.accept("[")
        rule = Rule(state, label.name, children, weight, line)
        if (first := self.rules.setdefault((state, label.name, children), rule)) is not rule:
            self.notices.append(InputError(f"this repeats the rule on line {first.line}, whose weight counts", line))

    def read(self) -> Grammar:
        tokens = self.tokens
        if tokens.next.kind != "interpretation":
            raise InputError(_BEGINNING, tokens.next.line)
        while tokens.accept("interpretation"):
            self.read_interpretation()
        while tokens.accept("feature"):
            self.read_feature()
        self.read_rule()
        while tokens.next.kind != "end":
            self.read_rule()
        interpretations = {name: Interpretation(algebra, self.terms[name]) for name, algebra in self.algebras.items()}
        rules = tuple(self.rules.values())
        self.note_useless_rules(rules, interpretations)
        return Grammar(interpretations, rules, frozenset(self.starts), tuple(self.notices))

    def note_useless_rules(self, rules: tuple[Rule, ...], interpretations: dict[str, Interpretation]) -> None:
        defined = {rule.state for rule in rules}
        for rule in rules:
            for child in dict.fromkeys(rule.children):
                if child not in defined:
                    message = f"the rule {rule.label} asks for {child}, but no rule builds that state"
                    self.notices.append(InputError(message, rule.line))
            for name, interpretation in interpretations.items():
                if obstacle := interpretation.obstacle(rule.label):
                    message = f"the rule {rule.label} {obstacle} in [{name}], so it cannot parse that interpretation"
                    self.notices.append(InputError(message, rule.line))


def read_grammar(text: str) -> Grammar:
    """Read a grammar, or raise InputError with the line, the cause and, where it is known, the repair."""
    return _Reader("\n".join(text.splitlines())).read()


def suggested_inputs(text: str) -> dict[str, str]:
    """The input that a first line such as `// ud: GRAPH` offers, as in an exported sentence grammar."""
    return dict(re.findall(r"\A// (\S+): ([^\r\n]+)", text))


def decode_grammar(data: bytes) -> str:
    """The text of an .irtg file."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError("this is not UTF-8. Save the file as UTF-8.", data.count(b"\n", 0, error.start) + 1) from None
