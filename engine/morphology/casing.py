"""Give folded forms their capitals: from the lemma, from the treebank's habits, and at the start of a sentence."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import add
from typing import ClassVar

from engine.learning.choice import ALWAYS, Chooser, Option
from engine.learning.fitting import BRISK, Example, train_chooser
from engine.lexicon.spelling import compose, fold, is_opaque, script_of, shared_start
from engine.morphology.line import Line, Written
from engine.progress import Progress
from engine.sections import stored
from engine.sections.section import Section

_STYLES = (Option(("as the lemma",), 3.0), Option(("lower case",)), Option(("capital",)), Option(("all capitals",)))
_CAUTION = 2.0
"""A common noun that headings often give a capital has none of its own, so it takes this much more to give it one."""


def capitalize(text: str) -> str:
    """Raise the first letter and leave the others."""
    return compose(text[:1].title() + text[1:])


def cased_like(model: str, folded: str) -> str:
    """Spell a folded word with the capitals of a related one.

    >>> cased_like("McCoy", "mccoys"), cased_like("CD", "cds"), cased_like("Apfel", fold("Äpfel"))
    ('McCoys', 'CDs', 'Äpfel')
    >>> cased_like("3+D+로", fold("3d로"))
    '3D로'
    """
    if fold(model) == folded:
        return model
    word = compose(folded)
    shared = shared_start([letter.lower() for letter in model], word)
    if not shared and model.istitle() and len(model) > 1:
        return capitalize(word)
    rest, letters = model[shared:], list(word[shared:])
    if shared and rest != rest.lower():
        from rapidfuzz.distance import LCSseq

        for block in LCSseq.editops([letter.lower() for letter in rest], letters).as_matching_blocks():
            letters[block.b : block.b + block.size] = rest[block.a : block.a + block.size]
    return model[:shared] + "".join(letters)


@lru_cache(maxsize=8192)
def _shape(text: str) -> str:
    if text.islower():
        return "in lower case"
    if text.isupper():
        return "in capitals" if len(text) > 1 else "one capital"
    return "caseless" if text.lower() == text else "capitalised" if text[1:].islower() else "in mixed case"


@lru_cache(maxsize=8192)
def _spellings(lemma: str, folded: str) -> tuple[str, ...]:
    """Spell a form in each of the styles."""
    word = compose(folded)
    return cased_like(lemma, folded), word, capitalize(word), word.upper()


def _word_cues(lemma: str, folded: str, upos: str, xpos: str) -> tuple[str, ...]:
    kind = f"{upos} {_shape(lemma)}"
    named = f"“{lemma}” as “{folded}”", f"“{lemma}” as {upos}"
    return ALWAYS, f"{kind}, tagged {xpos}", f"{kind}, {min(len(folded), 5)} letters", *named


def _place_cues(shape: str, upos: str, relation: str, head: str, mark: str) -> tuple[str, ...]:
    return f"{upos} {shape}, as {relation} of a {head}", f"{shape}, after “{mark}”"


def _place(line: Line, at: int) -> tuple[str, str, str, str, str]:
    word, head = line.words[at], line.heads[at]
    mark = line.lemmas[at - 1] if at and line.tags[at - 1].upos == "PUNCT" and not _follows_stop(line, at) else ""
    return _shape(word.lemma), line.tags[at].upos, word.deprel, "" if head is None else line.tags[head].upos, mark


def _cues(line: Line, at: int, folded: str) -> tuple[str, ...]:
    return _word_cues(line.words[at].lemma, folded, *line.tags[at][:2]) + _place_cues(*_place(line, at))


def _follows_stop(line: Line, at: int) -> bool:
    """Whether a full stop or the like comes just before a word. A tree is one sentence, so it brings no capital."""
    return at > 0 and not line.lemmas[at - 1].strip(".!?…")


def _is_in(word: str, scripts: Container[str]) -> bool:
    return not word[0].isalpha() or script_of(word[0]) in scripts


def _first_word(forms: Sequence[str]) -> int:
    """Find the first word that is more than punctuation."""
    return next((at for at, form in enumerate(forms) if any(map(str.isalnum, form))), 0)


@lru_cache(maxsize=8192)
def _is_open(lemma: str, folded: str) -> bool:
    """Whether a word's case is a matter of choice. A lemma with capitals that stays as it is keeps them."""
    return folded.upper() != folded and not is_opaque(folded) and not (lemma != lemma.lower() and fold(lemma) == folded)


@dataclass(frozen=True)
class Caser:
    """Chooses a style for each word."""

    VERSION: ClassVar[int] = 1
    chooser: Chooser
    mixed: Mapping[str, str]
    """Spellings such as iPhone, for treebanks whose lemmas are in lower case."""
    capital_first: bool

    def case(self, lines: Sequence[Line], folded: Sequence[Sequence[str]], scripts: Container[str]) -> list[list[str]]:
        """Spell the forms of each line. A letter of another script than the language's is a symbol, and stays."""
        return [self._opened(list(self._cased(*pair)), scripts) for pair in zip(lines, folded, strict=True)]

    def _cased(self, line: Line, folded: Sequence[str]) -> Iterator[str]:
        weigh_word, weigh_place = self._weighers
        for at, (word, form, tags) in enumerate(zip(line.words, folded, line.tags, strict=True)):
            spellings, own = weigh_word(word.lemma, form, tags.upos, tags.xpos)
            if own:
                scores = list(map(add, own, weigh_place(_place(line, at))))
                yield spellings[scores.index(max(scores))]
            else:
                yield spellings[0]

    @cached_property
    def _weighers(self) -> tuple[Callable[..., tuple[Sequence[str], list[float]]], Callable[..., list[float]]]:
        """What a word says for each style, and what its place says. Both come back far more often than their pairs."""
        weights, mixed = self.chooser.table([style.aspects[0] for style in _STYLES]).get, self.mixed

        def summed(cues: Sequence[str], lead: float = 0.0) -> list[float]:
            return list(map(sum, zip([lead, 0.0, 0.0, 0.0], *filter(None, map(weights, cues)), strict=True)))

        def weigh_word(lemma: str, folded: str, upos: str, xpos: str) -> tuple[Sequence[str], list[float]]:
            if not _is_open(lemma, folded):
                return [cased_like(lemma, folded)], []
            if folded in mixed:
                return [mixed[folded]], []
            lead = _STYLES[0].prior + _CAUTION * (upos == "NOUN")
            return _spellings(lemma, folded), summed(_word_cues(lemma, folded, upos, xpos), lead)

        return lru_cache(8192)(weigh_word), lru_cache(2048)(lambda place: summed(_place_cues(*place)))

    def _opened(self, forms: list[str], scripts: Container[str]) -> list[str]:
        first = _first_word(forms)
        opening = forms[first] if forms else ""
        if self.capital_first and opening.islower() and not is_opaque(opening) and _is_in(opening, scripts):
            forms[first] = capitalize(forms[first])
        return forms

    def section(self) -> Section:
        """Store the weights and the habits."""
        return self.chooser.section(self.VERSION, mixed=list(self.mixed.values()), capital_first=self.capital_first)

    @classmethod
    def from_section(cls, section: Section) -> "Caser":
        """Read what `section` stored."""
        mixed = {fold(form): form for form in stored.list_of(str, section, "mixed")}
        return cls(Chooser.from_section(section), mixed, section.data.get("capital_first") is True)


def train_caser(treebank: Sequence[Written], seed: int, progress: Progress) -> Caser:
    """Learn the styles from the words inside sentences, and from first words whether to begin with a capital."""
    choices: Counter[tuple[tuple[str, ...], int]] = Counter()
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    capitals = 0
    for written in treebank:
        first = _first_word(written.forms)
        capitals += written.forms[first][:1].isupper() - written.forms[first][:1].islower()
        for at in range(first + 1, len(written.line)):
            lemma, form, folded = written.line.words[at].lemma, written.forms[at], written.folded[at]
            if _is_open(lemma, folded) and not _follows_stop(written.line, at):
                styled = _spellings(lemma, folded)
                spellings[folded][form if form not in styled else ""] += 1
                if form in styled:
                    choices[_cues(written.line, at, folded) + written.style, styled.index(form)] += 1
    usual = {folded: forms.most_common(1)[0][0] for folded, forms in sorted(spellings.items())}
    examples = (Example(_STYLES, cues, style, times) for (cues, style), times in choices.items())
    chooser = train_chooser(examples, rate=BRISK, seed=seed, progress=progress)
    return Caser(chooser, {folded: form for folded, form in usual.items() if form}, capitals > 0)
