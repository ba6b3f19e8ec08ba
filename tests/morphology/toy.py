"""A small invented treebank, in a language like English with a few habits borrowed from others."""

from functools import cache
from itertools import cycle, product

from engine.learning.corpus import Corpus
from engine.morphology.model import Morphology
from engine.progress import silent
from engine.sections.parts import Parts
from engine.training.bundled import sections_named
from engine.training.model import train_sections
from engine.ud.reading import read_text

NOUNS = [
    "cat",
    "dog",
    "apple",
    "owl",
    "egg",
    "hat",
    "ant",
    "cup",
    "elk",
    "pen",
    "oak",
    "rat",
    "ink",
    "bed",
    "urn",
    "map",
    "imp",
    "fig",
    "eel",
    "jug",
]
VERBS = ["lift", "kick", "pull", "push", "paint", "wash", "lock", "mark", "pick", "hunt"]
SINGULAR, PLURAL = "Number=Sing", "Number=Plur"


def row(number, form, lemma, upos, xpos, feats, head, deprel, misc="_"):
    return "\t".join(map(str, (number, form, lemma, upos, xpos, feats, head, deprel, "_", misc)))


def _plural(noun):
    return {"mouse": "mice"}.get(noun, noun + "s")


def _sentence(subject, many, verb, past, thing, place):
    """`The cats kicked an owl du bed.`, where `du` is `de` + `le`."""
    number = PLURAL if many else SINGULAR
    verb_form = verb + ("ed" if past else "" if many else "s")
    verb_tags = ("VBD", "Tense=Past") if past else ("VBP" if many else "VBZ", f"{number}|Tense=Pres")
    rows = [
        row(1, "The", "the", "DET", "DT", "Definite=Def", 2, "det"),
        row(2, _plural(subject) if many else subject, subject, "NOUN", "NNS" if many else "NN", number, 3, "nsubj"),
        row(3, verb_form, verb, "VERB", *verb_tags, 0, "root"),
        row(4, "an" if thing[0] in "aeiou" else "a", "a", "DET", "DT", "Definite=Ind", 5, "det"),
        row(5, thing, thing, "NOUN", "NN", SINGULAR, 3, "obj"),
        row("6-7", "du", *"______"),
        row(6, "de", "de", "ADP", "IN", "_", 8, "case"),
        row(7, "le", "le", "DET", "DT", "Definite=Def", 8, "det"),
        row(8, place.title(), place, "PROPN", "NNP", SINGULAR, 3, "obl", "SpaceAfter=No"),
        row(9, ".", ".", "PUNCT", ".", "_", 3, "punct"),
    ]
    return "\n".join(rows)


def treebank():
    verbs, things, places = cycle(VERBS[:-1]), cycle(NOUNS[1:]), cycle(["paris", "oslo", "lima", "rome", "bern"])
    blocks = [
        _sentence(subject, many, next(verbs), past, next(things), next(places))
        for subject, many, past in product([*NOUNS, "mouse"], (False, True), (False, True))
    ]
    return parse("\n\n".join(blocks))


def parse(text):
    return list(read_text(text + "\n"))


def ordered(*words):
    """A tree and its order from `lemma UPOS XPOS FEATS HEAD DEPREL` for each word."""
    rows = [row(number, "_", *word.split(" ")) for number, word in enumerate(words, 1)]
    [sentence] = parse("\n".join(rows))
    return sentence.tree, sorted(range(len(words)), key=sentence.ids.__getitem__)


def written(*sentences):
    """Sentences from `form/lemma/UPOS` words, all under the first; `~` ends a word that no space follows."""
    blocks = []
    for sentence in sentences:
        rows = []
        for word in sentence.split():
            number = sum("-" not in line.split("\t")[0] for line in rows) + 1
            if word.startswith("="):
                rows.append(row(f"{number}-{number + 1}", word[1:], *"______"))
                continue
            form, lemma, upos = word.removesuffix("~").split("/")
            misc = "SpaceAfter=No" if word.endswith("~") else "_"
            rows.append(
                row(number, form, lemma, upos, "_", "_", int(number > 1), "dep" if number > 1 else "root", misc)
            )
        blocks.append("\n".join(rows))
    return parse("\n\n".join(blocks))


def sections(sentences, dev=(), progress=silent, **choices):
    corpus = Corpus(sentences=tuple(sentences), dev=tuple(dev), **choices)
    return dict(train_sections(corpus, sections_named(["morphology"]), {}, progress))


@cache
def trained_sections():
    return sections(treebank()[4:], treebank()[:4])


def morphology_of(sections):
    return Morphology.of(Parts(sections))
