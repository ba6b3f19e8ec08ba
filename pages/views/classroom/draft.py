"""One text as a visitor has left it, and what the engine makes of a grammar."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.errors import InputError, OrdinoError
from engine.irtg.alto import parse_with_alto
from engine.irtg.grammar import Grammar
from engine.irtg.listing import Listing, list_chart
from engine.irtg.parsing import Parse, Result
from engine.irtg.reader import read_grammar

LISTED = 20
_VERSIONS = 10


class Version(NamedTuple):
    text: str
    inputs: dict[str, str]


@dataclass
class Draft:
    """A grammar with its inputs, or a lesson that is being written. Derivations and steps count from 1, as in links."""

    text: str
    inputs: dict[str, str] = field(default_factory=dict)
    revealed: bool = True
    derivation: int = 1
    step: int = 1
    node: int | None = None
    corpus: str | None = None
    """None until the visitor gives one in place of the lesson's."""
    corpus_input: str | None = None
    iteration: int = 0
    guesses: dict[int, str | None] = field(default_factory=dict)
    checked: dict[int, int] = field(default_factory=dict)
    """For each task, the revision that was last checked."""
    revision: int = 0
    earlier: list[Version] = field(default_factory=list)
    """What buttons and files have replaced. Typing is undone by the browser."""
    later: list[Version] = field(default_factory=list)

    def choose_derivation(self, number: int) -> None:
        self.derivation, self.step, self.node = number, 1, None

    def edit(self, text: str) -> None:
        self.text, self.iteration = text, 0
        self.revision += 1
        self.choose_derivation(1)

    def enter(self, name: str, text: str) -> None:
        self.inputs[name] = text
        self.choose_derivation(1)

    def enter_corpus(self, text: str) -> None:
        self.corpus, self.iteration = text, 0

    def replace(self, text: str, inputs: Mapping[str, str] | None = None) -> None:
        """Put another text in the editor, and perhaps other inputs, in a way that can be undone."""
        version = Version(text, dict(self.inputs if inputs is None else inputs))
        if version != (self.text, self.inputs):
            self._turn_to(version, self.earlier)

    def undo(self) -> None:
        if self.earlier:
            self._turn_to(self.earlier.pop(), self.later)

    def redo(self) -> None:
        if self.later:
            self._turn_to(self.later.pop(), self.earlier)

    def _turn_to(self, version: Version, kept: list[Version]) -> None:
        kept[:] = [*kept, Version(self.text, self.inputs)][-_VERSIONS:]
        self.inputs = version.inputs
        self.edit(version.text)


@dataclass
class Parsed:
    """All that the engine made of a draft. It got as far as the first thing that is None."""

    grammar: Grammar | None = None
    inputs: dict[str, str] = field(default_factory=dict)
    listing: Listing | None = None
    result: Result | None = None
    error: OrdinoError | None = None

    @property
    def notices(self) -> list[InputError]:
        return [*(self.grammar.notices if self.grammar else ()), *(self.result.notices if self.result else ())]


def parse_draft(text: str, inputs: Mapping[str, str], use_alto: bool, unifying: bool) -> Parsed:
    parsed = Parsed()
    try:
        grammar = parsed.grammar = read_grammar(text)
        parsed.inputs = {name: inputs[name] for name in grammar.interpretations if inputs.get(name, "").strip()}
        parse = Parse(grammar, parsed.inputs, unifying=unifying)
        parsed.listing = list_chart(parse)
        result = parse_with_alto(grammar, parsed.inputs, LISTED, unifying) if use_alto else parse.result(LISTED)
        if use_alto and not (result.analyses or parse.chart.goals):
            result = parse.result(LISTED)  # alto does not say why there is no parse
        parsed.result = result
    except OrdinoError as error:
        parsed.error = error.with_traceback(None)  # the traceback would keep the whole chart alive
    return parsed
