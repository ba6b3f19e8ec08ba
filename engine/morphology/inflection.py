"""Choose each word's form: the lexicon and the guessers propose, and the word's context decides.

Words are inflected from last to first, so that each can depend on the form that follows it (*an* hour, *wo* n't).
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from engine.learning.choice import Chain, Choice, Chooser, in_words, probabilities
from engine.learning.fitting import Example, train_chooser
from engine.lexicon.edits import EditTable
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.spelling import compose
from engine.lexicon.syncretism import Syncretism
from engine.lexicon.tags import Tags
from engine.morphology.candidates import Candidates, Menu
from engine.morphology.cues import WORDINGS, form_cues
from engine.morphology.line import Line, Written
from engine.morphology.migration import with_keys
from engine.morphology.surface import Alternative, Form
from engine.progress import Progress, portion
from engine.sections import stored
from engine.sections.section import Section

_EASY_EXAMPLES = 300
_WORTH_LISTING = 0.02
"""A guess that is less likely than this is seldom a word, and is not shown as an alternative."""


class Inflector:
    """Picks from each word's menu."""

    VERSION = 2
    migrate = staticmethod(with_keys)

    def __init__(self, edits: EditTable, chooser: Chooser) -> None:
        self.candidates, self.chooser = Candidates(edits), chooser
        self.known_menu = lru_cache(maxsize=20_000)(self._known_menu)

    def _known_menu(self, lemma: str, tags: Tags) -> Menu:
        return self.candidates.menu(lemma, tags, self.candidates.lexicon.forms(lemma, tags), {})

    def choose(self, lines: Sequence[Line], menus: Sequence[Sequence[Menu]]) -> list[list[Form]]:
        """Give each word of each line its best form, still folded."""
        return self.chooser.follow(list(map(self._choose, lines, menus)))

    def _choose(self, line: Line, menus: Sequence[Menu]) -> Chain[list[Form]]:
        chosen: list[Form] = []
        for at in reversed(range(len(line))):
            menu = menus[at]
            shares, ranking, reason = [1.0], [0], ""
            if len(menu.forms) > 1:
                cues = form_cues(line, at, chosen[-1].text if chosen else "")
                shares = probabilities((yield Choice(menu.options, cues)))
                ranking = sorted(range(len(shares)), key=lambda index: -shares[index])
                ranking = [index for index in ranking if menu.seen[index] or shares[index] >= _WORTH_LISTING]
                if len(ranking) > 1:
                    cue = self.chooser.reason(menu.options[ranking[0]], menu.options[ranking[1]], cues)
                    reason = compose(in_words(cue, WORDINGS))
            alternatives = tuple(Alternative(compose(menu.forms[i]), shares[i], menu.seen[i]) for i in ranking)
            chosen.append(Form(menu.forms[ranking[0]], menu.sources[ranking[0]], alternatives, reason))
        return chosen[::-1]

    def section(self) -> Section:
        return self.chooser.section(self.VERSION, mute=list(self.candidates.edits.mute))

    @classmethod
    def from_section(cls, section: Section, lexicon: Lexicon, syncretism: Syncretism) -> "Inflector":
        mute = "".join(stored.list_of(str, section, "mute"))
        return cls(EditTable(lexicon, mute, syncretism), Chooser.from_section(section))


def _examples(treebank: Sequence[Written], candidates: Candidates, progress: Progress) -> Iterator[Example]:
    """Pose each word's choice with that word left out of the lexicon, as a new sentence would pose it."""
    menus: dict[tuple[str, Tags, str], Menu] = {}
    met: Counter[tuple[str, Tags, str]] = Counter()
    for done, written in enumerate(treebank):
        progress("Gathering forms", done / len(treebank))
        line = written.line
        for at, key in enumerate(zip(line.lemmas, line.tags, written.folded, strict=True)):
            lemma, tags, form = key
            seen = candidates.lexicon.forms(lemma, tags)
            if key not in menus:
                menus[key] = candidates.menu(lemma, tags, Counter(seen) - Counter([form]), {})
            menu = menus[key]
            if len(menu.forms) < 2 or form not in menu.forms:
                continue
            # A very common form is thinned out, and the examples that stay stand for the others.
            stride = math.ceil(seen.get(form, 1) / _EASY_EXAMPLES)
            met[key] += 1
            if met[key] % stride == 0:
                following = written.folded[at + 1] if at + 1 < len(line) else ""
                yield Example(menu.options, form_cues(line, at, following), menu.forms.index(form), stride)


def train_inflector(treebank: Sequence[Written], edits: EditTable, seed: int, progress: Progress) -> Inflector:
    """Learn what in a word's context selects its form."""
    examples = list(_examples(treebank, Candidates(edits), portion(progress, 0, 0.5)))
    return Inflector(edits, train_chooser(examples, seed=seed, progress=portion(progress, 0.5, 1)))
