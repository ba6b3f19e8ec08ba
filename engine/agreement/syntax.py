"""What a word's features may depend on: the words that it could agree with, and the cues of its construction."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from engine.agreement.features import ADNOMINAL, CLOSED, NOMINAL, NONE, VERBAL, parse
from engine.lexicon.spelling import fold
from engine.ud.tree import Tree

_MAX_DEPENDENTS = 12
_MAX_CLIMB = 6
_TELLING_LEMMAS = frozenset({"case", "mark", "aux", "cop", "det", "nummod", "expl", "cc"})

ROLES = {
    "subject": "its subject",
    "subjects": "its coordinated subjects, the first being",
    "understood": "its understood subject",
    "object": "its object",
    "higher object": "the object of the verb above it,",
    "antecedent": "the noun that its clause modifies,",
    "head": "its head",
    "grandparent": "the noun that its phrase modifies,",
    "dependent": "its dependent",
}
"""How to name a controller, before its lemma."""

WORDINGS = {
    "rel": "it is {}",
    "under": "it is {} of a {}",
    "governor": "it is {} of “{}”",
    "has": "it has a dependent that is {}",
    "with": "it has the {} “{}”",
    "marked": "it is {} and has the marker “{}”",
    "beside": "its head also has the {} “{}”",
    "in": "it is {} in a clause that is {}",
    "clause": "its clause is {}",
    "ends": "its sentence has the mark “{}”",
    "subject": "its subject is a {}",
    "subject.marker": "its subject has the marker “{}”",
    "subject.case": "its subject is a {} with Case={}",
    "object.case": "its object is a {} with Case={}",
    "subject.lemma": "its subject is “{}”",
    "subject.none": "its clause has no subject",
    "conjoined": "its subject is a coordination",
    "conjoined.by": "its subjects are joined by “{}”",
    "conjuncts": "its subjects have the genders {}",
    "object": "its object is a {}",
    "object.marker": "its object has the marker “{}”",
    "head.end": "its noun ends in “{}”",
    "second": "it is the second of two objects",
    "counted": "its head has a dependent that is {}",
}


class Controller(NamedTuple):
    """A word that another may agree with."""

    role: str
    word: int
    others: tuple[int, ...] = ()
    """Its further conjuncts."""


class Cue(NamedTuple):
    """Something about a word's construction, and the word that it is about."""

    key: str
    word: int | None = None


class Syntax:
    """A tree, with the features that its words have so far."""

    def __init__(self, tree: Tree, feats: Sequence[Mapping[str, str]] | None = None, xpos: bool = True) -> None:
        self.tree = tree
        self.words = tree.words if xpos else tuple(word._replace(xpos="") for word in tree.words)
        self.feats = [dict(each) for each in feats or [parse(word.feats) for word in tree.words]]
        self.relations = [word.deprel.partition(":")[0] for word in tree.words]

    def lemma(self, word: int) -> str:
        return fold(self.words[word].lemma)

    @cached_property
    def sequence(self) -> list[int]:
        """Controllers before their targets: nominals, then the others, each from the root down."""
        return sorted(range(len(self.words)), key=lambda word: self.words[word].upos not in NOMINAL)

    def dependent(self, head: int, *relations: str) -> int | None:
        """The first dependent in any of these relations."""
        return next((word for word in self.tree.dependents[head] if self.relations[word] in relations), None)

    def clause(self, word: int) -> int:
        """The predicate that an auxiliary belongs to; for another word, itself."""
        head = self.words[word].head
        return head if head is not None and self.relations[word] in ("aux", "cop") else word

    def _relativized(self, word: int) -> int | None:
        """The noun that is modified by the clause in which a word stands."""
        for _ in range(_MAX_CLIMB):
            if (head := self.words[word].head) is None:
                break
            if self.relations[word] == "acl":
                return head
            word = head
        return None

    def lacks_relative_word(self, word: int) -> bool:
        """Whether a word is in a relative clause in which no other word is known to stand for the noun."""
        for _ in range(_MAX_CLIMB):
            if self.words[word].deprel.endswith(":relcl"):
                return not any("Rel" in self.feats[each].get("PronType", NONE) for each in self.tree.dependents[word])
            word = self.words[word].head or 0
        return False

    def _referent(self, role: str, word: int) -> Controller:
        """Go from a relative pronoun to its antecedent, and gather a coordination."""
        if "Rel" in self.feats[word].get("PronType", NONE) and (noun := self._relativized(word)) is not None:
            word = noun
        others = tuple(each for each in self.tree.dependents[word] if self.relations[each] == "conj")
        if all(self.dependent(each, "cc") is None for each in others):  # speakers who rephrase give a list too
            others = ()
        return Controller("subjects" if others and role != "object" else role, word, others[:_MAX_DEPENDENTS])

    def subject(self, word: int) -> Controller | None:
        """The subject of a word's clause, or else the one that this clause shares with the clause above it."""
        clause, role = self.clause(word), "subject"
        for _ in range(_MAX_CLIMB):
            if (subject := self.dependent(clause, "nsubj")) is not None:
                return self._referent(role, subject)
            if (head := self.words[clause].head) is None or self.relations[clause] not in ("conj", "xcomp"):
                break
            clause, role = head, "understood"
        return None

    def controllers(self, word: int) -> list[Controller]:
        """The words that a word could agree with, the likeliest first."""
        upos, head, clause = self.words[word].upos, self.words[word].head, self.clause(word)
        found = []
        if upos in VERBAL or upos == "ADJ" or self.dependent(word, "cop", "nsubj") is not None:
            if subject := self.subject(word):
                found.append(subject)
            elif self.relations[clause] == "acl" and (noun := self.words[clause].head) is not None:
                found.append(Controller("antecedent", noun))
            if (thing := self.dependent(clause, "obj")) is not None:
                found.append(self._referent("object", thing))
            if self.relations[word] == "xcomp" and (thing := self.dependent(head or 0, "obj")) is not None:
                found.append(Controller("higher object", thing))
        elif upos == "PRON" and (noun := self._relativized(word)) is not None:
            found.append(Controller("antecedent", noun))
        copula = self.relations[word] == "cop" and any(each.role != "object" for each in found)
        if head is not None and not copula and (upos not in NOMINAL or self.words[head].upos in NOMINAL):
            first = self.relations[word] in ("det", "amod", "nummod")
            found.insert(0 if first else len(found), Controller("head", head))
            if upos == "ADP" and (noun := self.words[head].head) is not None:
                found.append(Controller("grandparent", noun))
        if (below := self.dependent(word, "aux", "cop", "det")) is not None:
            found.append(Controller("dependent", below))
        return found

    def value(self, controller: Controller, feature: str) -> str:
        """What a controller offers. A coordination offers the plural, its lowest person, and any shared value."""
        values = {self._value(word, feature) for word in (controller.word, *controller.others)} - {NONE}
        if controller.others and feature in ("Number", "Person"):
            return "Plur" if feature == "Number" else min(values, default=NONE)
        return values.pop() if len(values) == 1 else NONE

    def _value(self, word: int, feature: str) -> str:
        """A nominal that does not say otherwise is third person, and a noun, name or question word is singular."""
        upos = self.words[word].upos
        either = upos == "PRON" and self.feats[word].get("PronType") != "Int"
        usual = {"Person": "3", "Number": NONE if either else "Sing"} if upos in NOMINAL else {}
        return self.feats[word].get(feature) or usual.get(feature, NONE)

    def _labels(self, word: int) -> list[str]:
        """A relation with and without its subtype, which people seldom type."""
        return list(dict.fromkeys((self.words[word].deprel, self.relations[word])))

    def role(self, word: int, controller: Controller) -> str:
        """A controller's role, with the relation where that decides whether there is agreement."""
        if controller.role in ("head", "dependent"):
            return f"{controller.role}\t{self.relations[word if controller.role == 'head' else controller.word]}"
        return controller.role

    @cached_property
    def _marks(self) -> list[str]:
        marks = (word.lemma for word in self.words if word.deprel == "punct" and word.head == 0)
        return list(dict.fromkeys(marks))[:_MAX_DEPENDENTS]

    def cues(self, word: int) -> list[Cue]:
        """What may govern a word's features. `WORDINGS` words each kind."""
        own = self.words[word]
        cues = [Cue(f"rel\t{label}", own.head) for label in self._labels(word)]
        if own.head is not None:
            cues.append(Cue(f"under\t{own.deprel}\t{self.words[own.head].upos}", own.head))
            cues.append(Cue(f"governor\t{own.deprel}\t{self.lemma(own.head)}", own.head))
        for below in self.tree.dependents[word][:_MAX_DEPENDENTS]:
            if (relation := self.relations[below]) != "punct":
                cues.append(Cue(f"has\t{self.words[below].deprel}", below))
            if relation in _TELLING_LEMMAS or (relation == "advmod" and self.words[below].upos == "PART"):
                cues += [Cue(f"with\t{label}\t{self.lemma(below)}", below) for label in self._labels(below)]
            if relation == "case":
                cues.append(Cue(f"marked\t{self.relations[word]}\t{self.lemma(below)}", below))
        if self.relations[word] in ("nsubj", "obj") and own.head is not None:
            sisters = self.tree.dependents[own.head][:_MAX_DEPENDENTS]
            particles = (
                each for each in sisters if (self.relations[each], self.words[each].upos) == ("advmod", "PART")
            )
            cues += [Cue(f"beside\tadvmod\t{self.lemma(each)}", each) for each in particles]
        if self.relations[word] == "iobj" and (thing := self.dependent(own.head or 0, "obj")) is not None:
            cues.append(Cue("second", thing))
        if own.upos in VERBAL or (own.upos == "ADJ" and self.relations[word] != "amod"):
            cues += self._clause_cues(word)
        elif own.upos in ADNOMINAL and own.head is not None:
            if self.words[own.head].upos in NOMINAL and not self.feats[own.head].get("Gender"):
                name = self.lemma(own.head)
                cues += [Cue(f"head.end\t{name[-length:]}", own.head) for length in (1, 2, 3, 4) if len(name) > length]
            counting = self.dependent(own.head, "nummod")
            cues += [] if counting is None else [Cue(f"counted\t{self.words[counting].deprel}", counting)]
        if own.upos in CLOSED or own.upos in ("ADV", "VERB"):
            cues += self._sentence_cues(word)
        return cues

    def _clause_cues(self, word: int) -> Iterator[Cue]:
        clause = self.clause(word)
        if clause != word:
            for sister in self.tree.dependents[clause][:_MAX_DEPENDENTS]:
                if sister != word and self.relations[sister] in ("aux", "cop", "mark", "expl"):
                    yield from (Cue(f"beside\t{label}\t{self.lemma(sister)}", sister) for label in self._labels(sister))
        if not (subject := self.subject(word)):
            yield Cue("subject.none")
        elif subject.others:
            yield Cue("conjoined", subject.word)
            if (conjunction := self.dependent(subject.others[-1], "cc")) is not None:
                yield Cue(f"conjoined.by\t{self.lemma(conjunction)}", conjunction)
            genders = {self._value(each, "Gender") for each in (subject.word, *subject.others)} - {NONE}
            if len(genders) > 1:
                yield Cue(f"conjuncts\t{' and '.join(sorted(genders))}", subject.word)
        elif self.words[subject.word].upos == "PRON" and not self.feats[subject.word].get("Gender"):
            yield Cue(f"subject.lemma\t{self.lemma(subject.word)}", subject.word)
        for kind, argument in (("subject", subject and subject.word), ("object", self.dependent(clause, "obj"))):
            if argument is not None:
                if kind == "object" or self.words[argument].upos not in NOMINAL:
                    yield Cue(f"{kind}\t{self.words[argument].upos}", argument)
                if case := self.feats[argument].get("Case"):
                    yield Cue(f"{kind}.case\t{self.words[argument].upos}\t{case}", argument)
                if (marker := self.dependent(argument, "case")) is not None:
                    yield Cue(f"{kind}.marker\t{self.lemma(marker)}", marker)

    def _sentence_cues(self, word: int) -> Iterator[Cue]:
        """Tell a question from a relative clause, and a main clause from one that depends on another."""
        clause = word
        for _ in range(_MAX_CLIMB):
            head = self.words[clause].head
            if head is None or self.relations[clause] in ("acl", "advcl", "ccomp", "csubj", "parataxis"):
                break
            clause = head
        yield Cue(f"clause\t{self.words[clause].deprel}", clause)
        yield Cue(f"in\t{self.relations[word]}\t{self.words[clause].deprel}", clause)
        if (noun := self._relativized(word)) is not None and self.relations[clause] != "acl":
            yield Cue("clause\tacl", noun)
        yield from (Cue(f"ends\t{mark}") for mark in self._marks)
