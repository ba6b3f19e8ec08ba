"""The forms that a lemma may take with given tags: those seen, and guesses by edits, analogy and the seq2seq."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from engine.learning.choice import Option
from engine.lexicon.edits import EditTable, edit_between, mixture
from engine.lexicon.lexicon import WELL_KNOWN
from engine.lexicon.phonotactics import Phonotactics
from engine.lexicon.spelling import is_opaque
from engine.lexicon.tags import Tags, differences, stands_for
from engine.lexicon.word_list import WordList
from engine.morphology.attestation import Attested
from engine.morphology.surface import Source

Shares = Mapping[str, float]

SEQ2SEQ_WEIGHT = 3.0
"""Against 1 for the edit table and 1 for analogy."""
_COMPOUND_WEIGHT = 8.0
_REGULAR, _IRREGULAR = 50, 4
"""An ending that so many lemmas take is regular, and a change of the stem that so few undergo is not."""
_SPREADING = 0.03
"""The chance that an irregular change spreads to a new word."""
_GUESS_COUNT = 0.5
"""All guesses together count as much as this many sightings."""
_VARIANT_COUNT = 0.3
_JOINING, _JOINED_SHARE = 8, 0.1
"""Where so many pronouns are seen joined by a hyphen, any may be, at first with this share of its count."""
_SETTLED = 0.012
"""A known word is offered no guesses if its chance of a new form is below this."""
_MAX_GUESSES = 6
_MAX_SEEN = 24
_NEAR_CELLS = 4
_NEGLIGIBLE = 0.003


class Menu(NamedTuple):
    """The candidate forms of one lemma with one set of tags, in parallel lists."""

    forms: list[str]
    sources: list[Source]
    seen: list[int]
    options: list[Option]


def single(form: str, source: Source, seen: int = 0) -> Menu:
    """A menu that leaves no choice."""
    return Menu([form], [source], [seen], [Option(())])


class Candidates:
    """Gathers what the lexicon, the edit table, analogy and the seq2seq propose."""

    def __init__(self, edits: EditTable, words: WordList | None = None) -> None:
        self.edits, self.lexicon, self.words = edits, edits.lexicon, words
        self.phonotactics = Phonotactics(self.lexicon)

    def sightings(self, lemma: str, tags: Tags, left_out: str | None = None) -> tuple[Mapping[str, int], bool]:
        """Count the forms seen with these tags or, failing that, with tags that stand for them. Say which it is.

        Training leaves out one token of the form that it poses.
        """
        seen = self.lexicon.forms(lemma, tags)
        if seen and not tags.xpos:  # another source may have the word with an XPOS
            paradigm = self.lexicon.paradigm(lemma).items()
            if tagged := [forms for cell, forms in paradigm if cell.xpos and cell._replace(xpos="") == tags]:
                seen = sum(map(Counter, tagged), Counter(seen))
        if is_opaque(lemma):  # a treebank's slip must not change a number
            seen = {form: count for form, count in seen.items() if _digits(form) in ("", _digits(lemma))}
        if left_out is not None:
            seen = Counter(seen) - Counter([left_out])
        if seen or (is_opaque(lemma) and _digits(lemma)):
            return seen, True
        akin: Counter[str] = Counter()
        for cell, forms in self.lexicon.paradigm(lemma).items():
            if cell == tags or not stands_for(cell, tags):
                continue
            if tags.upos in ("PRON", "DET") or not self.edits.syncretism.tells_apart(cell, tags):
                akin.update(forms)
        return akin, False

    def is_fixed(self, lemma: str, tags: Tags) -> bool:
        """Whether a word that the lexicon lacks stays as it is: a number, a foreign name, a noun in the singular."""
        if is_opaque(lemma) or self.lexicon.is_uninflected(tags):
            return True
        return any(sign * 2 in lemma for sign in self.edits.joins) or self._is_literal(lemma, tags)

    def _is_literal(self, lemma: str, tags: Tags) -> bool:
        """Whether a sign that joins morphemes elsewhere stands for itself here, in a foreign word with a simple tag."""
        joins = self.edits.joins
        return any(sign in lemma and sign not in tags.xpos for sign in joins) and not self.lexicon.is_native(lemma)

    def needs_guesses(self, lemma: str, tags: Tags) -> bool:
        """Whether the seq2seq is to be asked."""
        known = self.lexicon.forms(lemma, tags) or len(self.lexicon.listed(lemma, tags)) == 1
        return not known and not self.is_fixed(lemma, tags)

    def menu(self, lemma: str, tags: Tags, neural: Shares, left_out: str | None = None) -> Menu:
        """List the likely forms, given the seq2seq's guesses in `neural`. A table wins, unless it has a form seen."""
        seen, exact = self.sightings(lemma, tags, left_out)
        listed = self.lexicon.listed(lemma, tags) if left_out is None else []
        if listed and seen.keys().isdisjoint(listed):
            guessed = mixture([(1, self.edits.guess(lemma, tags)), (SEQ2SEQ_WEIGHT, neural)])
            return single(max(listed, key=lambda form: guessed.get(form, 0)), Source.TABLE)
        total = sum(seen.values())
        settled = total >= WELL_KNOWN or total * _SETTLED > self.lexicon.novelty.get(tags.upos, 1)
        if settled or (self.is_fixed(lemma, tags) and (not seen or is_opaque(lemma))):
            return self.seen_only(lemma, tags, seen)
        # Treebanks disagree on whether "their" is a lemma or a form of "they".
        if not total and (lemma, tags) in self.lexicon.pronouns:
            return single(lemma, Source.LEMMA)
        return self._with_guesses(lemma, tags, seen, neural, "unseen" if not total else "rare" if exact else "akin")

    def _with_guesses(self, lemma: str, tags: Tags, seen: Mapping[str, int], neural: Shares, regime: str) -> Menu:
        near, bare = self._near_cells(lemma, tags), self.edits.bare(lemma)
        kin = [(self.edits.kinship(tags, cell), cell, form) for cell, form in near]
        near = [(cell, form) for cell, form in near if self.edits.written_alike(lemma, tags, cell)]
        syncretic = {form: self.edits.alike(lemma, tags, cell) for cell, form in reversed(near)}
        edited, neural = self._regularized(lemma, tags.upos, self.edits.guess(lemma, tags), neural)
        analogous: Shares
        analogous = mixture((weight, self.edits.by_analogy(lemma, cell, form, tags)) for weight, cell, form in kin)
        if all(form.startswith(lemma) for _, _, form in kin):  # no known form shows a change of the stem
            [analogous] = self._regularized(lemma, tags.upos, analogous)
        borrowed = mixture(
            (weight * syncretic[form], {form: 1.0}) for weight, cell, form in kin if (cell, form) in near
        )
        compound = {} if seen else self.edits.as_compound(lemma, tags)
        guessed = mixture([(1, edited), (1, analogous), (SEQ2SEQ_WEIGHT, neural), (_COMPOUND_WEIGHT, compound)])
        guessed = mixture([(1, guessed), (0.03 + max(syncretic.values(), default=0), borrowed), (0.01, {bare: 1.0})])
        varied = self.edits.variants(lemma, tags.upos, _ranked(seen or guessed)[0])
        guessed = mixture([(1, guessed), (0.1, varied)])
        shares = mixture([(1, seen), (_GUESS_COUNT, guessed)])
        attested = Attested.of(self.words, self.edits, lemma, tags, shares.keys() - seen.keys())
        shares |= attested.checked(shares)
        ranked = _ranked(shares)
        likely = [form for form in ranked[:_MAX_GUESSES] if shares[form] >= _NEGLIGIBLE * shares[ranked[0]]]
        likely += [form for form in ranked if attested.zipfs.get(form)][:_MAX_GUESSES]
        forms = [form for form in ranked if form in seen or form in likely]

        proposers = (
            (Source.LEXICON if regime == "rare" else Source.OTHER_TAGS, seen),
            (Source.OTHER_TAGS, borrowed),
            (Source.ANALOGY, compound),
            (Source.SEQ2SEQ, neural),
            (Source.ANALOGY, analogous),
            (Source.EDITS, edited),
            (Source.ANALOGY, varied),
        )
        sources = [next((source for source, offer in proposers if form in offer), Source.LEMMA) for form in forms]
        if len(forms) == 1:
            return single(forms[0], sources[0], seen.get(forms[0], 0))
        options = []
        for form in forms:
            measures = [
                (f"{regime}: guess", math.log(guessed.get(form, 0) + 0.01) / 3),
                (f"{regime}: analogy", analogous.get(form, 0)),
                (f"{regime}: seen", float(form in seen)),
                (f"{regime}: syncretic", syncretic.get(form, 0)),
                (f"{regime}: compound", compound.get(form, 0)),
                (f"{regime}: variant", varied.get(form, 0) ** 0.5),
                *((f"{regime}: {name}", 1.0) for name in _sameness(tags, form, near)),
            ]
            if form not in seen and form not in syncretic and form not in compound:
                measures += self.phonotactics.oddness(lemma, bare, form)
            measures += attested.measures(form, self.lexicon)
            aspects = self._aspects(lemma, tags, form, form in seen)
            options.append(Option(aspects, math.log(shares[form]), tuple(measures)))
        return Menu(forms, sources, [seen.get(form, 0) for form in forms], options)

    def _regularized(self, lemma: str, upos: str, *guesses: Shares) -> Sequence[Shares]:
        """Where a plain ending is among the guesses, mark down a stem that changes as only a few rhyming words' do."""
        forms = {form for shares in guesses for form in shares}
        suffixed = {form for form in forms if form.startswith(lemma) and form != lemma}
        name = upos == "PROPN" and self.edits.is_name(lemma)
        changed = {form for form in forms - suffixed if not form.startswith(lemma if name else lemma[:-1])}
        if not changed or all(self.edits.support(lemma, upos, form) < _REGULAR for form in suffixed):
            return guesses
        odd = {form for form in changed if self.edits.support(lemma, upos, form) <= _IRREGULAR}
        return [{form: share * (_SPREADING if form in odd else 1) for form, share in each.items()} for each in guesses]

    def seen_only(self, lemma: str, tags: Tags, seen: Mapping[str, int]) -> Menu:
        """List the forms seen, with their regular variants, or else the lemma."""
        if not seen:
            return single(lemma if self._is_literal(lemma, tags) else self.edits.bare(lemma), Source.LEMMA)
        forms = [form for form in _ranked(seen)[:_MAX_SEEN] if seen[form] >= _NEGLIGIBLE * max(seen.values())]
        regular = () if is_opaque(lemma) else self.edits.regular_variants(tags, forms[0])
        counts: dict[str, float] = dict.fromkeys(regular, _VARIANT_COUNT)
        for form in forms if tags.upos == "PRON" else ():
            counts |= dict.fromkeys(self._hyphenated(form), _JOINED_SHARE * seen[form])
        variants = [form for form in counts if form not in seen]
        if len(forms) == 1 and not variants:
            return single(forms[0], Source.LEXICON, seen[forms[0]])
        options = [
            Option(
                self._aspects(lemma, tags, form, form in seen),
                math.log((seen.get(form) or counts[form]) / seen[forms[0]]),
            )
            for form in forms + variants
        ]
        sources = [Source.LEXICON] * len(forms) + [Source.ANALOGY] * len(variants)
        return Menu(forms + variants, sources, [seen.get(form, 0) for form in forms + variants], options)

    def _hyphenated(self, form: str) -> Collection[str]:
        known = self.lexicon.hyphenated
        return known.get(form) or ([f"-{form}"] if len(known) >= _JOINING and form.isalpha() else [])

    def backed_off(self, lemma: str, tags: Tags) -> Menu:
        """List the forms seen with these tags, or else take the one seen with the most similar tags."""
        seen, _ = self.sightings(lemma, tags)
        near = (
            []
            if seen
            else [each for each in self._near_cells(lemma, tags) if self.edits.written_alike(lemma, tags, each[0])]
        )
        return single(near[0][1], Source.OTHER_TAGS) if near else self.seen_only(lemma, tags, seen)

    def _near_cells(self, lemma: str, tags: Tags) -> list[tuple[Tags, str]]:
        """Find the lemma's most similar other cells, each with its commonest form."""
        paradigm = self.lexicon.paradigm(lemma)
        cells = sorted(
            (cell for cell in paradigm if cell != tags),
            key=lambda cell: (-self.edits.kinship(tags, cell), -sum(paradigm[cell].values())),
        )
        return [(cell, max(paradigm[cell], key=paradigm[cell].__getitem__)) for cell in cells[:_NEAR_CELLS]]

    def _aspects(self, lemma: str, tags: Tags, form: str, attested: bool) -> tuple[str, ...]:
        """Describe a form. A guess is not named: its weights would only learn the one training word by heart."""
        joined = tags.upos == "PRON" and form.startswith("-")
        edit = edit_between(self.edits.bare(lemma), form.rpartition("-")[2] if joined else form)
        return (
            *([f"{lemma} → {form}"] if attested or joined else []),
            *([f"{lemma} → {form.rpartition('-')[2]}"] if joined else []),
            f"{tags.upos} {edit.cut_front}- → {edit.add_front}-",
            f"{tags.upos} -{edit.cut_back} → -{edit.add_back}",
            f"{tags.upos} in -{form[-1:]}",
            *(
                [f"{tags.upos} joined by {form[0]}", f"{tags.upos} joined as {form.rpartition(form[0])[0]}"]
                if lemma[:1].isalpha() and form[:1] and not form[0].isalnum()
                else []
            ),
        )


def _digits(text: str) -> str:
    return "".join(filter(str.isdigit, text))


def _ranked(shares: Shares) -> list[str]:
    return sorted(shares, key=lambda form: (-shares[form], form))


def _sameness(tags: Tags, form: str, near: Sequence[tuple[Tags, str]]) -> list[str]:
    """Say how the tags differ under which the lemma has this form already: some attributes leave a form as it is."""
    for cell, known in near:
        if known == form:
            return [
                f"same form as a {tags.upos}",
                *(f"{tags.upos} of other {name}" for name in differences(tags, cell)),
            ]
    return []
