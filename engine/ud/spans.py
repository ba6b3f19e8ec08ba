"""Carry annotations of spans over to another order: named entities in BIO tags, and CorefUD's mentions and links.

A mention whose words are parted becomes a discontinuous one, such as `e1[1/2]`, so that no link loses its entity.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from engine.ud.sentence import Notice, Row

Misc = dict[str, str]
"""A word's MISC: each attribute's whole item, by its name."""

_TAGGED = ("NER", "NE", "name", "NamedEntity")
_TAG = re.compile(r"\w+=([BIESLU])(?:[-_](.+))?")
_LINKS = ("Bridge", "SplitAnte")
_BRACKET = re.compile(r"\([^()]+\)?|[^()]+\)")
_PART = re.compile(r"(.*?)(?:\[(\d{1,4})/\d+\])?")
_WORD_NUMBERS = re.compile(r"\d{1,4}(?:,\d{1,4})*")


def move_spans(rows: Sequence[Row], new_ids: Mapping[str, str], notices: list[Notice]) -> Sequence[Row]:
    """The same rows, with each span's marks on the words where it now begins and ends."""
    if not any(f"{name}=" in row.misc for row in rows for name in (*_TAGGED, "Entity")):
        return rows
    nodes = sorted((row for row in rows if row.id in new_ids), key=lambda row: _rank(row.id))
    now = sorted(range(len(nodes)), key=lambda node: _rank(new_ids[nodes[node].id]))
    places = {node: place for place, node in enumerate(now)}
    miscs = [{item.partition("=")[0]: item for item in row.misc.split("|") if item != "_"} for row in nodes]

    def report(label: str, words: Sequence[int], outcome: str) -> None:
        text = " ".join(nodes[word].form for word in words)
        notices.append(Notice(f"the span {label} over “{text}” {outcome}", nodes[words[0]].line))

    for name in _TAGGED:
        for words in list(_tagged_spans(miscs, name)):
            tags = [miscs[word][name] for word in words]
            if len(runs := _runs(words, places)) == 1:
                for word, tag in zip(runs[0], tags, strict=True):
                    miscs[word][name] = tag
            else:
                report(tags[0], words, "is left out, since its words no longer stand together")
                for word in words:
                    del miscs[word][name]

    mentions = []
    for mention in _take_mentions(miscs):
        if mention.is_open:
            report(mention.entity, mention.words, "is left out, since it does not open and close in this sentence")
            continue
        mentions.append(mention)
        if len(_runs(mention.words, places)) > mention.parts:
            report(mention.entity, mention.words, "is written in parts, since its words no longer stand together")
    _put_mentions(mentions, miscs, places)

    changed = {row.id: "|".join(misc.values()) or "_" for row, misc in zip(nodes, miscs, strict=True)}
    return [row._replace(misc=changed.get(row.id, row.misc)) for row in rows]


def _rank(node_id: str) -> list[int]:
    return [int(part) for part in node_id.split(".")]


def _runs(words: Sequence[int], places: Mapping[int, int]) -> list[list[int]]:
    """The words in their new order, cut wherever another word stands between them."""
    ordered = enumerate(sorted(words, key=places.__getitem__))
    return [[word for _, word in run] for _, run in groupby(ordered, lambda pair: places[pair[1]] - pair[0])]


def _tagged_spans(miscs: Sequence[Misc], name: str) -> Iterator[list[int]]:
    words: list[int] = []
    kind = None
    for word, misc in enumerate(miscs):
        tag = _TAG.fullmatch(misc.get(name, ""))
        if words and not (tag and tag[1] in "IEL" and tag[2] == kind):
            yield words
            words = []
        if tag:
            words.append(word)
            kind = tag[2]
    if words:
        yield words


@dataclass
class _Mention:
    entity: str
    details: list[str]
    """The fields after the entity's ID, such as its type and the number of its head among the words."""
    words: list[int] = field(default_factory=list)
    links: list[tuple[str, str]] = field(default_factory=list)
    parts: int = 1
    is_open: bool = True

    def renumbered(self, now: Sequence[int]) -> list[str]:
        places = {word: place for place, word in enumerate(now, start=1)}
        numbers = {str(number): places[word] for number, word in enumerate(self.words, start=1)}

        def moved(detail: str) -> str:
            if not (_WORD_NUMBERS.fullmatch(detail) and numbers.keys() >= set(detail.split(","))):
                return detail
            return ",".join(map(str, sorted(numbers[number] for number in detail.split(","))))

        return [*self.details[:1], *map(moved, self.details[1:])]


def _take_mentions(miscs: Sequence[Misc]) -> list[_Mention]:
    """Read the mentions, each with its links, and remove them from MISC."""
    mentions: list[_Mention] = []
    latest: dict[str, _Mention] = {}
    opened: defaultdict[str, list[tuple[_Mention, int]]] = defaultdict(list)
    for word, misc in enumerate(miscs):
        for bracket in _BRACKET.findall(misc.get("Entity", "").partition("=")[2]):
            misc.pop("Entity", None)
            label, *details = bracket.strip("()").split("-")
            named = _PART.fullmatch(label)
            assert named
            entity, part = named[1], int(named[2] or 1)
            if bracket.startswith("(") or not opened[label]:
                if part == 1 or entity not in latest:
                    latest[entity] = _Mention(entity, details)
                    mentions.append(latest[entity])
                mention = latest[entity]
                mention.words.append(word)
                mention.parts, mention.is_open = part, True
                if not bracket.startswith("("):
                    continue
                opened[label].append((mention, word))
            if bracket.endswith(")"):
                mention, start = opened[label].pop()
                mention.words += range(start + 1, word + 1)
                mention.is_open = False
        for name in filter(misc.__contains__, _LINKS):
            for link in misc.pop(name).partition("=")[2].split(","):
                if owner := latest.get(link.partition("<")[2].partition(":")[0]):
                    owner.links.append((name, link))
    return mentions


def _put_mentions(mentions: Sequence[_Mention], miscs: Sequence[Misc], places: Mapping[int, int]) -> None:
    spans = []
    for mention in mentions:
        runs = _runs(mention.words, places)
        details = mention.renumbered([word for run in runs for word in run])
        for number, run in enumerate(runs, start=1):
            label = mention.entity if len(runs) == 1 else f"{mention.entity}[{number}/{len(runs)}]"
            spans.append((run, label, "-".join([label, *details])))
        first = miscs[runs[0][0]]
        for name, link in mention.links:
            first[name] = f"{first[name]},{link}" if name in first else f"{name}={link}"

    opening, closing, single = (defaultdict[int, str](str) for _ in range(3))
    for run, label, description in sorted(spans, key=lambda span: -len(span[0])):
        if len(run) == 1:
            single[run[0]] += f"({description})"
        else:
            opening[run[0]] += f"({description}"
            closing[run[-1]] = f"{label}){closing[run[-1]]}"
    for word in {*opening, *closing, *single}:
        brackets = (closing, opening, single) if word in opening else (single, closing)
        miscs[word]["Entity"] = "Entity=" + "".join(each[word] for each in brackets)
