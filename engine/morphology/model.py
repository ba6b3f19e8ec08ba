"""The whole morphology: complete the tags, inflect, case, contract and space."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count, repeat
from typing import get_args

from engine.lexicon.form_table import FormTable
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.spelling import compose, is_opaque
from engine.lexicon.tags import Tags, as_standard, features
from engine.morphology.candidates import Menu, single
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
_Asked = tuple[str, Tags, int | None]
"""The fields of a `Request`."""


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

    def surfaces(
        self,
        items: Sequence[tuple[Tree, Sequence[int]]],
        inflect: str = "full",
        own: FormTable | None = None,
        brief: bool = False,
    ) -> list[Surface]:
        """Spell out each tree in its order. Many at once are faster, and give the same results as one by one.

        The forms in the user's `own` table win over all others. A `brief` form has only its text and its source.
        """
        if inflect not in get_args(Inflect):
            raise ValueError(f"inflect is one of {', '.join(get_args(Inflect))}, not {inflect!r}")
        lines = [Line(tree, order) for tree, order in items]
        if inflect == "none":
            return self._uninflected(lines)
        self.completer.complete(lines)
        if inflect == "seq2seq":
            requests = list(map(self._requests, lines))
            guesses = self._guess(request for line in requests for request in line if self._can_guess(request.lemma))
            inflected = [[_best_guess(request, guesses) for request in line] for line in requests]
            for line, forms in zip(lines, inflected, strict=True):
                for at, form in self._own_forms(line, own):
                    forms[at] = Form(form, Source.OWN)
            return self._finish(lines, inflected, brief)
        menus = self.menus(lines) if inflect == "full" else list(map(self._backed_off, lines))
        for line, offered in zip(lines, menus, strict=True):
            for at, form in self._own_forms(line, own):
                offered[at] = single(form, Source.OWN)
        return self._finish(lines, self.inflector.choose(lines, menus, brief), brief)

    def menus(self, lines: Sequence[Line]) -> list[list[Menu]]:
        """The candidate forms of each word, once the tags are complete. Each distinct word is looked at once."""
        asked, candidates = [list(self._asked(line)) for line in lines], self.inflector.candidates
        distinct = list(map(Request._make, dict.fromkeys(chain.from_iterable(asked))))
        guesses = self._guess(
            each for each in distinct if candidates.needs_guesses(*each[:2]) and self._can_guess(each.lemma)
        )
        menus: dict[_Asked, Menu] = {
            each: candidates.menu(*each[:2], guesses[each]) if each in guesses else self.inflector.known_menu(*each[:2])
            for each in distinct
        }
        return [list(map(menus.__getitem__, line)) for line in asked]

    def _backed_off(self, line: Line) -> list[Menu]:
        return list(map(self.inflector.candidates.backed_off, line.lemmas, line.tags))

    def _own_forms(self, line: Line, own: FormTable | None) -> Iterator[tuple[int, str]]:
        """A typed feature counts here even if the treebank has never heard of it."""
        for at, word in enumerate(line.words) if own else ():
            pairs = {pair.partition("=")[0]: pair for pair in features(line.tags[at].feats) + features(word.feats)}
            if forms := self.lexicon.listed(
                line.lemmas[at], line.tags[at]._replace(feats="|".join(pairs.values())), own
            ):
                yield at, forms[0]

    def attention(self, tree: Tree, order: Sequence[int], place: int) -> Attention | None:
        """Run the seq2seq on the word at one place of the order; None for a number, an address or the like."""
        line = Line(tree, order)
        self.completer.complete([line])
        request = self._requests(line)[place]
        return self.seq2seq.attention(request) if self._can_guess(request.lemma) else None

    def _asked(self, line: Line) -> Iterator[_Asked]:
        return zip(line.lemmas, line.tags, count(1) if self.seq2seq.position else repeat(None), strict=False)

    def _requests(self, line: Line) -> list[Request]:
        return list(map(Request._make, self._asked(line)))

    def _can_guess(self, lemma: str) -> bool:
        return not is_opaque(lemma) and self.seq2seq.reads(lemma)

    def _guess(self, requests: Iterable[Request]) -> Guesses:
        wanted = list(dict.fromkeys(requests))
        return dict(zip(wanted, self.seq2seq.guess(wanted), strict=True))

    def _uninflected(self, lines: Sequence[Line]) -> list[Surface]:
        spaced = self.spacer.space(
            lines, [[Token(word.lemma) for word in line.words] for line in lines], self.lexicon.scripts
        )
        return [Surface(tuple(Form(token.text, Source.LEMMA) for token in tokens), tokens) for tokens in spaced]

    def _finish(self, lines: Sequence[Line], inflected: Sequence[Sequence[Form]], brief: bool) -> list[Surface]:
        folded = [_parted(line, [form.text for form in forms]) for line, forms in zip(lines, inflected, strict=True)]
        cased = self.caser.case(lines, folded, self.lexicon.scripts)
        spaced = self.spacer.space(lines, self.contractor.contract(lines, folded, cased), self.lexicon.scripts)
        describe = _respelt if brief else self._described
        return [
            Surface(tuple(map(describe, repeat(line), count(), forms, texts)), tokens)
            for line, forms, texts, tokens in zip(lines, inflected, cased, spaced, strict=True)
        ]

    def _described(self, line: Line, at: int, form: Form, text: str) -> Form:
        tags = line.tags[at]
        vouched = form.source in (Source.LEXICON, Source.TABLE, Source.OWN) or (
            form.source == Source.LEMMA and self.inflector.candidates.is_fixed(line.lemmas[at], tags)
        )
        assumed = "" if tags == as_standard(Tags.of(line.words[at])) else str(tags)
        return Form(text, form.source, form.alternatives, form.reason, assumed, guessed=not vouched)

    @classmethod
    def of(cls, parts: Parts) -> "Morphology":
        """Gather a model's parts."""
        names = ("lexicon", "completion", "inflection", "seq2seq", "casing", "contraction", "spacing")
        return cls(*(parts[f"morphology.{name}"] for name in names))


def _respelt(line: Line, at: int, form: Form, text: str) -> Form:
    return form if form.text == text else Form(text, form.source)


def _best_guess(request: Request, guesses: Guesses) -> Form:
    if request not in guesses:
        return Form(request.lemma, Source.LEMMA)
    forms = guesses[request]
    return Form(next(iter(forms)), Source.SEQ2SEQ, tuple(Alternative(compose(form), forms[form]) for form in forms))


def _parted(line: Line, folded: list[str]) -> list[str]:
    """A word written in parts (`goeswith`) has its whole lemma on the first. Take off what the others spell."""
    for at in reversed(range(len(line))):
        if line.words[at].deprel == "goeswith" and (head := line.heads[at]) is not None:
            folded[at] = part = line.lemmas[at]
            folded[head] = folded[head].removesuffix(part) or folded[head]
    return folded
