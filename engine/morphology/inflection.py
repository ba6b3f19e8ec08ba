"""Choose each word's form: the lexicon and the guessers propose, and the word's context decides.

Words are inflected from last to first, so that each can depend on the form that follows it (*an* hour, *wo* n't).
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.morphology.choice import Chooser, Example, Option, probabilities, train_chooser
from engine.morphology.edits import EditTable, mixture
from engine.morphology.line import Line, Written
from engine.morphology.spelling import MAX_LETTERS, Edit, compose
from engine.morphology.surface import Alternative, Form, Source
from engine.morphology.tags import Tags, differences, features
from engine.progress import Progress, portion

Shares = Mapping[str, float]

SEQ2SEQ_WEIGHT = 3.0
"""Against 1 for the edit table and 1 for analogy."""
WELL_KNOWN = 12
"""A lemma seen this often with its tags is offered no guesses."""
_GUESS_COUNT = 0.5
"""All guesses together count as much as this many sightings."""
_MAX_CANDIDATES = 6
_NEAR_CELLS = 4
_NEGLIGIBLE = 0.003
_EASY_EXAMPLES = 300


def is_opaque(lemma: str) -> bool:
    """Whether a lemma is a number, an address, markup or the like, whose form is not to be guessed.

    >>> [is_opaque(lemma) for lemma in ("walk", "e-mail", "3.14", "www.example.org", "<b>")]
    [False, False, True, True, True]
    """
    if len(lemma) > MAX_LETTERS or not any(map(str.isalpha, lemma)):
        return True
    return lemma.startswith(("www.", "#")) or any(mark in lemma for mark in "@/\\<>{}[]=&*|$")


class Menu(NamedTuple):
    """The candidate forms of one lemma with one set of tags, in parallel lists."""

    forms: list[str]
    sources: list[Source]
    seen: list[int]
    options: list[Option]


def _single(form: str, source: Source, seen: int = 0) -> Menu:
    return Menu([form], [source], [seen], [Option(())])


class Candidates:
    """Gathers what the lexicon, the edit table, analogy and the seq2seq propose."""

    def __init__(self, edits: EditTable) -> None:
        self.edits, self.lexicon = edits, edits.lexicon

    def menu(self, lemma: str, tags: Tags, seen: Mapping[str, int], neural: Shares) -> Menu:
        """List the likely forms, given the counts in `seen` and the seq2seq's guesses in `neural`."""
        total = sum(seen.values())
        if total >= WELL_KNOWN or is_opaque(lemma):
            return self.seen_only(lemma, tags, seen)
        near = self._near_cells(lemma, tags)
        edited = self.edits.guess(lemma, tags)
        analogous = mixture(
            (0.3 ** len(differences(tags, cell)), self.edits.by_analogy(lemma, cell, form, tags)) for cell, form in near
        )
        borrowed = mixture((0.3 ** len(differences(tags, cell)), {form: 1.0}) for cell, form in near)
        unchanged = {self.edits.bare(lemma): 1.0}
        guessed = mixture([(1, edited), (1, analogous), (SEQ2SEQ_WEIGHT, neural)])
        guessed = mixture([(1, guessed), (0.03, borrowed), (0.01, unchanged)])
        shares = mixture([(1, seen), (_GUESS_COUNT, guessed)])
        forms = _likeliest(shares)

        regime = "unseen" if not total else "rare"
        options, sources = [], []
        for form in forms:
            measures = [
                (f"{regime}: guess", math.log(guessed.get(form, 0) + 0.01) / 3),
                (f"{regime}: analogy", analogous.get(form, 0)),
                (f"{regime}: seen", float(form in seen)),
                *((f"{regime}: {name}", 1.0) for name in _kinship(tags, form, near)),
            ]
            options.append(Option(self._aspects(lemma, tags, form), math.log(shares[form]), tuple(measures)))
            proposers = (
                (Source.LEXICON, seen),
                (Source.OTHER_TAGS, borrowed),
                (Source.SEQ2SEQ, neural),
                (Source.ANALOGY, analogous),
                (Source.EDITS, edited),
            )
            sources.append(next((source for source, proposed in proposers if form in proposed), Source.LEMMA))
        return Menu(forms, sources, [seen.get(form, 0) for form in forms], options)

    def seen_only(self, lemma: str, tags: Tags, seen: Mapping[str, int]) -> Menu:
        """List the forms seen, or else the lemma."""
        if not seen:
            return _single(lemma, Source.LEMMA)
        forms = _likeliest(seen)
        options = [
            Option(self._aspects(lemma, tags, form), math.log(seen[form] / seen[forms[0]]), ()) for form in forms
        ]
        return Menu(forms, [Source.LEXICON] * len(forms), [seen[form] for form in forms], options)

    def backed_off(self, lemma: str, tags: Tags) -> Menu:
        """List the forms seen with these tags, or else take the one seen with the most similar tags."""
        seen = self.lexicon.forms(lemma, tags)
        near = [] if seen else self._near_cells(lemma, tags)
        return _single(near[0][1], Source.OTHER_TAGS) if near else self.seen_only(lemma, tags, seen)

    def _near_cells(self, lemma: str, tags: Tags) -> list[tuple[Tags, str]]:
        """Find the lemma's most similar other cells, each with its commonest form."""
        paradigm = self.lexicon.paradigm(lemma)
        cells = sorted(
            (cell for cell in paradigm if cell != tags),
            key=lambda cell: (cell.upos != tags.upos, len(differences(tags, cell)), -sum(paradigm[cell].values())),
        )
        return [(cell, max(paradigm[cell], key=paradigm[cell].__getitem__)) for cell in cells[:_NEAR_CELLS]]

    def _aspects(self, lemma: str, tags: Tags, form: str) -> tuple[str, ...]:
        edit = Edit.between(self.edits.bare(lemma), form)
        return (
            f"{lemma} → {form}",
            f"{tags.upos} {edit.cut_front}- → {edit.add_front}-",
            f"{tags.upos} -{edit.cut_back} → -{edit.add_back}",
            f"{tags.upos} in -{form[-1:]}",
        )


def _likeliest(shares: Shares) -> list[str]:
    forms = sorted(shares, key=lambda form: (-shares[form], form))[:_MAX_CANDIDATES]
    return [form for form in forms if shares[form] >= _NEGLIGIBLE * shares[forms[0]]]


def _kinship(tags: Tags, form: str, near: Sequence[tuple[Tags, str]]) -> list[str]:
    """Say how the tags differ under which the lemma has this form already: some attributes leave a form as it is."""
    for cell, known in near:
        if known == form:
            return [
                f"same form as a {tags.upos}",
                *(f"{tags.upos} of other {name}" for name in differences(tags, cell)),
            ]
    return []


def _cues(line: Line, at: int, following: str) -> list[str]:
    tags = line.tags[at]
    own = [f"it has {pair}" for pair in features(tags.feats)]
    return [*line.syntax_cues(at), *line.neighbour_cues(at, following), *own, f"it is tagged {tags}"]


class Inflector:
    """Picks from each word's menu."""

    def __init__(self, edits: EditTable, chooser: Chooser) -> None:
        self.candidates, self.chooser = Candidates(edits), chooser
        self.known_menu = lru_cache(maxsize=20_000)(self._known_menu)

    def _known_menu(self, lemma: str, tags: Tags) -> Menu:
        return self.candidates.menu(lemma, tags, self.candidates.lexicon.forms(lemma, tags), {})

    def choose(self, line: Line, menus: Sequence[Menu]) -> list[Form]:
        """Give each word its best form, still folded."""
        chosen: list[Form] = []
        for at in reversed(range(len(line))):
            menu = menus[at]
            shares, ranking, reason = [1.0], [0], ""
            if len(menu.forms) > 1:
                cues = _cues(line, at, chosen[-1].text if chosen else "")
                shares = probabilities(self.chooser.scores(menu.options, cues))
                ranking = sorted(range(len(shares)), key=lambda index: -shares[index])
                reason = compose(self.chooser.reason(menu.options[ranking[0]], menu.options[ranking[1]], cues))
            alternatives = tuple(Alternative(compose(menu.forms[i]), shares[i], menu.seen[i]) for i in ranking)
            chosen.append(Form(menu.forms[ranking[0]], menu.sources[ranking[0]], alternatives, reason))
        return chosen[::-1]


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
                yield Example(menu.options, _cues(line, at, following), menu.forms.index(form), stride)


def train_inflector(treebank: Sequence[Written], edits: EditTable, seed: int, progress: Progress) -> Inflector:
    """Learn what in a word's context selects its form."""
    examples = list(_examples(treebank, Candidates(edits), portion(progress, 0, 0.5)))
    return Inflector(edits, train_chooser(examples, seed=seed, progress=portion(progress, 0.5, 1)))
