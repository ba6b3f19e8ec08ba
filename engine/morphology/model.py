"""The whole morphology: complete the tags, inflect, case, contract and space."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

from engine.lexicon.lexicon import Lexicon
from engine.lexicon.spelling import compose, is_opaque
from engine.lexicon.tags import Tags
from engine.morphology.candidates import Menu
from engine.morphology.casing import Caser
from engine.morphology.completion import Completer
from engine.morphology.contraction import Contractor
from engine.morphology.inflection import Inflector
from engine.morphology.line import Line
from engine.morphology.seq2seq.actions import Request
from engine.morphology.seq2seq.model import Seq2Seq
from engine.morphology.spacing import Spacer
from engine.morphology.surface import Alternative, Attention, Form, Source, Surface
from engine.sections.parts import Parts
from engine.settings import Inflect
from engine.ud.sentence import Token
from engine.ud.tree import Tree

Guesses = Mapping[Request, Mapping[str, float]]


@dataclass(frozen=True)
class Morphology:
    """Spells out ordered trees. Threads may share one."""

    lexicon: Lexicon
    completer: Completer
    inflector: Inflector
    seq2seq: Seq2Seq
    caser: Caser
    contractor: Contractor
    spacer: Spacer

    def surfaces(self, items: Sequence[tuple[Tree, Sequence[int]]], inflect: str = "full") -> list[Surface]:
        """Spell out each tree in its order. Many at once are faster, and give the same results as one by one."""
        if inflect not in get_args(Inflect):
            raise ValueError(f"inflect is one of {', '.join(get_args(Inflect))}, not {inflect!r}")
        lines = [Line(tree, order) for tree, order in items]
        if inflect == "none":
            return self._uninflected(lines)
        self.completer.complete(lines)
        if inflect == "lexicon":
            backed_off = [list(map(self.inflector.candidates.backed_off, line.lemmas, line.tags)) for line in lines]
            return self._finish(lines, self.inflector.choose(lines, backed_off))
        requests = [self._requests(line) for line in lines]
        guesses = self._guess([request for line in requests for request in line], everything=inflect == "seq2seq")
        if inflect == "seq2seq":
            inflected = [[_best_guess(request, guesses) for request in line] for line in requests]
        else:
            menus = {request: self._menu(request, guesses) for request in set().union(*requests)}
            inflected = self.inflector.choose(lines, [[menus[request] for request in asked] for asked in requests])
        return self._finish(lines, inflected)

    def attention(self, tree: Tree, order: Sequence[int], place: int) -> Attention | None:
        """Run the seq2seq on the word at one place of the order; None for a number, an address or the like."""
        line = Line(tree, order)
        self.completer.complete([line])
        request = self._requests(line)[place]
        return self.seq2seq.attention(request) if self._can_guess(request.lemma) else None

    def _requests(self, line: Line) -> list[Request]:
        return [
            Request(lemma, tags, place if self.seq2seq.position else None)
            for place, (lemma, tags) in enumerate(zip(line.lemmas, line.tags, strict=True), 1)
        ]

    def _can_guess(self, lemma: str) -> bool:
        return not is_opaque(lemma) and self.seq2seq.reads(lemma)

    def _guess(self, requests: Sequence[Request], *, everything: bool) -> Guesses:
        """Run the seq2seq on what the lexicon lacks, or on everything."""
        wanted = [
            request
            for request in dict.fromkeys(requests)
            if (everything or not self.lexicon.forms(request.lemma, request.tags)) and self._can_guess(request.lemma)
        ]
        return dict(zip(wanted, self.seq2seq.guess(wanted), strict=True))

    def _menu(self, request: Request, guesses: Guesses) -> Menu:
        if request in guesses:
            return self.inflector.candidates.menu(request.lemma, request.tags, {}, guesses[request])
        return self.inflector.known_menu(request.lemma, request.tags)

    def _uninflected(self, lines: Sequence[Line]) -> list[Surface]:
        spaced = self.spacer.space(lines, [[Token(word.lemma) for word in line.words] for line in lines])
        return [Surface(tuple(Form(token.text, Source.LEMMA) for token in tokens), tokens) for tokens in spaced]

    def _finish(self, lines: Sequence[Line], inflected: Sequence[Sequence[Form]]) -> list[Surface]:
        folded = [[form.text for form in forms] for forms in inflected]
        cased = self.caser.case(lines, folded)
        spaced = self.spacer.space(lines, self.contractor.contract(lines, folded, cased))
        return [
            Surface(
                tuple(
                    form._replace(text=text, assumed="" if tags == Tags.of(word) else str(tags))
                    for form, text, word, tags in zip(forms, texts, line.words, line.tags, strict=True)
                ),
                tokens,
            )
            for line, forms, texts, tokens in zip(lines, inflected, cased, spaced, strict=True)
        ]

    @classmethod
    def of(cls, parts: Parts) -> "Morphology":
        """Gather a model's parts."""
        names = ("lexicon", "completion", "inflection", "seq2seq", "casing", "contraction", "spacing")
        return cls(*(parts[f"morphology.{name}"] for name in names))


def _best_guess(request: Request, guesses: Guesses) -> Form:
    if request not in guesses:
        return Form(request.lemma, Source.LEMMA)
    forms = guesses[request]
    return Form(next(iter(forms)), Source.SEQ2SEQ, tuple(Alternative(compose(form), forms[form]) for form in forms))
