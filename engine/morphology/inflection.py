"""Choose each word's form: the lexicon and the guessers propose, and the word's context decides.

Words are inflected from last to first, so that each can depend on the form that follows it (*an* hour, *wo* n't).
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from engine.learning.choice import Chain, Choice, Chooser, Option, in_words, probabilities
from engine.learning.fitting import Example, train_chooser
from engine.lexicon.edits import EditTable
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.spelling import compose
from engine.lexicon.syncretism import Syncretism
from engine.lexicon.tags import TYPO, Tags
from engine.lexicon.word_list import WordList
from engine.morphology.attestation import UNLISTED
from engine.morphology.candidates import Candidates, Menu
from engine.morphology.cues import WORDINGS, form_cues
from engine.morphology.line import Line, Written
from engine.morphology.migration import with_keys
from engine.morphology.onsets import Onsets, onset_key
from engine.morphology.surface import Alternative, Form, Source
from engine.progress import Progress, portion
from engine.sections import stored
from engine.sections.section import Section

_EASY_EXAMPLES = 300
_WORTH_LISTING = 0.02
"""A guess that is less likely than this is seldom a word, and is not shown as an alternative."""


class Inflector:
    """Picks from each word's menu."""

    VERSION = 2

    def __init__(self, edits: EditTable, chooser: Chooser, onsets: Onsets, words: WordList | None = None) -> None:
        self.candidates, self.chooser, self.onsets = Candidates(edits, words), chooser, onsets
        self.known_menu = lru_cache(maxsize=20_000)(self._known_menu)

    def _known_menu(self, lemma: str, tags: Tags) -> Menu:
        return self.candidates.menu(lemma, tags, {})

    def choose(self, lines: Sequence[Line], menus: Sequence[Sequence[Menu]], brief: bool = False) -> list[list[Form]]:
        """Give each word of each line its best form, still folded, and unless `brief` its alternatives."""
        return self.chooser.follow([self._choose(*pair, brief) for pair in zip(lines, menus, strict=True)])

    def _choose(self, line: Line, menus: Sequence[Menu], brief: bool) -> Chain[list[Form]]:
        chosen: list[Form] = []
        for at in reversed(range(len(line))):
            menu = menus[at]
            if len(menu.forms) == 1:
                chosen.append(_only(menu.forms[0], menu.sources[0], menu.seen[0]))
                continue
            following = chosen[-1].text if chosen else ""
            choice = self.choice(line, at, menu, menus[at - 1].forms[0], following)
            scores = yield choice
            best = scores.index(max(scores))
            form = Form(menu.forms[best], menu.sources[best])
            chosen.append(form if brief else self._explained(form, menu, choice, probabilities(scores), following))
        return chosen[::-1]

    def _explained(self, form: Form, menu: Menu, choice: Choice, shares: Sequence[float], following: str) -> Form:
        ranking = sorted(range(len(shares)), key=lambda index: -shares[index])
        ranking = [index for index in ranking if menu.seen[index] or shares[index] >= _WORTH_LISTING]
        alternatives = tuple(Alternative(compose(menu.forms[i]), shares[i], menu.seen[i]) for i in ranking)
        reason = self._reason(menu, choice, ranking, following) if len(ranking) > 1 else ""
        return Form(form.text, form.source, alternatives, reason)

    def choice(
        self, line: Line, at: int, menu: Menu, preceding: str, following: str, left_out: str | None = None
    ) -> Choice:
        """The choice of one word's form, given the forms on either side. Training leaves out the word's own token."""
        options: Sequence[Option] = menu.options
        if following and _may_link(line, at):
            side = self.onsets.sides.get(left_out or "")
            neighbour = onset_key(line.words[at + 1].lemma, following)
            options = self.onsets.weigh(menu.forms, options, neighbour, side)
        return Choice(options, form_cues(line, at, preceding, following))

    def _reason(self, menu: Menu, choice: Choice, ranking: Sequence[int], following: str) -> str:
        sides = {self.onsets.sides.get(menu.forms[index]) for index in ranking[:2]}
        if sides == {0, 1} and following[:1].isalnum():
            return compose(f"it is the form before words that begin as “{following}” does")
        unlisted = [bool(dict(menu.options[index].measures).get(UNLISTED)) for index in ranking[:2]]
        if unlisted == [False, True] and not menu.seen[ranking[0]]:
            return compose(f"the model's list of words lacks “{menu.forms[ranking[1]]}”")
        cue = self.chooser.reason(choice.options[ranking[0]], choice.options[ranking[1]], choice.cues)
        return compose(in_words(cue, WORDINGS))

    def section(self) -> Section:
        data, arrays = self.onsets.stored()
        section = self.chooser.section(self.VERSION, mute=list(self.candidates.edits.mute), **data)
        return replace(section, arrays={**section.arrays, **arrays})

    @staticmethod
    def migrate(section: Section) -> Section:
        """Version 1 had no onsets, and no keys."""
        data, arrays = Onsets.learn(()).stored()
        return with_keys(Section(1, {**section.data, **data}, {**section.arrays, **arrays}))

    @classmethod
    def from_section(
        cls, section: Section, lexicon: Lexicon, syncretism: Syncretism, words: WordList | None = None
    ) -> "Inflector":
        edits = EditTable(lexicon, "".join(stored.list_of(str, section, "mute")), syncretism)
        return cls(edits, Chooser.from_section(section), Onsets.from_section(section), words)


def _may_link(line: Line, at: int) -> bool:
    """Whether the sound of the next word can bear on a form. An adjective heeds only its noun."""
    return line.tags[at].upos != "ADJ" or line.heads[at] == at + 1


@lru_cache(maxsize=8192)
def _only(form: str, source: Source, seen: int) -> Form:
    return Form(form, source, (Alternative(compose(form), 1.0, seen),))


def _examples(treebank: Sequence[Written], inflector: Inflector, progress: Progress) -> Iterator[Example]:
    """Pose each word's choice with that word left out of the lexicon, as a new sentence would pose it."""
    menus: dict[tuple[str, Tags, str], Menu] = {}
    met: Counter[tuple[str, Tags, str]] = Counter()
    candidates = inflector.candidates
    for done, written in enumerate(treebank):
        progress("Gathering forms", done / len(treebank))
        for line, at in written.words():
            key = lemma, tags, form = line.lemmas[at], line.tags[at], written.folded[at]
            if key not in menus:
                menus[key] = candidates.menu(lemma, tags, {}, left_out=form)
            menu = menus[key]
            if len(menu.forms) < 2 or form not in menu.forms:
                continue
            # A very common form is thinned out, and the examples that stay stand for the others.
            stride = math.ceil(candidates.lexicon.forms(lemma, tags).get(form, 1) / _EASY_EXAMPLES)
            met[key] += 1
            if met[key] % stride == 0:
                following = written.folded[at + 1] if at + 1 < len(line) else ""
                options, cues = inflector.choice(line, at, menu, written.folded[at - 1], following, form)
                yield Example(options, [*cues, *written.style], menu.forms.index(form), stride)


def _learn_onsets(treebank: Sequence[Written]) -> Onsets:
    return Onsets.learn(
        (
            (line.lemmas[at], str(tags) if tags.upos == "ADJ" else tags.upos),
            form,
            onset_key(line.words[at + 1].lemma, following),
        )
        for written in treebank
        for line in [written.line]
        for at, (form, following) in enumerate(pairwise(written.folded))
        if following and _may_link(line, at) and TYPO not in line.words[at].feats
        for tags in [line.tags[at]]
    )


def train_inflector(
    treebank: Sequence[Written], edits: EditTable, words: WordList | None, seed: int, progress: Progress
) -> Inflector:
    """Learn what in a word's context selects its form."""
    onsets = _learn_onsets(treebank)
    examples = list(_examples(treebank, Inflector(edits, Chooser(), onsets, words), portion(progress, 0, 0.5)))
    return Inflector(edits, train_chooser(examples, seed=seed, progress=portion(progress, 0.5, 1)), onsets, words)
