"""What the training step of a section is given."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from engine.sections.parts import Parts
from engine.ud.sentence import Sentence

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Corpus:
    """Sentences in their original order, and the trainer's choices."""

    sentences: tuple[Sentence, ...]
    dev: tuple[Sentence, ...] = ()
    """Sentences to tune on, and never to learn from. There may be none."""
    paradigms: tuple[tuple[str, str, str, str], ...] = ()
    """Forms from tables, beside those in the sentences: each with its lemma, form, UPOS and features."""
    seed: int = 0
    position: bool = False
    """Whether the seq2seq reads each word's place in the sentence."""
    keep_sentences: bool = False
    parts: Parts = field(default_factory=lambda: Parts({}))
    """The sections that come before this one."""
    tuned: Parts | None = None
    """The same model, trained while a part of `sentences` was held out as dev. A step takes its tuning from there."""
    _views: dict[Callable[["Corpus"], Any], Any] = field(default_factory=dict, init=False, repr=False)

    def view(self, build: Callable[["Corpus"], T]) -> T:
        """Something that several steps derive from the corpus, built once."""
        if build not in self._views:
            self._views[build] = build(self)
        built: T = self._views[build]
        return built


def annotated(corpus: Corpus) -> tuple[Sentence, ...]:
    """The sentences of those sources that give features. If none does, all the sentences."""
    sources = {each.source for each in corpus.sentences if any(word.feats for word in each.tree.words)}
    return tuple(each for each in corpus.sentences if each.source in sources) or corpus.sentences
