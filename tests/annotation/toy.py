"""A small language with agreement, a particle that comes before a noun and after a pronoun, and two contractions."""

from functools import cache
from random import Random

from engine import Card, read_text, train

NOUNS = ["cat", "owl", "dog", "hen", "pig", "rat"]
VERBS = ["pick", "lift", "turn", "pull"]
FINITE = "Mood=Ind|Number={}|Tense=Pres|VerbForm=Fin"


def _phrase(random, name, relation):
    """Each word is its name, form, lemma, UPOS, features, head's name and relation."""
    noun, number = random.choice(NOUNS), random.choice(["Sing", "Plur"])
    determiner = random.choice(
        [("the", "the", "_"), ("this" if number == "Sing" else "these", "this", f"Number={number}")]
    )
    words = [(None, *determiner[:2], "DET", determiner[2], name, "det")]
    if random.random() < 0.3:
        words.append((None, "big", "big", "ADJ", "_", name, "amod"))
    return [
        *words,
        (name, noun + ("s" if number == "Plur" else ""), noun, "NOUN", f"Number={number}", "verb", relation),
    ]


def _sentence(random):
    words = _phrase(random, "subject", "nsubj")
    verb, number = random.choice(VERBS), words[-1][4].removeprefix("Number=")
    words.append(("verb", verb + ("s" if number == "Sing" else ""), verb, "VERB", FINITE.format(number), None, "root"))
    particle = (None, "up", "up", "ADP", "_", "verb", "compound:prt")
    contraction = None
    if (kind := random.randrange(4)) == 0:
        words += [(None, "it", "it", "PRON", "Number=Sing|PronType=Prs", "verb", "obj"), particle]
    elif kind == 1:
        words += [particle, *_phrase(random, "object", "obj")]
    elif kind == 2:
        contraction, noun = (len(words) + 1, "ath"), random.choice(NOUNS)
        words += [(None, "at", "at", "ADP", "_", "place", "case"), (None, "the", "the", "DET", "_", "place", "det")]
        words.append(("place", noun, noun, "NOUN", "Number=Sing", "verb", "obl"))
    else:
        contraction = len(words), words[-1][1] + "'nt"
        words.append((None, "'nt", "not", "PART", "_", "verb", "advmod"))
    words.append((None, ".", ".", "PUNCT", "_", "verb", "punct"))

    ids = {word[0]: number for number, word in enumerate(words, 1)} | {None: 0}
    for number, (_, form, lemma, upos, feats, head, relation) in enumerate(words, 1):
        misc = "SpaceAfter=No" if number == len(words) - 1 and not form.startswith("'") else "_"
        if contraction and number == contraction[0]:
            spacing = "SpaceAfter=No" if number == len(words) - 2 else "_"
            yield f"{number}-{number + 1}\t{contraction[1]}\t_\t_\t_\t_\t_\t_\t_\t{spacing}\n"
        form = form.capitalize() if number == 1 else form
        yield f"{number}\t{form}\t{lemma}\t{upos}\t_\t{feats}\t{ids[head]}\t{relation}\t_\t{misc}\n"


def treebank_text(sentences, seed=0):
    random = Random(seed)
    return "".join("".join(_sentence(random)) + "\n" for _ in range(sentences))


def treebank(sentences, seed=0):
    return list(read_text(treebank_text(sentences, seed)))


@cache
def toy_model():
    return train(treebank(150), treebank(20, seed=1), card=Card(name="toy", language="Toy"))
