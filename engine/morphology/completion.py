"""Fill in the tags that a typed tree leaves out, and translate those of another UD release.

The treebank's own sets of tags compete. Each loses for contradicting or lacking what the tree says, and gains from
the word's syntax: `Tense=Past` under an auxiliary becomes a participle, and a verb agrees with its subject.
Attributes that the treebank keeps for a word or two, like the `Person` of *was* in UD 2.3, are dropped from others.
"""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import compress, count

from engine.learning.choice import Chain, Choice, Chooser, Option
from engine.learning.fitting import Example, train_chooser
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.tags import Tags, features, values
from engine.morphology.cues import syntax_cues
from engine.morphology.line import Line, Written
from engine.morphology.migration import with_keys
from engine.progress import Progress
from engine.sections.section import Section

_MARKED = {
    **dict.fromkeys(("Tense=Past", "Tense=Imp", "Tense=Pqp", "Tense=Fut", "Mood=Cnd", "Mood=Sub"), 2.5),
    **dict.fromkeys(("Degree=Cmp", "Degree=Sup", "Polarity=Neg", "Abbr=Yes", "Typo=Yes"), 4.0),
    "Number=Plur": 0.7,
}
"""The cost of assuming values that add a meaning, which whoever typed the tree would have given."""
_CONTRADICTION = 20.0
_OMISSION = 6.0
_ATTESTED = 2.5
_FEW_LEMMAS = 2
_MANY_LEMMAS = 20
_FAMILIAR = 20
_RIVALS = 40
_SAMPLED_RIVALS = 7
_MAX_EXAMPLES = 15_000
_NOMINAL = ("NOUN", "PROPN", "PRON")


def _option(tags: Tags, prior: float = 0.0) -> Option:
    return Option(tuple(f"{tags.upos} {pair}" for pair in features(tags.feats) or [tags.xpos]), prior)


def _misfit(given: Tags, cell: Tags) -> float:
    """How badly a set of tags fits what the tree says."""
    offered = values(cell)
    return sum(
        _CONTRADICTION if name in offered else _OMISSION
        for name, value in values(given).items()
        if offered.get(name) != value
    )


def _markedness(given: Tags, cell: Tags) -> float:
    said = features(given.feats)
    return sum(_MARKED.get(pair, 0.0) for pair in features(cell.feats) if pair not in said)


class Completer:
    """Replaces incomplete tags with the treebank's."""

    VERSION = 2
    migrate = staticmethod(with_keys)

    def __init__(self, lexicon: Lexicon, chooser: Chooser) -> None:
        self.lexicon, self.chooser = lexicon, chooser
        self._fitting = lru_cache(maxsize=2048)(self._find_fitting)
        self._plainer = lru_cache(maxsize=2048)(self._find_plainer)
        self._reading = lru_cache(maxsize=8192)(self._read)

    @cached_property
    def _counts(self) -> Counter[Tags]:
        cells = self.lexicon.lemmas_by_tags.items()
        return Counter({tags: sum([sum(forms.values()) for forms in lemmas.values()]) for tags, lemmas in cells})

    @cached_property
    def _cells(self) -> dict[str, list[Tags]]:
        """The treebank's sets of tags by UPOS, and all of them under none."""
        cells = defaultdict(list)
        for cell in self._counts:
            for upos in {"", cell.upos}:
                cells[upos].append(cell)
        return dict(cells)

    def complete(self, lines: Sequence[Line]) -> None:
        """Change the lines' tags where needed: nominals first, since the other words agree with them."""
        self.chooser.follow(list(map(self._complete, lines)))

    def _complete(self, line: Line) -> Chain[None]:
        line.lemmas[:], line.tags[:], rivals = zip(*map(self._reading, line.lemmas, line.tags), strict=True)
        for at in sorted(compress(count(), rivals), key=lambda at: line.tags[at].upos not in _NOMINAL):
            cells, options = zip(*rivals[at], strict=True)
            scores = (yield Choice(options, syntax_cues(line, at))) if len(cells) > 1 else [0.0]
            best = cells[scores.index(max(scores))]
            line.tags[at] = self._trimmed(line.lemmas[at], best)

    def _read(self, lemma: str, given: Tags) -> tuple[str, Tags, list[tuple[Tags, Option]]]:
        """A word's lemma and tags as the treebank would have them, and the fuller tags that could be meant."""
        if given.upos == "VERB" and not given.feats:
            lemma = self.lexicon.respellings.get(lemma, lemma)
        tags = self._trimmed(lemma, given)
        return lemma, tags, self._rivals(lemma, tags)

    def _trimmed(self, lemma: str, given: Tags) -> Tags:
        return given if self.lexicon.forms(lemma, given) else self._plainer(given)

    def _find_plainer(self, given: Tags) -> Tags:
        """Drop the attributes that the treebank gives to hardly any lemma with the remaining tags."""
        said, lemmas = values(given), self.lexicon.lemmas_by_tags
        if len(lemmas.get(given, ())) > _MANY_LEMMAS:
            return given
        cells = self._cells.get(given.upos, [])
        plainer = [cell for cell in cells if values(cell).items() < said.items()]
        for cell in sorted(plainer, key=lambda cell: -len(values(cell))):
            kept = values(cell)
            extra = said.keys() - kept.keys()
            richer = (other for other in cells if kept.items() < values(other).items() and extra & values(other).keys())
            users = len({lemma for other in richer for lemma in lemmas[other]})
            meaningful = any(_MARKED.get(f"{name}={said[name]}", 0) > 1 for name in extra)
            if len(lemmas[cell]) > users * (2 if users <= _FEW_LEMMAS else 40) and not meaningful:
                return cell
        return given

    def _find_fitting(self, given: Tags) -> dict[Tags, float]:
        """Find the sets of tags that could be meant, with their log weights; none if the given ones will do."""
        misfits = {cell: _misfit(given, cell) for cell in self._cells.get(given.upos, ())}
        fuller = sum(self._counts[cell] for cell, misfit in misfits.items() if not misfit)
        if not misfits or self._counts[given] > fuller / 20:
            return {}
        if not fuller and self._is_new_combination(given):
            return {}
        least = min(misfits.values())
        return {
            cell: math.log(self._counts[cell])
            - misfit
            - _markedness(given, cell)
            + (3.0 if given.feats and cell.feats == given.feats else 0.0)
            for cell, misfit in misfits.items()
            if misfit <= least + _OMISSION
        }

    def _is_new_combination(self, given: Tags) -> bool:
        """Whether the tags are of the treebank's kind, though it never has them together."""
        names = values(given).keys()
        return any(values(cell).keys() == names for cell in self._cells[given.upos])

    def _rivals(self, lemma: str, given: Tags) -> list[tuple[Tags, Option]]:
        paradigm = self.lexicon.paradigm(lemma)
        said = values(given).items()
        sightings = {cell: sum(forms.values()) for cell, forms in paradigm.items() if said <= values(cell).items()}
        if sightings.get(given, 0) > sum(sightings.values()) / 20:
            return []
        fitting = self._fitting(given)
        if sum(sightings.values()) >= _FAMILIAR and not any(cell.feats for cell in fitting):
            fitting = {cell: math.log(seen) - _markedness(given, cell) for cell, seen in sightings.items()}
        # The better a lemma is known, the less likely are tags that it was never seen with.
        attested = _ATTESTED * len(paradigm) ** 0.25 if paradigm else 0.0
        priors = {cell: prior + attested * (cell in paradigm) for cell, prior in fitting.items()}
        cells = sorted(priors, key=lambda cell: (-priors[cell], cell))[:_RIVALS]
        return [(cell, _option(cell, priors[cell])) for cell in cells]

    def section(self) -> Section:
        return self.chooser.section(self.VERSION)

    @classmethod
    def from_section(cls, section: Section, lexicon: Lexicon) -> "Completer":
        return cls(lexicon, Chooser.from_section(section))


def _examples(treebank: Sequence[Written], sampler: random.Random) -> Iterator[Example]:
    """Set words' tags against those of other words with their UPOS, drawn by frequency."""
    pools = defaultdict(list)
    for written in treebank:
        for tags in written.line.tags:
            pools[tags.upos].append(tags)
    words = [
        (written.line, at)
        for written in treebank
        for at, tags in enumerate(written.line.tags)
        if tags.upos not in ("PUNCT", "SYM", "X")
    ]
    for line, at in sampler.sample(words, min(len(words), _MAX_EXAMPLES)):
        drawn = Counter([line.tags[at], *sampler.choices(pools[line.tags[at].upos], k=_SAMPLED_RIVALS)])
        yield Example([_option(tags, math.log(times)) for tags, times in drawn.items()], syntax_cues(line, at), 0)


def train_completer(treebank: Sequence[Written], lexicon: Lexicon, seed: int, progress: Progress) -> Completer:
    """Learn how features follow from syntax."""
    return Completer(lexicon, train_chooser(_examples(treebank, random.Random(seed)), seed=seed, progress=progress))
