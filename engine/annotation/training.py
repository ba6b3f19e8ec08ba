"""Training the section `parser`."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, starmap
from statistics import mode

import numpy as np

from engine.annotation import networks
from engine.annotation.analysis import Inventory
from engine.annotation.cues import END, START, Symbols, character_cues, spelling, straighten, word_cues
from engine.annotation.examples import UNGIVEN, RunningText, word_batches
from engine.annotation.layers import Layers
from engine.annotation.lemmas import LemmaRule, Lemmatizer, key_of
from engine.annotation.parser import Parser
from engine.annotation.recipe import Recipe, parser_recipe, tokenizer_recipe
from engine.annotation.sentence import AnnotatedWord, Annotation
from engine.annotation.tokenizer import Tokenizer
from engine.learning.corpus import Corpus, annotated
from engine.learning.threads import one_thread
from engine.lexicon.tags import TYPO, Tags
from engine.progress import Progress, portion
from engine.ud.sentence import Sentence, Token

_LONGEST = 120
"""Longer sentences are left out: they are few, and cost time by the square of their length."""
_MAX_SYMBOLS = 12_000
_MAX_TAGS = 3000
_MAX_RULES = 800


def train_section(corpus: Corpus, progress: Progress) -> Parser | None:
    """Train a parser, unless no sentence has its forms. It goes on from that of `corpus.tuned`, if there is one."""
    sentences = _examples(corpus)
    if not sentences:
        return None
    earlier: Parser | None = corpus.tuned["parser"] if corpus.tuned and "parser" in corpus.tuned else None
    words = sum(len(sentence.words) for sentence in sentences)
    cutting, parsing = (recipe(words, networks.has_gpu()) for recipe in (tokenizer_recipe, parser_recipe))
    if earlier:
        cutting, parsing = _continued(cutting, earlier.tokenizer.layers), _continued(parsing, earlier.layers)
    with one_thread():
        tokenizer = _train_tokenizer(sentences, cutting, earlier, corpus.seed, portion(progress, 0, 0.15))
        inventory = earlier.inventory if earlier else _inventory(sentences, corpus)
        inventory = replace(inventory, lemmatizer=Lemmatizer.of(inventory.lemmatizer.rules, _lemmas(sentences, corpus)))
        network = networks.ParserNetwork(inventory, parsing, corpus.seed)
        networks.initialize(network, corpus.seed, earlier.layers.weights if earlier else None)
        batches = word_batches(sentences, inventory, parsing, np.random.default_rng(corpus.seed))
        layers = networks.fit(network, batches, parsing, "Training the parser", portion(progress, 0.15, 1))
    return Parser(tokenizer, inventory, layers)


def _lemmas(sentences: Sequence[Annotation], corpus: Corpus) -> Iterator[tuple[str, str, str]]:
    """Forms with their word classes and lemmas. A misspelt word, or the first part of one, has another word's lemma."""
    for sentence in sentences:
        parted = {word.head for word in sentence.words if word.deprel == "goeswith"}
        for number, word in enumerate(sentence.words, 1):
            if number not in parted and TYPO not in word.feats:
                yield word.form, word.upos, word.lemma
    yield from ((form, upos, lemma) for lemma, form, upos, _ in corpus.paradigms)


def _continued(recipe: Recipe, earlier: Layers) -> Recipe:
    """A short, gentle training of a network of the earlier one's shape."""
    size, embedding = (earlier.weights[name].shape[1] for name in ("encoder.layers.0.weight_hh_l0", "cues.weight"))
    brief = replace(recipe, steps=recipe.steps // 8 + 1, rate=recipe.rate / 4)
    return replace(brief, size=size, embedding=embedding, depth=earlier.depth)


def _examples(corpus: Corpus) -> list[Annotation]:
    """The sentences that have forms. XPOS is learnt only if most of them have it."""
    usable = [each for each in corpus.sentences if each.reference and each.reference.forms]
    usable = [each for each in usable if len(each.tree) <= _LONGEST] or usable
    with_feats = {each.source for each in annotated(corpus)}
    with_xpos = [each.source for each in usable if each.tree.words[0].xpos]
    xpos_sources = set(with_xpos) if 2 * len(with_xpos) > len(usable) else set()

    def example(number: int, sentence: Sentence) -> Annotation:
        found = Annotation.of(sentence)
        words, tokens = found.words, found.tokens
        if sentence.source not in with_feats:
            words = tuple(word._replace(feats=UNGIVEN) for word in words)
        if sentence.source not in xpos_sources:
            words = tuple(word._replace(xpos=UNGIVEN if xpos_sources else "") for word in words)
        if sentence.reference and not sentence.reference.spaced and number % 2:
            tokens = tuple(_closed_up(tokens))
        return Annotation(words, tokens)

    examples = list(starmap(example, enumerate(usable)))
    return _with_common_lemmas([each.source for each in usable], examples)


def _with_common_lemmas(sources: Sequence[str], sentences: Sequence[Annotation]) -> list[Annotation]:
    """Sources disagree on the lemmas of pronouns, such as “your”. Most sources decide, and of equals the first."""

    def key(word: AnnotatedWord) -> tuple[str, str]:
        return word.form.lower().rpartition("-")[2], word.deprel

    seen: dict[tuple[str, str], dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for source, sentence in zip(sources, sentences, strict=True):
        for word in sentence.words:
            if word.upos == "PRON":
                seen[key(word)][source][word.lemma] += 1
    ranks = list(dict.fromkeys(sources))
    usual = {
        each: mode(lemmas[source].most_common(1)[0][0] for source in ranks if source in lemmas)
        for each, lemmas in seen.items()
        if len(lemmas) > 1
    }

    def settled(word: AnnotatedWord) -> AnnotatedWord:
        return word._replace(lemma=usual.get(key(word), word.lemma)) if word.upos == "PRON" else word

    return [replace(each, words=tuple(map(settled, each.words))) for each in sentences]


def _closed_up(tokens: Sequence[Token]) -> Iterator[Token]:
    """Where a file does not say where the spaces go, show that punctuation may touch a word."""
    for token, following in pairwise(tokens):
        opens = unicodedata.category(token.text[-1]) in ("Ps", "Pi")
        closes = unicodedata.category(following.text[0]) in ("Po", "Pe", "Pf")
        yield token._replace(space_after=not (opens or closes))
    yield tokens[-1]


def _train_tokenizer(
    sentences: Sequence[Annotation], recipe: Recipe, earlier: Parser | None, seed: int, progress: Progress
) -> Tokenizer:
    random = np.random.default_rng(seed)
    running = RunningText.of(sentences, random)
    symbols = (
        earlier.tokenizer.symbols if earlier else Symbols.commonest(character_cues(running.text), _MAX_SYMBOLS // 2)
    )
    network = networks.TokenizerNetwork(symbols.size, recipe, seed)
    networks.initialize(network, seed, earlier.tokenizer.layers.weights if earlier else None)
    layers = networks.fit(network, running.batches(symbols, recipe, random), recipe, "Training the tokenizer", progress)
    parts = Counter(
        (straighten(token.text).lower(), tuple(word.lower() for word in words))
        for sentence in sentences
        for token, words in sentence.token_forms()
        if token.size > 1
    )
    spaced = [" " in token.text for sentence in sentences for token in sentence.tokens]
    contractions = dict(pair for pair, _ in reversed(parts.most_common()))
    return Tokenizer(symbols, layers, dict(sorted(contractions.items())), sum(spaced) > len(spaced) / 100)


def _inventory(sentences: Sequence[Annotation], corpus: Corpus) -> Inventory:
    words = [word for sentence in sentences for word in sentence.words]
    filled = defaultdict(set)
    for _, form, upos, feats in corpus.paradigms:
        filled[key_of(form)].add((upos, feats))
    names: dict[frozenset[tuple[str, str]], str] = {}
    cells = {form: names.setdefault(frozenset(filled[form]), str(len(names))) for form in sorted(filled)}
    forms = [word.form for word in words] + [START, END] * len(sentences)

    given = Counter(Tags(word.upos or "X", word.xpos, word.feats) for word in words)
    tags = [each for each, _ in given.most_common() if UNGIVEN not in each[1:]]
    classes = {each.upos for each in tags}
    tags += [Tags(upos, "", "") for upos in sorted({each.upos for each in given} - classes)]
    rules: Counter[LemmaRule] = Counter()
    for pair, seen in Counter((word.form, word.lemma) for word in words).items():
        rules[LemmaRule.between(*pair)] += seen
    common = [rule for number, (rule, seen) in enumerate(rules.most_common(_MAX_RULES)) if seen > 1 or not number]
    return Inventory(
        Symbols.commonest(word_cues(forms, cells), _MAX_SYMBOLS),
        Symbols.commonest([spelling(dict.fromkeys(forms))], _MAX_SYMBOLS),
        cells,
        sorted(tags[:_MAX_TAGS]),
        ["root", *sorted({word.deprel for word in words if word.head} or {"dep"})],
        Lemmatizer(common, {}),
    )
