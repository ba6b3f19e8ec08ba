"""Treebank rules, after BME-UW at SR'19 (Kovács, Ács, Ács, Kornai and Recski 2019).

Each configuration seen in the treebank, a head's tag with the ordered relations and tags around it, is a rule of
weight (count + 1) / Z. Rules may stack on one head. For a tree, the rules that fit none of its heads are dropped,
then those that contradict the sign of a hint; binary rules are added where no rule covers a whole domain.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import islice, permutations, product

from engine.irtg.forest import SCALE
from engine.learning.corpus import Corpus
from engine.ordering.domain import DomainOrder
from engine.ordering.grammar import SentenceGrammar
from engine.ordering.hints import contradictions
from engine.ordering.model import Case, Evidence, Funnel, OrderingModel, Query, Underivable, hint_error
from engine.ordering.rule import OrderingRule, Rules
from engine.ordering.treebank import Treebank, treebanks
from engine.ordering.treebank_rules.table import Configuration, RuleTable, Slot, tag_of
from engine.progress import Progress
from engine.sections.section import Section
from engine.settings import Settings, Tags
from engine.ud.tree import Tree

MAX_DEPENDENTS = 10
MAX_EDGES = 30_000
"""A domain past either limit gets binary rules only. They take the place of the paper's timeout."""
KNOWN_XPOS = 0.7
"""The share of a tree's XPOS tags that the model must know; below it, they are from another tag set."""


def _distinct(choices: Sequence[Sequence[int]], chosen: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
    """Like `product`, without the tuples that repeat a word."""
    if len(chosen) == len(choices):
        yield chosen
        return
    for word in choices[len(chosen)]:
        if word not in chosen:
            yield from _distinct(choices, (*chosen, word))


class _Domain:
    """One head of a tree, as the rules of one table see it."""

    def __init__(self, tree: Tree, head: int, table: RuleTable) -> None:
        self.tree, self.head, self.table = tree, head, table
        self.size = len(tree.dependents[head])
        self.tag = tag_of(tree, head, table.tags)
        self.slots: dict[Slot, list[int]] = defaultdict(list)
        for word in tree.dependents[head]:
            self.slots[tree.words[word].deprel, tag_of(tree, word, table.tags)].append(word)
        self.has_alike = len(self.slots) < self.size
        self.sides = self._allowed(-1), self._allowed(1)

    def _allowed(self, side: int) -> dict[Slot, list[int]]:
        words = self.tree.words
        return {
            slot: [word for word in alike if (words[word].hint or 0) * side >= 0] for slot, alike in self.slots.items()
        }

    def instances(self, configuration: Configuration, hinted: bool = True) -> Iterator[tuple[int, ...]]:
        """Every way to fill the slots with dependents, on the sides that their hints name."""
        left, right = self.sides if hinted else (self.slots, self.slots)
        choices = [
            *map(left.__getitem__, configuration.left),
            [self.head],
            *map(right.__getitem__, configuration.right),
        ]
        return _distinct(choices) if self.has_alike else product(*choices)

    def binary(self) -> dict[Configuration, list[tuple[int, ...]]]:
        """A binary rule for each dependent, in both directions unless it has a hint."""
        tags = self.table.tags
        sides = (pair for slot in self.slots for pair in (((slot,), ()), ((), (slot,))))
        configurations = (Configuration(tags, self.tag, left, right) for left, right in sides)
        return {each: found for each in configurations if (found := list(self.instances(each)))}

    def seen(self) -> dict[Configuration, list[tuple[int, ...]]] | None:
        """The treebank's rules that survive pruning, or None if their chart would be too large."""
        if self.size > MAX_DEPENDENTS:
            return None
        kept, edges = {}, 0
        for configuration in self.table.fitting(self.tag, self.slots):
            if found := list(islice(self.instances(configuration), MAX_EDGES + 1)):
                kept[configuration] = found
                edges += len(found) << (self.size + 1 - len(found[0]))
                if edges > MAX_EDGES:
                    return None
        return kept


class IrtgModel(OrderingModel):
    """One table of rules for XPOS and one for UPOS."""

    VERSION = 1

    def __init__(self, tables: Mapping[Tags, RuleTable]) -> None:
        self.tables = tables

    @classmethod
    def train(cls, treebank: Treebank) -> "IrtgModel":
        """Count configurations."""
        tables: dict[Tags, RuleTable] = {}
        trees = [sentence.tree for sentence in treebank.sentences]
        both: tuple[Tags, ...] = ("xpos", "upos")
        for tags in both:
            counts = Counter(Configuration.of(domain.tree, domain.sequence, tags) for domain in treebank.domains)
            leaves = Counter(
                tag_of(tree, word, tags) for tree in trees for word, size in enumerate(tree.sizes) if size == 1
            )
            roots = len(trees) + len({tag_of(tree, 0, tags) for tree in trees})
            ranked = dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))
            tables[tags] = RuleTable(tags, ranked, dict(sorted(leaves.items())), roots)
        return cls(tables)

    def table_for(self, tree: Tree, settings: Settings) -> RuleTable:
        """The table that the settings name, or UPOS where the tree's XPOS is missing or foreign."""
        known = self.tables["xpos"].head_totals
        usable = sum(word.xpos in known for word in tree.words) >= KNOWN_XPOS * len(tree)
        return self.tables[settings.tags if usable else "upos"]

    def grammar(self, tree: Tree, settings: Settings, k: int = 1, binary: bool = False) -> SentenceGrammar:
        """Prune the table for a tree. `binary` gives the paper's fallback, binary rules alone, for every domain."""
        table = self.table_for(tree, settings)
        rules: list[OrderingRule] = []
        chained = set()
        for head in (word for word, dependents in enumerate(tree.dependents) if dependents):
            domain = _Domain(tree, head, table)
            kept = None if binary else domain.seen()
            if kept is None:
                kept = {}
                chained.add(head)
            covering = [each for each, found in kept.items() if len(found[0]) > domain.size]
            if covering:
                favoured = covering if len(covering) == 1 else []
            else:
                fallback = domain.binary()
                favoured = [each for each in fallback if each in table.counts]
                kept |= fallback
            for each, found in kept.items():
                fixed = table.fixed_weight(each, settings, bonus=settings.adapt and each in favoured)
                name, added = table.names.get(each, "added"), each not in table.counts
                rules += [OrderingRule(head, sequence, fixed, name, each, added) for sequence in found]
        tags = tuple(tag_of(tree, word, table.tags) for word in range(len(tree)))
        return SentenceGrammar(tree, tuple(rules), tags, frozenset(chained), frozenset(chained))

    def fallback(self, tree: Tree, settings: Settings) -> SentenceGrammar:
        return self.grammar(tree, settings, binary=True)

    def derive(self, grammar: SentenceGrammar, sequence: Sequence[int]) -> Rules:
        tree, head = grammar.tree, DomainOrder(sequence).head
        for first, second in contradictions(tree, sequence):
            if head in (first, second):
                raise self._pruned(grammar, sequence, hint_error(tree, first, second))
        # The spans around the head that the pruned rules can build, shorter ones first.
        middle = sequence.index(head)
        place = {word: number for number, word in enumerate(sequence)}
        growing = defaultdict(list)
        for rule in grammar.rules_by_head[head]:
            cut = rule.sequence.index(head)
            left, right = rule.sequence[:cut], rule.sequence[cut + 1 :]
            end = place[left[-1]] + 1 if left else None
            start = place[right[0]] if right else None
            if (end is None or (end <= middle and tuple(sequence[max(0, end - cut) : end]) == left)) and (
                start is None or (start > middle and tuple(sequence[start : start + len(right)]) == right)
            ):
                growing[end, start].append((rule, len(left), len(right)))
        best: dict[tuple[int, int], tuple[int, OrderingRule | None, tuple[int, int]]] = {
            (middle, middle + 1): (0, None, (0, 0))
        }
        for span in product(range(middle, -1, -1), range(middle + 1, len(sequence) + 1)):
            if span in best:
                for ends in (span, (span[0], None), (None, span[1])):
                    for rule, to_left, to_right in growing.get(ends, ()):
                        wider, weight = (span[0] - to_left, span[1] + to_right), best[span][0] + rule.fixed
                        if wider not in best or weight > best[wider][0]:
                            best[wider] = weight, rule, span
        if (span := (0, len(sequence))) not in best:
            raise self._no_rule(grammar, sequence)
        rules = []
        while (last := best[span][1]) is not None:
            rules.append(last)
            span = best[span][2]
        return tuple(reversed(rules))

    def _table_of(self, grammar: SentenceGrammar) -> RuleTable:
        source = grammar.rules[0].source if grammar.rules else None
        return self.tables[source.tags if isinstance(source, Configuration) else "upos"]

    def _pruned(self, grammar: SentenceGrammar, sequence: Sequence[int], error: Underivable) -> Underivable:
        """Add to an error the rule that the hint pruned, if the treebank has it."""
        table = self._table_of(grammar)
        if (rule := Configuration.of(grammar.tree, sequence, table.tags)) not in table.counts:
            return error
        message = f"{error}. That hint pruned {table.names[rule]}, {rule}, whose count is {table.counts[rule]:,}"
        return Underivable(message, error.kind, error.words)

    def _no_rule(self, grammar: SentenceGrammar, sequence: Sequence[int]) -> Underivable:
        tree, head, table = grammar.tree, DomainOrder(sequence).head, self._table_of(grammar)
        pairs = [
            pair for pair in permutations(sequence, 2) if head in pair and sorted(pair, key=sequence.index) == [*pair]
        ]
        unseen = [pair for pair in pairs if Configuration.of(tree, pair, table.tags) not in table.counts]
        binary = ", ".join(str(Configuration.of(tree, pair, table.tags)) for pair in unseen)
        return Underivable(
            f"the rule {Configuration.of(tree, sequence, table.tags)} for “{tree.words[head].lemma}” was never seen, "
            f"and smaller rules cannot build it either: {binary} was never seen. No binary rules were added, "
            "since another rule covers this head's dependents",
            "rule",
            tuple(dict.fromkeys(word for pair in unseen for word in pair)),
        )

    def evidence(self, tree: Tree, rule: OrderingRule) -> list[Evidence]:
        if not isinstance(rule.source, Configuration):
            return []
        return [self._entry(rule.source, rule.fixed)._replace(words=rule.sequence)]

    def _entry(self, configuration: Configuration, fixed: int) -> Evidence:
        table = self.tables[configuration.tags]
        label = f"{table.names.get(configuration, 'added rule')}: {configuration}"
        return Evidence(label, fixed / SCALE, table.counts.get(configuration, 0), None, configuration)

    def funnel(self, grammar: SentenceGrammar, settings: Settings) -> Funnel:
        tree, table = grammar.tree, self._table_of(grammar)
        fitting, allowed, removed = set(), set(), []
        for head in (word for word, dependents in enumerate(tree.dependents) if dependents):
            domain = _Domain(tree, head, table)
            for each in table.fitting(domain.tag, domain.slots):
                fitting.add(each)
                if domain.size > MAX_DEPENDENTS or any(domain.instances(each)):
                    allowed.add(each)
                else:
                    sequence = next(domain.instances(each, hinted=False))
                    removed.append(
                        OrderingRule(head, sequence, table.fixed_weight(each, settings), table.names[each], each)
                    )
        steps = [
            ("rules in the model", len(table.counts)),
            ("fit a head of this tree", len(fitting)),
            ("agree with the hints", len(allowed)),
        ]
        if grammar.chained:
            within = {rule.source for rule in grammar.rules if not rule.added}
            steps.append(("are left where wide domains keep binary rules only", len(within)))
        steps.append(("with the added binary rules", len({rule.source for rule in grammar.rules})))
        return Funnel(tuple(steps), tuple(removed))

    def browse(self, query: Query, settings: Settings) -> tuple[int, list[Evidence]]:
        table = self.tables[settings.tags]
        if set(table.head_totals) == {"_"} or (query.head and query.head not in table.head_totals):
            table = self.tables["upos"]
        matches = [
            each
            for each in table.counts
            if not query.lemma
            and query.head in ("", each.head)
            and (not query.relation or any(relation == query.relation for relation, _ in each.left + each.right))
        ]
        if query.sort == "weight":
            matches.sort(key=lambda each: -table.fixed_weight(each, settings))
        return len(matches), [self._entry(each, table.fixed_weight(each, settings)) for each in matches[: query.limit]]

    def cases(self, source: Hashable, treebank: Treebank) -> list[Case]:
        if not isinstance(source, Configuration):
            return []
        slots = source.left + source.right
        return [
            Case(domain.sentence, domain.sequence)
            for domain in treebank.candidates(relation for relation, _ in slots)
            if len(domain.sequence) == len(slots) + 1
            and Configuration.of(domain.tree, domain.sequence, source.tags) == source
        ]

    def section(self) -> Section:
        data = {}
        for tags, table in self.tables.items():
            slots = sorted({slot for each in table.counts for slot in each.left + each.right})
            number = {slot: index for index, slot in enumerate(slots)}.__getitem__
            rules = [
                [count, each.head, list(map(number, each.left)), list(map(number, each.right))]
                for each, count in table.counts.items()
            ]
            data[str(tags)] = {"slots": slots, "rules": rules, "leaves": table.leaves, "roots": table.roots}
        return Section(self.VERSION, data)

    @classmethod
    def from_section(cls, section: Section) -> "IrtgModel":
        tables: dict[Tags, RuleTable] = {}
        both: tuple[Tags, ...] = ("xpos", "upos")
        for tags in both:
            data = section.data[tags]
            slot = [(str(relation), str(tag)) for relation, tag in data["slots"]].__getitem__
            counts = {
                Configuration(tags, str(head), tuple(map(slot, left)), tuple(map(slot, right))): int(count)
                for count, head, left, right in data["rules"]
            }
            tables[tags] = RuleTable(tags, counts, data["leaves"], int(data["roots"]))
            if min(counts.values(), default=1) < 1 or not 0 < tables[tags].total < 10**10:
                raise ValueError("impossible counts")
        return cls(tables)


def train_section(corpus: Corpus, progress: Progress) -> IrtgModel:
    return IrtgModel.train(corpus.view(treebanks)[0])
