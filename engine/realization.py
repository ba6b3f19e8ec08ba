"""From tree to text, in stages: `complete` the typed tree, `_search` its orders, and `spell_out` each derivation."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from math import exp
from numbers import Integral
from typing import Any, NamedTuple

from engine.agreement.completion import Completion
from engine.errors import OrdinoError
from engine.irtg.forest import SCALE
from engine.irtg.kbest import Derivation
from engine.models import Model, choose_model
from engine.models.lm import LIST_LENGTH, lm_terms
from engine.morphology.surface import Surface
from engine.ordering.commas import PENALTY
from engine.ordering.grammar import SentenceGrammar
from engine.ordering.rule import OrderingRule
from engine.settings import MAX_K, Settings
from engine.ud.arguments import within_limit
from engine.ud.projectivity import Lift
from engine.ud.sentence import Notice, Refusal, Sentence
from engine.ud.tree import Tree
from engine.ud.writing import as_runner_up, format_realized
from engine.version import __version__

_BATCH = 500
"""How many orders are inflected together."""


@dataclass(frozen=True)
class Candidate:
    """One derivation, with its sentence and its place in the ranking."""

    derivation: Derivation[OrderingRule]
    surface: Surface
    lm: float | None = None
    """The language model's term, already weighted, if one was asked."""
    rank: int = 1
    """Tied candidates share a rank."""
    tied: bool = False
    stranded: int = 0
    """For a rival, how many more commas it strands than the best order does."""

    @property
    def order(self) -> tuple[int, ...]:
        """The tree's words from first to last."""
        return self.derivation.key

    @property
    def text(self) -> str:
        return self.surface.text

    @cached_property
    def rules(self) -> tuple[OrderingRule, ...]:
        """The rules that attach dependents, from the root down."""
        return tuple(rule for rule in self.derivation.rules() if len(rule.sequence) > 1)

    @cached_property
    def lifts(self) -> tuple[Lift, ...]:
        """The words that are ordered around an ancestor of their head, so that arcs cross."""
        return tuple(sorted(lift for rule in self.rules for lift in rule.lifts))

    @property
    def fixed(self) -> int:
        """The log weight in fixed point."""
        return sum(rule.fixed for rule in self.rules) + round((self.lm or 0) * SCALE) - self.stranded * PENALTY

    @property
    def log_weight(self) -> float:
        return self.fixed / SCALE

    @property
    def weight(self) -> float:
        return exp(self.log_weight)


@dataclass(frozen=True)
class Realization:
    """The k best sentences for a tree."""

    completion: Completion
    model: Model
    settings: Settings
    grammar: SentenceGrammar
    candidates: tuple[Candidate, ...]
    notices: tuple[Notice, ...] = ()

    @property
    def sentence(self) -> Sentence:
        """The input as it was ordered: with its features completed, and without hints if they were turned off.

        Word indices refer to this sentence's tree.
        """
        return self.completion.sentence

    @property
    def best(self) -> Candidate:
        return self.candidates[0]

    @property
    def text(self) -> str:
        return self.best.text

    @property
    def approximate(self) -> bool:
        """Whether some domain was too wide for exact search."""
        return bool(self.grammar.approximate)

    @property
    def signature(self) -> str:
        return signature(self.model, self.settings)

    def __str__(self) -> str:
        return self.text

    def to_json(self) -> dict[str, Any]:
        """One line of `ordino realize --format json`. Words are named by their IDs in the input."""
        ids, forms = self.sentence.ids, self.best.surface.forms
        derivations = [
            {
                "rank": candidate.rank,
                "tied": candidate.tied,
                "text": candidate.text,
                "order": [ids[word] for word in candidate.order],
                "log_weight": candidate.log_weight,
                "lm": candidate.lm,
                "lifts": lifts_json(candidate.lifts, ids),
                "rules": [
                    {
                        "rule": rule.notation(self.grammar.tags),
                        "head": ids[rule.head],
                        "order": [ids[word] for word in rule.sequence],
                        "weight": rule.weight,
                        "log_weight": rule.log_weight,
                        "added": rule.added,
                    }
                    for rule in candidate.rules
                ],
            }
            for candidate in self.candidates
        ]
        return {
            "sent_id": self.sentence.sent_id,
            "text": self.text,
            "tokens": [token.text for token in self.best.surface.tokens],
            "order": derivations[0]["order"],
            "forms": [form.text for form in forms],
            "completed": self.completion.to_json(),
            "guessed": [ids[word] for word, form in zip(self.best.order, forms, strict=True) if form.guessed],
            "derivations": derivations,
            "approximate": self.approximate,
            "signature": self.signature,
            "error": None,
        }


def lifts_json(lifts: Iterable[Lift], ids: Sequence[int]) -> list[dict[str, int]]:
    """Lifts, with their words named by their IDs in the input."""
    return [{"word": ids[word], "head": ids[head], "host": ids[host]} for word, head, host in lifts]


def to_conllu(result: Realization, columns: Sequence[str] = (), notices: list[Notice] | None = None) -> str:
    """Each candidate as a sentence, with the further `columns` of its file. What cannot be kept goes to `notices`."""
    written = []
    for place, each in enumerate(result.candidates, start=1):
        sentence = result.sentence if place == 1 else as_runner_up(result.sentence, place)
        comments = [f"realized_by = {result.signature}"]
        if len(result.candidates) > 1:
            comments += [f"rank = {each.rank}", f"log_weight = {each.log_weight:.4f}"]
        forms = [form.text for form in each.surface.forms]
        written.append(format_realized(sentence, each.order, forms, each.surface.tokens, comments, columns, notices))
    return "".join(written)


def refusal_json(refusal: Refusal) -> dict[str, Any]:
    """The line of `ordino realize --format json` that keeps a refused sentence's place."""
    error = {"line": refusal.error.line, "message": refusal.error.message}
    empty: dict[str, Any] = {"text": ""} | {
        key: [] for key in ("tokens", "order", "forms", "completed", "guessed", "derivations")
    }
    return {"sent_id": refusal.sent_id, **empty, "approximate": False, "signature": None, "error": error}


def signature(model: Model, settings: Settings) -> str:
    """Names the release, model and settings behind a result."""
    return f"ordino:{__version__}|model:{model.name}|{settings}"


def realize(
    sentence: Sentence | Tree | Refusal, model: Model | str | None = None, settings: Settings | None = None, k: int = 1
) -> Realization:
    """Find the `k` best sentences for one tree. Given a refused sentence, raise its error."""
    result = next(realize_all([sentence], model, settings, k))
    if isinstance(result, Refusal):
        raise result.error
    return result


def realize_all(
    sentences: Iterable[Sentence | Tree | Refusal],
    model: Model | str | None = None,
    settings: Settings | None = None,
    k: int = 1,
    *,
    brief: bool = False,
) -> Iterator[Realization | Refusal]:
    """Realize a stream of sentences, a batch at a time. Refusals pass through in their places.

    Without a `model`, the one that fits the first sentences is used for all. Whoever needs only the words saves time
    with `brief`: it does not look whether the last sentence is tied, nor say where a form came from.
    """
    if not (isinstance(k, Integral) and 1 <= k <= MAX_K):
        raise OrdinoError(f"k must be a whole number from 1 to {MAX_K:,}, not {k!r}")
    model, sentences = choose_model(model, sentences)
    settings = Settings.given(settings)
    listed = max(k, LIST_LENGTH) if settings.lm else k
    for batch in batches((within_limit(each, k) for each in sentences), max(1, _BATCH // listed)):
        readable = [each for each in batch if not isinstance(each, Refusal)]
        done = iter(_realize_batch(readable, model, settings, k, listed, brief))
        for each in batch:
            yield each if isinstance(each, Refusal) else next(done)


def batches(items: Iterable[Any], size: int) -> Iterator[list[Any]]:
    """Cut a stream into lists. If the stream fails, what came before is still yielded."""
    batch = []
    try:
        for item in items:
            batch.append(item)
            if len(batch) == size:
                yield batch
                batch = []
    except OrdinoError:
        yield batch
        raise
    if batch:
        yield batch


def _realize_batch(
    batch: Sequence[Sentence | Tree], model: Model, settings: Settings, k: int, listed: int, brief: bool
) -> Iterator[Realization]:
    completions = complete(
        [each if isinstance(each, Sentence) else Sentence.of(each) for each in batch], model, settings
    )
    # One derivation more than is shown tells whether the last one is tied.
    searched = listed if brief else listed + 1
    grammars = model.ordering(settings.order).grammars([each.sentence.tree for each in completions], settings, searched)
    searches = [_search(grammar, model, settings, searched) for grammar in grammars]
    found = [(each.sentence, search.derivations[:listed]) for each, search in zip(completions, searches, strict=True)]
    spelt = spell_out(found, model, settings, brief)
    for completion, search, candidates in zip(completions, searches, spelt, strict=True):
        unlisted = [replace(candidates[0], derivation=each).fixed for each in search.derivations[listed:]]
        if settings.lm:
            candidates.sort(key=lambda each: -each.fixed)
            unlisted = []
        yield Realization(
            completion,
            model,
            settings,
            search.grammar,
            _ranked(candidates, unlisted)[:k],
            completion.notices + search.notices,
        )


def complete(sentences: Sequence[Sentence], model: Model, settings: Settings) -> list[Completion]:
    """The first stage: from the trees as they were typed to those that are ordered."""
    lexicon = model.morphology.lexicon
    typed = [each if settings.hints else each.without_hints() for each in sentences]
    typed = [each.with_words(lexicon.without_foreign_tags(each.tree.words))[0] for each in typed]
    return model.agreement.complete(typed) if model.agreement else list(map(Completion.of, typed))


def spell_out(
    found: Sequence[tuple[Sentence, Sequence[Derivation[OrderingRule]]]],
    model: Model,
    settings: Settings,
    brief: bool = False,
) -> list[list[Candidate]]:
    """The last stage, for the realizer's derivations and for a rival alike: inflect, and ask any language model."""
    orders = [(sentence, [each.key for each in derivations]) for sentence, derivations in found]
    spelt = []
    for (_, derivations), surfaces in zip(found, inflect(orders, model, settings, brief), strict=True):
        terms = lm_terms(settings.lm, [each.text for each in surfaces]) if settings.lm else [None] * len(surfaces)
        spelt.append([Candidate(*each) for each in zip(derivations, surfaces, terms, strict=True)])
    return spelt


def inflect(
    orders: Sequence[tuple[Sentence, Sequence[Sequence[int]]]], model: Model, settings: Settings, brief: bool = False
) -> list[list[Surface]]:
    """Spell out several orders of each of several sentences, in one batch."""
    modes = [settings.inflect if sentence.lemmatized else "none" for sentence, _ in orders]
    done = {}
    for mode in set(modes):
        chosen = (pair for pair, own in zip(orders, modes, strict=True) if own == mode)
        items = [(sentence.tree, order) for sentence, several in chosen for order in several]
        done[mode] = iter(model.morphology.surfaces(items, mode, settings.forms, brief))
    return [list(islice(done[mode], len(several))) for mode, (_, several) in zip(modes, orders, strict=True)]


class _Search(NamedTuple):
    grammar: SentenceGrammar
    derivations: list[Derivation[OrderingRule]]
    notices: tuple[Notice, ...]


def _search(grammar: SentenceGrammar, model: Model, settings: Settings, k: int) -> _Search:
    distinct = not settings.all_derivations
    notices: tuple[Notice, ...] = ()
    if settings.backend == "alto":
        from engine.ordering.alto import AltoTimeout, alto_derivations

        try:
            return _Search(grammar, alto_derivations(grammar, k, distinct), notices)
        except AltoTimeout:
            notices = (Notice("alto ran out of time, so the built-in parser took over"),)
            if binary := model.ordering(settings.order).fallback(grammar.tree, settings):
                grammar = binary
                notices = (Notice("alto ran out of time, so this sentence fell back to binary rules, as in the paper"),)
    return _Search(grammar, grammar.best(k) if distinct else list(islice(grammar.derivations(distinct), k)), notices)


def _ranked(candidates: Sequence[Candidate], unlisted: Sequence[int]) -> tuple[Candidate, ...]:
    if len(candidates) + len(unlisted) == 1:
        return tuple(candidates)
    weights = [candidate.fixed for candidate in candidates]
    equals = Counter([*weights, *unlisted])
    return tuple(
        replace(candidate, rank=weights.index(weight) + 1, tied=equals[weight] > 1)
        for candidate, weight in zip(candidates, weights, strict=True)
    )
