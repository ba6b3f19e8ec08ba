"""The training step of each of the morphology's sections. They learn from the sentences that have lemmas and forms."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence

from engine.agreement.features import AGREEING
from engine.learning.corpus import Corpus, annotated, featured
from engine.lexicon.edits import EditTable, mute_letters
from engine.lexicon.form_table import FormTable
from engine.lexicon.lexicon import WELL_KNOWN, Lexicon
from engine.lexicon.spelling import MAX_LETTERS, is_opaque
from engine.lexicon.syncretism import Syncretism
from engine.lexicon.tags import Tags, differences, stands_for, values
from engine.morphology.casing import Caser, train_caser
from engine.morphology.completion import Completer, train_completer
from engine.morphology.contraction import Contractor, train_contractor
from engine.morphology.inflection import Inflector, train_inflector
from engine.morphology.line import Written
from engine.morphology.seq2seq.actions import Request
from engine.morphology.seq2seq.model import Seq2Seq
from engine.morphology.spacing import Spacer, train_spacer
from engine.morphology.twins import with_twins
from engine.progress import Progress

_MAX_DEV_WORDS = 1500
_AKIN_COUNT = 4


def _written(corpus: Corpus) -> list[Written]:
    """The sentences of the sources that have features."""
    return with_twins(Written.all_of(corpus.view(annotated)), corpus.seed)


def _borrowed(corpus: Corpus) -> list[Written]:
    """The others, which only add words."""
    return Written.all_of([each for each in corpus.view(featured) if each.borrowed])


def _forms(treebank: Sequence[Written]) -> Counter[tuple[str, Tags, str]]:
    return Counter((line.lemmas[at], line.tags[at], each.folded[at]) for each in treebank for line, at in each.words())


def _with_akin_pronouns(counts: Counter[tuple[str, Tags, str]]) -> Counter[tuple[str, Tags, str]]:
    """A pronoun's form under tags that say less counts a little under those that say more, unless it is seen there."""
    pronouns = Lexicon.of({key: count for key, count in counts.items() if key[1].upos == "PRON"})
    akin = {
        (lemma, fuller, form): min(seen, _AKIN_COUNT)
        for lemma, tags, form, seen in pronouns
        for fuller in pronouns.paradigm(lemma)
        if seen > 1 and stands_for(tags, fuller) and len(values(fuller)) == len(values(tags)) + 1
        if len(added := differences(tags, fuller)) == 1 and added[0] not in AGREEING
    }
    return Counter(akin | counts)


def lexicon(corpus: Corpus, progress: Progress) -> Lexicon:
    progress("Counting forms", 0.0)
    counts = _forms(corpus.view(_written))
    known = {(lemma, tags.upos, tags.xpos) for lemma, tags, _ in counts}
    for (lemma, tags, form), count in _forms(_borrowed(corpus)).items():
        least = {"NOUN": 2, "ADJ": 2, "ADV": 2, "PRON": WELL_KNOWN}.get(tags.upos)
        if (lemma, tags.upos, tags.xpos) not in known and least and count >= least:
            counts[lemma, tags, form] = count
    return Lexicon.of(_with_akin_pronouns(counts), FormTable.of(corpus.paradigms))


def syncretism(corpus: Corpus, progress: Progress) -> Syncretism:
    return Syncretism.learn(corpus.parts["morphology.lexicon"])


def completer(corpus: Corpus, progress: Progress) -> Completer:
    return train_completer(corpus.view(_written), corpus.parts["morphology.lexicon"], corpus.seed, progress)


def inflector(corpus: Corpus, progress: Progress) -> Inflector:
    known = corpus.parts["morphology.lexicon"]
    edits = EditTable(known, mute_letters(known), corpus.parts["morphology.syncretism"])
    return train_inflector(corpus.view(_written), edits, corpus.parts.get("words"), corpus.seed, progress)


def caser(corpus: Corpus, progress: Progress) -> Caser:
    return train_caser(corpus.view(_written), corpus.seed, progress)


def contractor(corpus: Corpus, progress: Progress) -> Contractor:
    return train_contractor(corpus.view(_written), corpus.seed, progress)


def spacer(corpus: Corpus, progress: Progress) -> Spacer:
    return train_spacer(corpus.view(_written), corpus.parts["morphology.lexicon"].scripts, corpus.seed, progress)


def seq2seq(corpus: Corpus, progress: Progress) -> Seq2Seq:
    """Train the seq2seq. The dev words that training lacks may stop it early."""
    from engine.morphology.seq2seq.network import train_seq2seq

    sampler = random.Random(corpus.seed)
    pairs = _pairs(corpus.view(_written), corpus.position, sampler)
    known = {request[:2] for request, _ in pairs}
    unseen = [pair for pair in _pairs(Written.all_of(corpus.dev), corpus.position, sampler) if pair[0][:2] not in known]
    checks = sampler.sample(unseen, min(len(unseen), _MAX_DEV_WORDS))
    start = corpus.tuned["morphology.seq2seq"] if corpus.tuned else None
    return train_seq2seq(pairs, checks, start=start, seed=corpus.seed, position=corpus.position, progress=progress)


def _pairs(treebank: Sequence[Written], position: bool, sampler: random.Random) -> list[tuple[Request, str]]:
    """List each distinct word once, and common ones a few times. Forms that are rare for their tags are left out."""
    places: dict[tuple[str, Tags], dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for written in treebank:
        for line, at in written.words():
            places[line.lemmas[at], line.tags[at]][written.folded[at]].append(at + 1)
    pairs = []
    for (lemma, tags), forms in places.items():
        most = max(map(len, forms.values()))
        for form, seen in forms.items():
            if not is_opaque(lemma) and len(form) <= MAX_LETTERS and len(seen) > most / 4:
                for place in sampler.sample(seen, int(len(seen) ** 0.3)):
                    pairs.append((Request(lemma, tags, place if position else None), form))
    return pairs
