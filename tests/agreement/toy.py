"""An invented language with agreement. Verbs agree with subjects, articles with nouns, and prepositions govern case."""

from functools import cache
from random import Random

from engine import read_text
from engine.agreement.model import Agreement
from engine.agreement.training import train_agreement
from engine.learning.corpus import Corpus
from engine.progress import silent

GENDERS = {"tor": "Masc", "pel": "Masc", "bun": "Masc", "mira": "Fem", "sola": "Fem", "kiv": "Fem"}
CASES = {"ad": "Acc", "ex": "Dat"}
PRONOUNS = {"mi": ("1", "Sing"), "nu": ("1", "Plur"), "ti": ("2", "Sing")}


def parse(*rows):
    """A sentence from `lemma UPOS FEATS HEAD DEPREL`, perhaps with a form behind."""
    lines = []
    for number, row in enumerate(rows, 1):
        lemma, upos, feats, head, deprel, *form = row.split()
        lines.append("\t".join([str(number), *(form or [lemma]), lemma, upos, "_", feats, head, deprel, "_", "_"]))
    [sentence] = read_text("\n".join(lines) + "\n\n", "ud")
    return sentence


def _noun_phrase(random, start, head, relation, case):
    noun, number = random.choice(list(GENDERS)), random.choice(["Sing", "Sing", "Plur"])
    feats = f"Case={case}|Gender={GENDERS[noun]}|Number={number}"
    return [f"le DET {feats}|PronType=Art {start + 1} det", f"{noun} NOUN {feats} {head} {relation}"], number


def _sentence(random):
    person, kind = "3", random.random()
    if kind < 0.25:
        pronoun = random.choice(list(PRONOUNS))
        person, number = PRONOUNS[pronoun]
        rows = [f"ego PRON Case=Nom|Number={number}|Person={person}|PronType=Prs 1 nsubj {pronoun}"]
    else:
        rows, number = _noun_phrase(random, 2, 1, "nsubj", "Nom")
    if kind > 0.85:
        rows += [*_noun_phrase(random, 4, 3, "conj", "Nom")[0], "et CCONJ _ 5 cc"]
        number = "Plur"
    preposition, start = random.choice(list(CASES)), len(rows) + 2
    rows += [*_noun_phrase(random, start, 1, "obl", CASES[preposition])[0], f"{preposition} ADP _ {start + 1} case"]
    verb, tense = random.choice(["vad", "dorm", "kant"]), random.choice(["Pres", "Past", "Past"])
    return parse(f"{verb} VERB Mood=Ind|Number={number}|Person={person}|Tense={tense}|VerbForm=Fin 0 root", *rows)


@cache
def treebank(size=200, seed=0):
    random = Random(seed)
    return tuple(_sentence(random) for _ in range(size))


@cache
def agreement():
    """Trained, saved and read again."""
    return Agreement.from_section(train_agreement(Corpus(sentences=treebank()), silent).section())
