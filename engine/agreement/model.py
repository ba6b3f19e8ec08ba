"""Completing trees, one feature at a time and controllers first. A typed feature is never overridden."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, NamedTuple

import numpy as np

from engine.agreement.citation_forms import CitationForms
from engine.agreement.completion import Clash, Completion, Supplied
from engine.agreement.features import ADNOMINAL, AGREEING, NEVER_SUPPLIED, NONE, VERBAL, parse, unparse
from engine.agreement.grounds import Ground
from engine.agreement.hiding import supplied_by_grammar
from engine.agreement.inventory import Inventory
from engine.agreement.questions import Question, Questioner
from engine.agreement.reasons import Answer, Reasons, controller_name
from engine.agreement.syntax import Syntax
from engine.learning.choice import Chain, Chooser, probabilities
from engine.sections import stored
from engine.sections.section import Section
from engine.ud.sentence import Sentence
from engine.ud.tree import Tree

_DOUBTFUL = 0.05
"""A word's features look incomplete if the treebank stops at them in less than this share of the cases."""
_TYPED = 0.3
"""If this share of the words that can have features look incomplete, the tree was typed, and each word is asked."""
_UNHEARD_OF = 0.003
"""In any other tree, a word is only asked if the treebank stops at its features even more seldom than this."""
_FEW = 2
"""There, a word that has more features than this only gains those that the grammar supplies."""
_CERTAIN = 0.95
"""How sure the model must be of another value before a typed one gets a notice."""
_RULE = 4
"""Agreement is a rule where it has this many cases for each exception."""


class Judged(NamedTuple):
    """A feature that a tree gives, beside the value that the grammar would have supplied."""

    value: str
    probability: float
    expected: Supplied


def _lacks_agreement(syntax: Syntax, word: int) -> bool:
    supplied = supplied_by_grammar(syntax, word)
    return bool(supplied) and syntax.feats[word].keys().isdisjoint(supplied)


@dataclass(frozen=True)
class Agreement:
    """The section `agreement`. Threads may share it."""

    VERSION: ClassVar[int] = 1
    inventory: Inventory
    citation_forms: CitationForms
    chooser: Chooser
    counts: Mapping[Ground, tuple[int, int]]
    """The cases for and against each ground of agreement or government."""

    def complete(self, sentences: Sequence[Sentence], *, everything: bool = False) -> list[Completion]:
        """Supply what each tree lacks. A tree that looks fully annotated is left alone, unless `everything` is set."""
        return self.chooser.follow([self._complete(sentence, everything) for sentence in sentences])

    def _wanting(self, syntax: Syntax, everything: bool) -> dict[int, tuple[str, ...] | None]:
        """The words to ask, each with the features that it may gain, or None for any."""
        inventory = self.inventory
        able = [word for word in syntax.sequence if inventory.features.get(syntax.words[word].upos)]
        shares = [inventory.completeness(syntax.words[word][:4]) for word in able]
        if everything or sum(share < _DOUBTFUL for share in shares) >= _TYPED * len(able):
            return dict.fromkeys(able)
        odd = [word for word, share in zip(able, shares, strict=True) if share < _UNHEARD_OF]
        # If agreement was left out of one word, it may have been left out of those that look complete too.
        unagreed = any(not syntax.words[word].xpos and _lacks_agreement(syntax, word) for word in odd)
        return {
            word: None
            if word in odd and len(syntax.feats[word]) <= _FEW
            else (*supplied_by_grammar(syntax, word), "PronType")
            for word in (able if unagreed else odd)
        }

    def _complete(self, typed: Sentence, everything: bool) -> Chain[Completion]:
        syntax = Syntax(typed.tree)
        wanting = self._wanting(syntax, everything)
        cited = self._read_citation_forms(syntax, wanting) if typed.lemmatized else []
        answers = []
        for word, features in wanting.items():
            rare = {name: syntax.feats[word].pop(name) for name in NEVER_SUPPLIED & syntax.feats[word].keys()}
            for question in Questioner(self.inventory, self.counts).ask(syntax, word, features):
                scores = (yield question.choice) if len(question.values) > 1 else [0.0]
                syntax.feats[word][question.feature] = value = question.values[scores.index(max(scores))]
                if value:
                    answers.append(Answer(question, scores))
            syntax.feats[word] |= rare
        changed = {each.question.word for each in answers} | {each.word for each in cited}
        words = [
            word._replace(feats=unparse(syntax.feats[at])) if at in changed else word
            for at, word in enumerate(syntax.words)
        ]
        sentence, places = typed.with_words(words if changed else syntax.words)
        clashes = yield from self._clashes(syntax, typed.tree)
        moved = tuple(each._replace(word=places[each.word], controller=places[each.controller]) for each in clashes)
        return Completion(
            typed, sentence, places, moved, partial(self._supplied, syntax, typed, cited, answers, places)
        )

    def _read_citation_forms(self, syntax: Syntax, wanting: Container[int]) -> list[Supplied]:
        """Put the treebank's lemma for a dictionary's, and enter the features that the typed one stands for."""
        supplied, words = [], list(syntax.words)
        for at, word in enumerate(words):
            if word.upos not in ("PRON", "DET"):
                continue
            known = at not in wanting and (syntax.lemma(at), word.upos) in self.inventory.lemmas
            if not known and (reading := self.citation_forms.read(word)):
                words[at] = word._replace(lemma=reading.lemma)
                for feature, value in parse(reading.feats).items():
                    if feature not in syntax.feats[at]:
                        syntax.feats[at][feature] = value
                        supplied.append(Supplied(at, feature, value, 1.0, f"“{word.lemma}” has it", None, None))
        syntax.words = tuple(words)
        return supplied

    def _supplied(
        self, syntax: Syntax, typed: Sentence, cited: list[Supplied], answers: list[Answer], places: Sequence[int]
    ) -> list[Supplied]:
        reasons = Reasons(self.inventory, self.chooser, self.counts, syntax, typed.tree)
        return [
            each._replace(word=places[each.word], source=None if each.source is None else places[each.source])
            for each in [*cited, *map(reasons.of, answers)]
        ]

    def _asked_again(self, syntax: Syntax, word: int, hidden: Sequence[str]) -> Iterator[Question]:
        """Pose some of a word's features as if they had not been given, and put each back."""
        given = syntax.feats[word]
        syntax.feats[word] = {name: given[name] for name in given if name not in (*hidden, *NEVER_SUPPLIED)}
        for question in Questioner(self.inventory, self.counts).ask(syntax, word, hidden, answers=given):
            yield question
            syntax.feats[word][question.feature] = given.get(question.feature, NONE)
        syntax.feats[word] = given

    def _clashes(self, syntax: Syntax, typed: Tree) -> Chain[list[Clash]]:
        """Find typed features that differ from a controller's, where the model is sure that they should not."""
        clashes = []
        for word, own in enumerate(typed.words):
            if own.upos not in ADNOMINAL and own.upos not in VERBAL:
                continue
            said = [(name, value) for name, value in parse(own.feats).items() if name in AGREEING]
            for controller in syntax.controllers(word)[:1] if said else ():
                for feature, value in said:
                    if (offered := syntax.value(controller, feature)) in (NONE, *value.split(",")):
                        continue
                    ground = Ground("agreement", own.upos, feature, syntax.role(word, controller))
                    cases, against = self.counts.get(ground, (0, 0))
                    if cases <= _RULE * against or "object" in controller.role:
                        continue
                    for question in list(self._asked_again(syntax, word, [feature])):
                        shares = dict(zip(question.values, probabilities((yield question.choice)), strict=True))
                        if shares.get(offered, 0) >= _CERTAIN:
                            other = controller_name(typed, controller)
                            message = f"“{own.lemma}” has {feature}={value}, but {other} has {feature}={offered}"
                            clashes.append(Clash(word, feature, controller.word, message))
        return clashes

    def judge(self, trees: Sequence[Tree]) -> list[list[Judged]]:
        """Weigh those features of fully annotated trees that the grammar supplies, a verb's mood and form among them.

        The product of a tree's probabilities is that of these features, given the tree and its other features.
        """
        return self.chooser.follow(list(map(self._judge, trees)))

    def _judge(self, tree: Tree) -> Chain[list[Judged]]:
        syntax = Syntax(tree, xpos=False)
        reasons = Reasons(self.inventory, self.chooser, self.counts, syntax, tree)
        judged = []
        for word in syntax.sequence:
            given, hidden = syntax.feats[word], supplied_by_grammar(syntax, word)
            if tree.words[word].upos in VERBAL:
                hidden += ("VerbForm", "Mood")
            for question in self._asked_again(syntax, word, hidden):
                scores = yield question.choice
                value = given.get(question.feature, NONE)
                share = probabilities(scores)[question.values.index(value)]
                judged.append(Judged(value, share, reasons.of(Answer(question, scores))))
        return judged

    def section(self) -> Section:
        data, arrays = self.inventory.stored()
        grounds = ["\n".join(ground) for ground in self.counts]
        section = self.chooser.section(self.VERSION, grounds=grounds, **data, **self.citation_forms.stored())
        cases = np.array(list(self.counts.values()), np.uint32).reshape(-1, 2)
        return replace(section, arrays={**section.arrays, **arrays, "cases": cases})

    @classmethod
    def from_section(cls, section: Section) -> "Agreement":
        grounds = [Ground._make(each.split("\n")) for each in stored.list_of(str, section, "grounds")]
        cases = stored.indices(section, "cases", (len(grounds), 2), 2**32).tolist()
        counts = {ground: (count, against) for ground, (count, against) in zip(grounds, cases, strict=True)}
        parts = Inventory.from_section(section), CitationForms.from_section(section), Chooser.from_section(section)
        return cls(*parts, counts)
