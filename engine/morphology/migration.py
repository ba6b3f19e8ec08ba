"""Version 1 of the sections `completion` and `inflection` named a cue by its wording, and not by a key."""

import re
from dataclasses import replace

from engine.sections import stored
from engine.sections.section import Section

_VERSION_1 = {
    "last": "it is the last word",
    "first": "it is the first word",
    "tags": "it is tagged {}",
    "head.feat": "it is {} of a word with {}",
    "head.upos": "it is {} of a {}",
    "rel": "it is {}",
    "feat": "it has {}",
    "head.lemma": "its head is “{}”",
    "lemma.start": "its lemma begins with “{}”",
    "lemma.end": "its lemma ends in “{}”",
    "sister": "its head's dependents include {}",
    "sister.lemma": "its head's {} is “{}”",
    "sister.feat": "its head's {} has {}",
    "dep": "its dependents include {}",
    "dep.lemma": "its {} is “{}”",
    "dep.feat": "its {} has {}",
    "next": "next word is “{}”",
    "next.start": "next word begins with “{}”",
    "next.end": "next word ends in “{}”",
    "next.lemma": "next lemma is “{}”",
    "next.upos": "next word is a {}",
    "next.tags": "next word is tagged {}",
    "next.dep": "next word is {}, its dependent",
    "next.other": "next word is {}, not its dependent",
    "prev.lemma": "previous lemma is “{}”",
    "prev.end": "previous lemma ends in “{}”",
    "prev.upos": "previous word is a {}",
    "prev.tags": "previous word is tagged {}",
}
"""The first wording that fits is the right one."""


def with_keys(section: Section) -> Section:
    """Turn version 1 into version 2. The names of measures, which fit no wording, stay."""
    wording = re.compile("|".join(f"({text.replace('{}', '(.*?)')})" for text in _VERSION_1.values()), re.DOTALL)
    kinds, group = {}, 1
    for kind, text in _VERSION_1.items():
        kinds[group] = kind, text.count("{}")
        group += 1 + text.count("{}")

    def key(cue: str) -> str:
        if not (match := wording.fullmatch(cue)) or not (first := match.lastindex):
            return cue
        kind, values = kinds[first]
        return "\t".join([kind, *(match[first + number] for number in range(1, values + 1))])

    return replace(
        section, version=2, data={**section.data, "cues": list(map(key, stored.list_of(str, section, "cues")))}
    )
