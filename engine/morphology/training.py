"""Train every part of the morphology."""

import random
from collections import defaultdict
from collections.abc import Sequence

from engine.lexicon.edits import EditTable
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.spelling import MAX_LETTERS, is_opaque
from engine.lexicon.tags import Tags
from engine.morphology.casing import train_caser
from engine.morphology.completion import train_completer
from engine.morphology.contraction import train_contractor
from engine.morphology.inflection import train_inflector
from engine.morphology.line import Written
from engine.morphology.model import Morphology
from engine.morphology.seq2seq.actions import Request
from engine.morphology.seq2seq.model import Seq2Seq
from engine.morphology.spacing import train_spacer
from engine.progress import Progress, portion, silent
from engine.ud.sentence import Sentence

_MAX_DEV_WORDS = 1500


def train_morphology(
    train: Sequence[Sentence],
    dev: Sequence[Sentence],
    *,
    seed: int = 0,
    position: bool = False,
    progress: Progress = silent,
) -> Morphology:
    """Learn from the sentences that have lemmas and forms. `dev`, which may be empty, only stops the seq2seq early.

    With `position`, the seq2seq also reads each word's place in the sentence. The same seed gives the same model.
    """
    progress("Counting forms", 0.0)
    treebank = Written.all_of(train)
    lexicon = Lexicon.learn(treebank)
    edits = EditTable.learn(lexicon)
    return Morphology(
        lexicon,
        edits,
        train_completer(treebank, lexicon, seed, portion(progress, 0.02, 0.07)),
        train_inflector(treebank, edits, seed, portion(progress, 0.07, 0.2)),
        train_inflecting_network(treebank, Written.all_of(dev), seed, position, portion(progress, 0.2, 0.92)),
        train_caser(treebank, seed, portion(progress, 0.92, 0.95)),
        train_contractor(treebank, seed, portion(progress, 0.95, 0.96)),
        train_spacer(treebank, seed, portion(progress, 0.96, 1.0)),
    )


def train_inflecting_network(
    treebank: Sequence[Written], dev: Sequence[Written], seed: int, position: bool, progress: Progress = silent
) -> Seq2Seq:
    """Train the seq2seq, and check it on the dev words that training lacks."""
    from engine.morphology.seq2seq.network import train_seq2seq

    sampler = random.Random(seed)
    pairs = _pairs(treebank, position, sampler)
    known = {request[:2] for request, _ in pairs}
    unseen = [pair for pair in _pairs(dev, position, sampler) if pair[0][:2] not in known]
    checks = sampler.sample(unseen, min(len(unseen), _MAX_DEV_WORDS))
    return train_seq2seq(pairs, checks, seed=seed, position=position, progress=progress)


def _pairs(treebank: Sequence[Written], position: bool, sampler: random.Random) -> list[tuple[Request, str]]:
    """List each distinct word once, and common ones a few times. Forms that are rare for their tags are left out."""
    places: dict[tuple[str, Tags], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for written in treebank:
        for at, form in enumerate(written.folded):
            places[written.line.lemmas[at], written.line.tags[at]][form].append(at + 1)
    pairs = []
    for (lemma, tags), forms in places.items():
        most = max(map(len, forms.values()))
        for form, seen in forms.items():
            if not is_opaque(lemma) and len(form) <= MAX_LETTERS and len(seen) > most / 4:
                for place in sampler.sample(seen, int(len(seen) ** 0.3)):
                    pairs.append((Request(lemma, tags, place if position else None), form))
    return pairs
