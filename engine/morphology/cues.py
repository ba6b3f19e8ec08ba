"""The cues that a word's surroundings give for its tags and its form."""

from engine.learning.choice import ALWAYS
from engine.lexicon.tags import features
from engine.morphology.line import Line

_MAX_DEPENDENTS = 12

WORDINGS = {
    "rel": "it is {}",
    "head.upos": "it is {} of a {}",
    "head.lemma": "its head is “{}”",
    "head.feat": "it is {} of a word with {}",
    "dep": "its dependents include {}",
    "dep.lemma": "its {} is “{}”",
    "dep.feat": "its {} has {}",
    "sister": "its head's dependents include {}",
    "sister.lemma": "its head's {} is “{}”",
    "sister.feat": "its head's {} has {}",
    "next": "next word is “{}”",
    "next.start": "next word begins with “{}”",
    "next.end": "next word ends in “{}”",
    "next.lemma": "next lemma is “{}”",
    "next.upos": "next word is a {}",
    "next.tags": "next word is tagged {}",
    "next.dep": "next word is {}, its dependent",
    "next.other": "next word is {}, not its dependent",
    "last": "it is the last word",
    "prev.lemma": "previous lemma is “{}”",
    "prev.end": "previous lemma ends in “{}”",
    "prev.form": "previous word ends in “{}”",
    "prev.upos": "previous word is a {}",
    "prev.tags": "previous word is tagged {}",
    "first": "it is the first word",
    "follows": "it is {} and follows its head",
    "enclitic": "it follows its finite verb",
    "enclitic.of": "it follows its finite {}",
    "enclitic.after": "it follows its finite verb, after “{}”",
    "enclitic.feat": "it follows its verb, which has {}",
    "enclitic.as": "“{}” follows its finite verb as {}",
    "inverted": "it stands before the subject of its clause, but not first",
    "inverted.after": "it stands before the subject of its clause, after a {}",
    "inverted.between": "it stands before the subject of its clause, between a {} and a {}",
    "feat": "it has {}",
    "lemma.start": "its lemma begins with “{}”",
    "lemma.end": "its lemma ends in “{}”",
    "tags": "it is tagged {}",
}


def syntax_cues(line: Line, at: int) -> list[str]:
    """Describe a word's relation, its head and its dependents: what agreement and government can depend on."""
    relation, head = line.words[at].deprel, line.heads[at]
    cues = [ALWAYS, f"rel\t{relation}"]
    if head is not None:
        cues += [f"head.upos\t{relation}\t{line.tags[head].upos}", f"head.lemma\t{line.lemmas[head]}"]
        cues += [f"head.feat\t{relation}\t{pair}" for pair in features(line.tags[head].feats)]
        if line.tags[at].upos in ("AUX", "ADP", "DET", "PART"):
            for sister in line.dependents[head][:_MAX_DEPENDENTS]:
                if line.words[sister].deprel.startswith(("nsubj", "expl", "case")) and sister != at:
                    cues += _dependent_cues(line, "sister", sister)
    for below in line.dependents[at][:_MAX_DEPENDENTS]:
        if line.words[below].deprel != "punct":
            cues += _dependent_cues(line, "dep", below)
    return cues


def _dependent_cues(line: Line, kind: str, at: int) -> list[str]:
    relation, tags = line.words[at].deprel, line.tags[at]
    cues = [f"{kind}\t{relation}"]
    if tags.upos not in ("NOUN", "PROPN", "VERB", "ADJ"):
        cues.append(f"{kind}.lemma\t{relation}\t{line.lemmas[at]}")
    if relation.startswith(("nsubj", "det", "amod", "aux", "cop", "nmod")):
        cues += [f"{kind}.feat\t{relation}\t{pair}" for pair in features(tags.feats)]
    return cues


def _neighbour_cues(line: Line, at: int, preceding: str, following: str) -> list[str]:
    cues = []
    if at + 1 < len(line):
        cues += [
            f"next\t{following}",
            f"next.start\t{following[:1]}",
            f"next.start\t{following[:2]}",
            f"next.start\t{following[:3]}",
            f"next.end\t{following[-1:]}",
            f"next.lemma\t{line.lemmas[at + 1]}",
            f"next.upos\t{line.tags[at + 1].upos}",
            f"next.tags\t{line.tags[at + 1]}",
            f"next.{'dep' if line.heads[at + 1] == at else 'other'}\t{line.words[at + 1].deprel}",
        ]
    else:
        cues.append("last")
    if at:
        cues += [
            f"prev.lemma\t{line.lemmas[at - 1]}",
            f"prev.end\t{line.lemmas[at - 1][-1:]}",
            f"prev.form\t{preceding[-1:]}",
            f"prev.upos\t{line.tags[at - 1].upos}",
            f"prev.tags\t{line.tags[at - 1]}",
        ]
    else:
        cues.append("first")
    return cues


def _host(line: Line, at: int) -> int | None:
    """The finite verb of its own clause that a pronoun follows, with at most one other pronoun between."""
    host = at - 1 - (at > 1 and line.tags[at - 1].upos == "PRON")
    is_own = host == line.heads[at] or (line.tags[host].upos == "AUX" and line.heads[host] == line.heads[at])
    return host if at and is_own and "VerbForm=Fin" in line.tags[host].feats else None


def form_cues(line: Line, at: int, preceding: str, following: str) -> list[str]:
    """Describe a word, its syntax and the words on either side.

    The next one is already inflected, as `following`. Of the one before, `preceding` is the likeliest form.
    """
    tags, lemma = line.tags[at], line.lemmas[at]
    own = [f"feat\t{pair}" for pair in features(tags.feats)]
    own += [f"lemma.start\t{lemma[:1]}", f"lemma.end\t{lemma[-2:]}", f"tags\t{tags}"]
    if (head := line.heads[at]) is not None and head < at:
        own.append(f"follows\t{line.words[at].deprel.partition(':')[0]}")
    if tags.upos == "PRON" and not line.dependents[at] and (host := _host(line, at)) is not None:
        own += ["enclitic", f"enclitic.of\t{line.tags[host].upos}", f"enclitic.as\t{lemma}\t{line.words[at].deprel}"]
        own += [f"enclitic.after\t{ending}" for ending in (preceding[-1:], preceding[-2:])]
        own += [f"enclitic.feat\t{pair}" for pair in features(line.tags[host].feats) if pair.startswith("Mood")]
    if head is not None and at and line.heads[at - 1] == head:
        later = (each for each in line.dependents[head] if each > at)
        if any(line.words[each].deprel.startswith("nsubj") for each in later):
            before, after = line.tags[at - 1].upos, line.tags[at + 1].upos
            own += ["inverted", f"inverted.after\t{before}", f"inverted.between\t{before}\t{after}"]
    return [*syntax_cues(line, at), *_neighbour_cues(line, at, preceding, following), *own]
