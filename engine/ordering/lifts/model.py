"""P(host | word): a log-linear choice among a word's head and that head's ancestors."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from math import exp, log
from typing import NamedTuple, cast

from engine.irtg.forest import SCALE
from engine.learning.choice import ALWAYS, Chooser, Option, Weight
from engine.learning.corpus import Corpus
from engine.learning.fitting import Example, train_chooser
from engine.ordering.lifts.constraints import (
    HOST,
    RARE,
    RISE,
    STAY,
    TEMPLATES,
    TO_SCOPE,
    Filled,
    HostConstraint,
    TemplateSet,
    candidate_hosts,
)
from engine.ordering.lifts.hosting import Hosting
from engine.ordering.lifts.scope import fronting, is_wh, scope
from engine.ordering.model import Case, Evidence
from engine.ordering.properties import Columns, Description, by_tree, describe
from engine.ordering.treebank import Treebank, treebanks
from engine.progress import Progress, portion, silent
from engine.sections import stored
from engine.sections.section import Section
from engine.ud.projectivity import hosts
from engine.ud.tree import Tree

STAYING = 3.0
"""The head's advantage before anything is learnt. It counts as a part of the most general constraint."""
_MOVING = 9.0
"""The same for the clause that a wh-phrase asks about, in a language that always fronts those and nothing else."""
_RATE = 0.3
_MOST_ALIKE = 20
"""How many words one training example may stand for."""
_MOBILE_SHARE, _MOBILE_COUNT = 0.01, 2
"""A kind of word is *mobile* if this share of it is lifted, and this many. Of others, only the relation counts."""


class Kind(NamedTuple):
    """The words in one relation whose heads are in another, the `origin`. Its examples are those that are lifted."""

    relation: str
    origin: str

    @classmethod
    def of(cls, tree: Tree, word: int) -> "Kind":
        return cls(tree.words[word].deprel, tree.words[tree.words[word].head or 0].deprel)


class Tally(NamedTuple):
    """How many words of a kind are lifted, how many stay, and the commonest UPOS of their hosts."""

    lifted: int
    staying: int
    host: str


_Choices = tuple[int, Tree, list[tuple[int, int]]]
"""A sentence's number, its tree, and each word that has a choice of host, with the host that it has."""


def _choices_made(treebank: Treebank) -> Iterator[_Choices]:
    for number, sentence in enumerate(treebank.sentences):
        above = hosts(sentence.tree, sentence.reference.order if sentence.reference else ())
        yield number, sentence.tree, [(at, above[at] or 0) for at, word in enumerate(sentence.tree.words) if word.head]


def _step(path: Sequence[int], host: int, options: Collection[Option]) -> int:
    """Which option stands for a host. The last stands for all higher ones too."""
    return min(path.index(host) if host in path else len(path), len(options) - 1)


class LiftModel:
    """The weights of the constraints, and a tally of each kind of word that the treebank lifts."""

    VERSION = 1

    def __init__(
        self, templates: Sequence[str], tallies: Mapping[Kind, Tally], chooser: Chooser, moving: float
    ) -> None:
        self._priors = {STAY: STAYING, RARE: STAYING, TO_SCOPE: moving}
        self.templates, self.tallies, self._chooser = TemplateSet(templates), tallies, chooser
        self._mobile = {
            kind
            for kind, (lifted, staying, _) in tallies.items()
            if lifted >= max(_MOBILE_COUNT, _MOBILE_SHARE * (lifted + staying))
        }

    def _mobile_words(self, tree: Tree, described: Columns) -> list[bool]:
        """Whether each word is of a mobile kind, or is a wh-phrase, or depends on one."""
        words, wh = tree.words, [is_wh(described, word) for word in range(len(tree))]
        return [
            (word.deprel, words[head].deprel) in self._mobile or own or wh[head]
            for word, own in zip(words, wh, strict=True)
            for head in [word.head or 0]
        ]

    def _hosts(
        self, tree: Tree, described: Columns, word: int, mobile: bool, templates: TemplateSet
    ) -> Iterator[tuple[Iterable[Filled], float]]:
        """The head, and then each higher host or, for a word that is not mobile, all as one. Each has its prior."""
        path = candidate_hosts(tree, word)
        yield templates.filled(STAY if mobile else RARE, described, word, path[:1]), STAYING
        if not mobile:
            yield (), 0.0
            return
        asked_about = scope(tree, described, word) if is_wh(described, word) else None
        for stop, host in enumerate(path[1:], 2):
            prior = self._priors[TO_SCOPE] if host == asked_about else 0.0
            yield templates.filled(RISE, described, word, path[:stop], asked_about), prior

    def _options(self, tree: Tree, described: Columns, word: int, mobile: bool, templates: TemplateSet) -> list[Option]:
        """The same, with the keys of the constraints that are met."""
        found = self._hosts(tree, described, word, mobile, templates)
        return [Option(tuple(map("\t".join, filter(all, filled))), prior) for filled, prior in found]

    @cached_property
    def _weights(self) -> dict[Filled, float]:
        return {tuple(key.split("\t")): weight for key, weight in self._chooser.weights_by_aspect(ALWAYS).items()}

    def _log_shares(self, tree: Tree, described: Columns, word: int, mobile: bool) -> list[int]:
        weight, found = self._weights.get, self._hosts(tree, described, word, mobile, self.templates)
        scores = [sum(filter(None, map(weight, filled)), prior) for filled, prior in found]
        log_z = (top := max(scores)) + log(sum([exp(score - top) for score in scores]))
        return [round((score - log_z) * SCALE) for score in scores]

    def hosting(self, tree: Tree) -> Hosting:
        """The probabilities for one tree."""
        return self.hostings([tree])[0]

    def hostings(self, trees: Sequence[Tree]) -> list[Hosting]:
        """The same for several. Of the words that are not mobile, one in each relation is asked."""
        by_relation: dict[str, list[int]] = {}
        found = []
        for tree, described in zip(trees, by_tree(describe(*trees)), strict=True):
            choices = {}
            for index, (word, mobile) in enumerate(zip(tree.words, self._mobile_words(tree, described), strict=True)):
                if not word.head:
                    continue
                if mobile:
                    choices[index] = self._log_shares(tree, described, index, mobile)
                    continue
                if word.deprel not in by_relation:
                    by_relation[word.deprel] = self._log_shares(tree, described, index, mobile)
                choices[index] = by_relation[word.deprel]
            found.append(Hosting(tree, choices))
        return found

    def evidence(self, tree: Tree, word: int, host: int) -> list[Evidence]:
        """The weighted constraints that a word meets under one host."""
        described = describe(tree)
        options = self._options(tree, described, word, self._mobile_words(tree, described)[word], self.templates)
        found = []
        for key in options[_step(candidate_hosts(tree, word), host, options)].aspects:
            source, prior = HostConstraint(key), self._priors.get(key, 0.0)
            for _, _, weight, chosen, offered in self._chooser.weights(key) or [Weight(key, ALWAYS, 0.0)]:
                found.append(
                    Evidence(str(source), prior + weight, chosen, offered - chosen, source, words=(word, host))
                )
        return [each for each in found if each.weight]

    def base_rate(self, evidence: Evidence) -> float | None:
        """For a constraint on staying or on rising: the share of all words with a choice that do so."""
        general = [each for key in (STAY, RARE) for each in self._chooser.weights(key)]
        demand = cast(HostConstraint, evidence.source).template.demand
        if demand == HOST or not (offered := sum(each.offered for each in general)):
            return None
        staying = sum(each.chosen for each in general) / offered
        return 1 - staying if demand == RISE else staying

    def cases(self, source: Hashable, treebank: Treebank) -> list[Case]:
        """Find what a constraint or a tally counted."""
        found = []
        templates = TemplateSet([source.template.name] if isinstance(source, HostConstraint) else [])
        for number, tree, made in _choices_made(treebank):
            described = Description(tree)
            mobile = self._mobile_words(tree, described)
            for word, host in made:
                if isinstance(source, HostConstraint):
                    options = self._options(tree, described, word, mobile[word], templates)
                    met = [source.key in option.aspects for option in options]
                    if any(met) and not all(met):
                        found.append(Case(number, (word, host), met[_step(candidate_hosts(tree, word), host, options)]))
                elif source == Kind.of(tree, word):
                    found.append(Case(number, (word, host), host != tree.words[word].head))
        return found

    @classmethod
    def train(cls, treebank: Treebank, seed: int = 0, progress: Progress = silent) -> "LiftModel":
        """Tally the lifts, and weight the constraints."""
        progress("Finding lifts", 0)
        sentences = list(_choices_made(treebank))
        staying: Counter[Kind] = Counter()
        host_tags: dict[Kind, Counter[str]] = {}
        for _, tree, made in sentences:
            for word, host in made:
                if host == tree.words[word].head:
                    staying[Kind.of(tree, word)] += 1
                else:
                    host_tags.setdefault(Kind.of(tree, word), Counter())[tree.words[host].upos] += 1
        tallies = {
            kind: Tally(tags.total(), staying[kind], max(sorted(tags), key=tags.__getitem__))
            for kind, tags in sorted(host_tags.items())
        }
        moving = round(_MOVING * fronting(treebank) * 4) / 4
        examples = cls(TEMPLATES, tallies, Chooser(), moving)._examples(sentences, portion(progress, 0, 0.5))
        chooser = train_chooser(
            examples,
            rate=_RATE,
            counted=True,
            keep=(STAY, RARE, TO_SCOPE),
            seed=seed,
            progress=portion(progress, 0.5, 1),
        )
        return cls(TEMPLATES, tallies, chooser, moving)

    def _examples(self, sentences: Sequence[_Choices], progress: Progress) -> list[Example]:
        """Most words are not mobile and stay, and there one example stands for many."""
        examples: list[Example] = []
        alike: Counter[str] = Counter()
        options_of: dict[str, list[Option]] = {}
        for number, tree, made in sentences:
            if number % 1000 == 0:
                progress("Finding lifts", number / len(sentences))
            described = Description(tree)
            mobile = self._mobile_words(tree, described)
            for word, host in made:
                relation = tree.words[word].deprel
                if host == tree.words[word].head and not mobile[word]:
                    alike[relation] += 1
                    if relation not in options_of:
                        options_of[relation] = self._options(tree, described, word, mobile[word], self.templates)
                else:
                    options = self._options(tree, described, word, mobile[word], self.templates)
                    examples.append(Example(options, (ALWAYS,), _step(candidate_hosts(tree, word), host, options)))
        for relation, count in alike.items():
            weights = (min(_MOST_ALIKE, count - start) for start in range(0, count, _MOST_ALIKE))
            examples += [Example(options_of[relation], (ALWAYS,), 0, weight) for weight in weights]
        return examples

    def section(self) -> Section:
        return self._chooser.section(
            self.VERSION,
            templates=list(self.templates.names),
            moving=self._priors[TO_SCOPE],
            relations=[kind.relation for kind in self.tallies],
            origins=[kind.origin for kind in self.tallies],
            hosts=[tally.host for tally in self.tallies.values()],
            lifted=[tally.lifted for tally in self.tallies.values()],
            staying=[tally.staying for tally in self.tallies.values()],
        )

    @classmethod
    def from_section(cls, section: Section) -> "LiftModel":
        templates = stored.list_of(str, section, "templates")
        stored.require(len(templates) <= 1000, "too many templates")
        lifted, staying = (stored.list_of(int, section, key) for key in ("lifted", "staying"))
        rows = zip(stored.table(section, "relations", "origins", "hosts"), lifted, staying, strict=True)
        tallies = {Kind(relation, origin): Tally(up, kept, host) for (relation, origin, host), up, kept in rows}
        stored.require(0 <= (moving := float(section.data["moving"])) <= 100, "a weight is out of range")
        return cls(templates, tallies, Chooser.from_section(section), moving)


def train_section(corpus: Corpus, progress: Progress) -> LiftModel:
    return LiftModel.train(corpus.view(treebanks)[0], corpus.seed, progress)
