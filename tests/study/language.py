"""An invented language whose grammar is known, so that studies, audits and sketches have right answers.

It is verb-final and has postpositions. Determiners precede their noun, and adjectives follow it, except `mik`. Both
agree with it in Gender and Number, and a verb agrees with its subject in Number. The object precedes the oblique with
log odds 1.5 − 0.8 × its length + 2 if it is a pronoun. One subject in ten has its adjective after the verb.
"""

from math import exp
from random import Random

from engine.ordering.treebank import Treebank
from engine.ud.reading import read_text

NOUNS = {"tal": "Masc", "bor": "Masc", "nim": "Masc", "sen": "Fem", "lum": "Fem", "kir": "Fem"}
ENDINGS = {("Masc", "Sing"): "o", ("Masc", "Plur"): "os", ("Fem", "Sing"): "a", ("Fem", "Plur"): "as"}


def _word(lemma, upos, relation, head, ending="", feats="_"):
    return {"form": lemma + ending, "lemma": lemma, "upos": upos, "feats": feats, "head": head, "relation": relation}


def _nominal(random, relation, head, pronoun=False):
    lemma, number = random.choice(list(NOUNS)), random.choice(["Sing", "Plur"])
    marks = ENDINGS[NOUNS[lemma], number], f"Gender={NOUNS[lemma]}|Number={number}"
    if pronoun:
        return [_word("il", "PRON", relation, head, *marks)]
    noun = _word(lemma, "NOUN", relation, head, *marks)
    before = [_word("d", "DET", "det", noun, *marks)] * (random.random() < 0.6)
    adjectives = random.sample(["mik", "vel", "rud", "gor"], random.choice([0, 0, 1, 1, 2, 3]))
    before += [_word(each, "ADJ", "amod", noun, *marks) for each in adjectives if each == "mik"]
    return [*before, noun, *(_word(each, "ADJ", "amod", noun, *marks) for each in adjectives if each != "mik")]


def _sentence(random):
    verb = _word(random.choice(["vid", "port", "kant"]), "VERB", "root", None)
    subject = _nominal(random, "nsubj", verb)
    number = subject[0]["feats"].rpartition("=")[2]
    verb.update(form=verb["lemma"] + {"Sing": "et", "Plur": "en"}[number], feats=f"Number={number}")
    pronoun = random.random() < 0.25
    patient, place = _nominal(random, "obj", verb, pronoun), _nominal(random, "obl:loc", verb)
    place.append(_word("na", "ADP", "case", next(each for each in place if each["upos"] == "NOUN")))
    first = random.random() < 1 / (1 + exp(-(1.5 - 0.8 * len(patient) + 2 * pronoun)))
    apart = [subject.pop()] if subject[-1]["upos"] == "ADJ" and random.random() < 0.1 else []
    middle = patient + place if first else place + patient
    return [*subject, *middle, verb, *apart, _word(".", "PUNCT", "punct", verb)]


def text(sentences, seed=0):
    random, lines = Random(seed), []
    for number in range(1, sentences + 1):
        words = _sentence(random)
        ids = {id(word): at for at, word in enumerate(words, 1)} | {id(None): 0}
        lines.append(f"# sent_id = s{number}")
        for word in words:
            row = "{id}\t{form}\t{lemma}\t{upos}\t_\t{feats}\t{head}\t{relation}\t_\t_"
            lines.append(row.format(**word | {"id": ids[id(word)], "head": ids[id(word["head"])]}))
        lines.append("")
    return "\n".join(lines) + "\n"


def treebank(sentences, seed=0):
    return Treebank(read_text(text(sentences, seed)))


def conllu(*sentences):
    """Sentences written as `form/UPOS/head/relation` for each word."""
    return "".join(
        "".join(
            "{0}\t{1}\t{1}\t{2}\t_\t_\t{3}\t{4}\t_\t_\n".format(at, *word.split("/"))
            for at, word in enumerate(sentence.split(), 1)
        )
        + "\n"
        for sentence in sentences
    )
