"""Learning to complete trees, from the treebank's own with their features hidden as people leave them out."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from engine.agreement.citation_forms import CitationForms
from engine.agreement.features import CLOSED, NOMINAL, NONE, VERBAL, parse
from engine.agreement.grounds import Ground, agreements
from engine.agreement.hiding import as_typed
from engine.agreement.inventory import Inventory, plain
from engine.agreement.model import Agreement
from engine.agreement.questions import Questioner
from engine.agreement.syntax import Syntax
from engine.learning.choice import Chooser
from engine.learning.corpus import Corpus, annotated
from engine.learning.fitting import Example, train_chooser
from engine.lexicon.tags import Tags
from engine.progress import Progress, portion
from engine.ud.sentence import Sentence

WORDS = 30_000
"""How many words are posed. Common constructions are thinned out, and the words of a small treebank are posed again."""
_MAX_PASSES = 2
_GOVERNED = 8
"""Subjects and objects are posed this much more often, since single verbs may govern their case."""
_RATE = 0.18
_NEGLECT = 0.1
"""A source that gives a feature this much more seldom than the others do does not annotate it."""


def train_agreement(corpus: Corpus, progress: Progress) -> Agreement:
    """Learn from the sources that have features."""
    progress("Learning agreement", 0)
    sentences = corpus.view(annotated)
    trees = [Syntax(each.tree) for each in sentences]
    cells = Counter((each.lemma(word), _cell_of(each, word)) for each in trees for word in range(len(each.words)))
    inflected = {cell.upos for _, cell in cells if cell.feats}
    inventory = Inventory((*key, count) for key, count in sorted(cells.items()) if key[1].upos in inflected)
    counts = _count_agreement(trees)
    examples = _examples(
        Questioner(inventory, counts), sentences, trees, Random(corpus.seed), portion(progress, 0.1, 0.5)
    )
    chooser = train_chooser(examples, rate=_RATE, seed=corpus.seed, progress=portion(progress, 0.5, 0.9))
    return Agreement(
        inventory,
        CitationForms.learn(sentences),
        chooser,
        dict(sorted((counts | _count_government(trees, chooser)).items())),
    )


def _cell_of(syntax: Syntax, word: int) -> Tags:
    own = syntax.words[word]
    return Tags(own.upos, own.xpos, plain(own.feats))


def _construction(syntax: Syntax, word: int) -> tuple[str, ...]:
    """What makes a word's place one of a kind, whatever its own features are."""
    own = syntax.words[word]
    markers = [syntax.lemma(each) for each in syntax.tree.dependents[word] if syntax.relations[each] in ("aux", "case")]
    key = [own.upos, own.deprel, syntax.lemma(word) if own.upos in CLOSED else "", *markers[:1]]
    for controller in syntax.controllers(word)[: 2 if own.upos in VERBAL else 1]:
        other = syntax.words[controller.word]
        key += [controller.role, other.feats if other.upos == "PRON" else syntax.value(controller, "Number")]
    return tuple(key)


def _sample(inventory: Inventory, trees: Sequence[Syntax], random: Random) -> list[dict[int, set[int]]]:
    """For each pass, the words to pose in each tree: as many of each construction as make `WORDS` in all."""
    groups = defaultdict(list)
    for number, syntax in enumerate(trees):
        for word, own in enumerate(syntax.words):
            if own.upos in inventory.classes and "Typo" not in syntax.feats[word]:
                groups[_construction(syntax, word)].append((number, word))
    sizes = [len(group) * _MAX_PASSES for group in groups.values()]
    quota = 1.0
    while quota < WORDS and sum(min(size, quota * size**0.4) for size in sizes) < WORDS:
        quota *= 1.2
    passes: list[dict[int, set[int]]] = [defaultdict(set) for _ in range(_MAX_PASSES)]
    for ((upos, relation, *_), group), size in zip(groups.items(), sizes, strict=True):
        random.shuffle(group)
        governed = relation.startswith(("nsubj", "obj", "iobj")) and upos in NOMINAL
        more = _GOVERNED if governed and "Case" in inventory.features[upos] else 1
        for turn in range(min(size, round(more * quota * size**0.4))):
            number, word = group[turn % len(group)]
            passes[turn // len(group)][number].add(word)
    return passes


def _neglected(sentences: Sequence[Sentence]) -> set[tuple[str, str, str]]:
    """The features of each word class that a source does not annotate, though others do."""
    cells = Counter((each.source, word.upos, word.feats) for each in sentences for word in each.tree.words)
    words: Counter[tuple[str, str]] = Counter()
    having: Counter[tuple[str, str, str]] = Counter()
    for (source, upos, feats), count in cells.items():
        words[source, upos] += count
        having.update({(source, upos, name): count for name in parse(feats)})
    return {
        (other, upos, name)
        for (source, upos, name), count in having.items()
        for other, same in words
        if same == upos and count > 20
        if having[other, upos, name] / words[other, upos] < _NEGLECT * count / words[source, upos]
    }


def _examples(
    questioner: Questioner,
    sentences: Sequence[Sentence],
    trees: Sequence[Syntax],
    random: Random,
    progress: Progress,
) -> Iterator[Example]:
    neglected = _neglected(sentences)
    work = [item for chosen in _sample(questioner.inventory, trees, random) for item in sorted(chosen.items())]
    for done, (number, posed) in enumerate(work):
        progress("Learning agreement", done / len(work))
        full = trees[number]
        syntax = Syntax(full.tree, as_typed(full, random), xpos=False)
        for word in syntax.sequence:
            right = parse(plain(full.words[word].feats))
            if word in posed:
                for question in questioner.ask(syntax, word, left_out=_cell_of(full, word)):
                    value = syntax.feats[word][question.feature] = right.get(question.feature, NONE)
                    kind = sentences[number].source, full.words[word].upos, question.feature
                    if value in question.values and kind not in neglected:
                        yield Example(*question.choice, question.values.index(value))
            syntax.feats[word] = dict(right)


def _count_agreement(trees: Sequence[Syntax]) -> dict[Ground, tuple[int, int]]:
    cases = Counter(
        (ground, same)
        for each in trees
        for word in range(len(each.words))
        for ground, _, same in agreements(each, word)
    )
    return {ground: (cases[ground, True], cases[ground, False]) for ground, _ in cases}


def _count_government(trees: Sequence[Syntax], chooser: Chooser) -> dict[Ground, tuple[int, int]]:
    """Count the cases of each cue that has a weight, for the values that often go with it."""
    cells: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for syntax in trees:
        for word, own in enumerate(syntax.words):
            for key in {cue.key for cue in syntax.cues(word)}:
                cells[own.upos, key][own.feats] += 1
    counts = {}
    weighted = {each.cue for aspect in chooser.aspects for each in chooser.weights(aspect) if abs(each.value) >= 0.1}
    for (upos, key), seen in cells.items():
        if key in weighted:
            pairs: Counter[tuple[str, str]] = Counter()
            for feats, count in seen.items():
                pairs.update(dict.fromkeys(parse(feats).items(), count))
            total = seen.total()
            for (feature, value), count in pairs.items():
                if count > 1 and count >= 0.3 * total:
                    counts[Ground("government", upos, feature, key, value)] = count, total - count
    return counts
