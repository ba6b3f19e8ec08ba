"""The chief reason for a supplied value, taken from the weights that chose it."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import log
from typing import NamedTuple

from engine.agreement.completion import Supplied
from engine.agreement.features import AGREEING, CLOSED, NOMINAL
from engine.agreement.grounds import Ground
from engine.agreement.inventory import Counts, Inventory
from engine.agreement.questions import Question, general_role
from engine.agreement.syntax import ROLES, WORDINGS, Controller, Cue, Syntax
from engine.learning.choice import Chooser, in_words, probabilities
from engine.lexicon.spelling import compose
from engine.ud.tree import Tree

_TELLING = 0.3
"""The least weight that makes a reason."""
_AGREES = 1.5
"""The same for agreement, with the log odds of its counts included."""
_REGULAR = 0.9
"""A lemma has a value of its own if this share of its tokens have it."""


class Answer(NamedTuple):
    """A question with the scores of its values."""

    question: Question
    scores: list[float]


def controller_name(tree: Tree, controller: Controller) -> str:
    return f"{ROLES[controller.role]} “{tree.words[controller.word].lemma}”"


@dataclass(frozen=True)
class Reasons:
    """Explains the answers about one tree."""

    inventory: Inventory
    chooser: Chooser
    counts: Mapping[Ground, tuple[int, int]]
    syntax: Syntax
    typed: Tree
    """Words are quoted as they were typed."""

    def of(self, answer: Answer) -> Supplied:
        """The best value. Agreement is tried first, then the lemma, then government."""
        question, scores = answer
        best = scores.index(max(scores))
        bare = Supplied(
            question.word, question.feature, question.values[best], probabilities(scores)[best], "", None, None
        )
        return (
            self._agreement(question, best, bare)
            or self._lexical(bare)
            or self._government(answer, best, bare)
            or self._default(bare)
        )

    def _counted(self, bare: Supplied, ground: Ground, reason: str, source: int | None) -> Supplied:
        cases, against = self.counts.get(ground, (0, 0))
        source = None if source == bare.word else source
        return bare._replace(reason=compose(reason), source=source, ground=ground, cases=cases, against=against)

    def _agreement(self, question: Question, best: int, bare: Supplied) -> Supplied | None:
        upos, (options, cues) = self.typed.words[bare.word].upos, question.choice
        weights = {}
        for controller in (each for each, value in question.offers.items() if value == bare.value):
            role = self.syntax.role(bare.word, controller)
            aspects = (
                aspect
                for aspect in options[best].aspects
                if aspect.startswith((f"={role}\t", f"={general_role(role)}\t"))
            )
            cases, against = self.counts.get(Ground("agreement", upos, bare.feature, role), (0, 0))
            learnt = sum(each.value for aspect in aspects for each in self.chooser.weights(aspect, cues))
            weights[controller] = learnt + (log((cases + 1) / (against + 1)) if bare.feature in AGREEING else 0)
        if not weights or max(weights.values()) < (_AGREES if bare.feature in AGREEING else 2 * _AGREES):
            return None
        controller = max(weights, key=weights.__getitem__)
        if upos in NOMINAL and (lexical := self._lexical(bare)):
            return lexical
        ground = Ground("agreement", upos, bare.feature, self.syntax.role(bare.word, controller))
        return self._counted(bare, ground, f"agrees with {controller_name(self.typed, controller)}", controller.word)

    def _among(self, bare: Supplied, ground: Ground, counts: Counts, reason: str) -> Supplied:
        cases = counts.values.get(bare.value, 0)
        return bare._replace(reason=reason, ground=ground, cases=cases, against=counts.total - cases)

    def _lexical(self, bare: Supplied) -> Supplied | None:
        word, lemma = self.typed.words[bare.word], self.syntax.lemma(bare.word)
        counts = Counts.of(bare.feature, self.inventory.lemmas.get((lemma, word.upos), {}).items())
        # A few tokens of a noun show its gender, but not that it lacks a plural.
        least = 1 if word.upos in CLOSED or (word.upos in NOMINAL and bare.feature in ("Gender", "Animacy")) else 20
        if counts.values.get(bare.value, 0) < max(least, _REGULAR * counts.total):
            return None
        ground = Ground("lexical", word.upos, bare.feature, lemma, bare.value)
        return self._among(bare, ground, counts, f"the lemma “{word.lemma}” has it")

    def _government(self, answer: Answer, best: int, bare: Supplied) -> Supplied | None:
        question, scores = answer
        if len(scores) < 2 or not question.cues:
            return None
        upos, options = self.typed.words[bare.word].upos, question.choice.options
        second = max((index for index in range(len(scores)) if index != best), key=scores.__getitem__)
        grounds = {cue: Ground("government", upos, bare.feature, cue.key, bare.value) for cue in question.cues}
        margins = self.chooser.margins(options[best], options[second], [cue.key for cue in grounds])

        def support(cue: Cue) -> float:
            cases, against = self.counts.get(grounds[cue], (0, 0))
            return margins[cue.key] * (cases / (cases + against + 1)) ** 2 if margins[cue.key] >= _TELLING else 0.0

        cue = max(grounds, key=support)
        return self._counted(bare, grounds[cue], in_words(cue.key, WORDINGS), cue.word) if support(cue) else None

    def _default(self, bare: Supplied) -> Supplied:
        upos = self.typed.words[bare.word].upos
        counts = self.inventory.in_class(upos, "", frozenset(), bare.feature)
        ground = Ground("default", upos, bare.feature, "", bare.value)
        return self._among(bare, ground, counts, "it is the usual value for such a word, and nothing asks for another")
