"""Every kind of section that a model file may have. To add one, add a line here.

Classes and functions are named as `module:name`, and imported when first used, since some need numba or torch.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class SectionKind:
    """How one section is read and trained."""

    name: str
    part: str
    """The class that it is read into, which has `VERSION`, `section()` and `from_section(section, *needs)`.

    Once `VERSION` is raised, its `migrate(section)` must turn each older section into one of the next version.
    """
    trainer: str
    """A function of a `Corpus` and a `Progress`. It returns the part, or None if the model is to do without."""
    effort: float = 1
    """Roughly its share of the training time, in percent."""
    needs: tuple[str, ...] = ()
    """The sections whose parts `from_section` is given. When one of them is retrained, so is this."""
    uses: tuple[str, ...] = ()
    """Optional sections whose parts `from_section` is given after those, or None. Each is retrained on its own."""
    lacking: str = ""
    """What a model without it cannot do, to follow “it cannot”. A section for which this is empty is required."""
    explainer: str = ""
    """For an ordering model, and nothing else: the subclass of `Explainer` that explains its choices."""
    options: tuple[str, ...] = ()
    """For an ordering model: the fields of `Settings` that it alone heeds."""


def _morphology(name: str, part: str, trainer: str, effort: float = 1, *needs: str, uses: str = "") -> SectionKind:
    needed = tuple(f"morphology.{each}" for each in needs)
    trainer = f"engine.morphology.training:{trainer}"
    return SectionKind(f"morphology.{name}", f"engine.{part}", trainer, effort, needed, tuple(uses.split()))


SECTIONS: dict[str, SectionKind] = {}
"""In the order of training."""


def register(*kinds: SectionKind) -> None:
    """Add kinds of section. Models trained from now on have them."""
    SECTIONS.update((kind.name, kind) for kind in kinds)


def ordering_names() -> tuple[str, ...]:
    """The ordering models, with the default first."""
    return tuple(name for name, kind in SECTIONS.items() if kind.explainer)


register(
    SectionKind(
        "agreement",
        "engine.agreement.model:Agreement",
        "engine.agreement.training:train_agreement",
        effort=15,
        lacking="supply the features that a typed tree leaves out before it orders the words",
    ),
    SectionKind(
        "maxent",
        "engine.ordering.maxent.model:MaxEntModel",
        "engine.ordering.maxent.training:train_section",
        effort=15,
        uses=("lifts",),
        explainer="engine.explanation.constraints:ConstraintExplainer",
    ),
    SectionKind(
        "lifts",
        "engine.ordering.lifts.model:LiftModel",
        "engine.ordering.lifts.model:train_section",
        effort=3,
        lacking="produce or weigh an order whose arcs cross",
    ),
    SectionKind(
        "ngram",
        "engine.ordering.ngram.model:NgramModel",
        "engine.ordering.ngram.model:train_section",
        effort=8,
        explainer="engine.explanation.grams:GramExplainer",
    ),
    SectionKind(
        "irtg",
        "engine.ordering.treebank_rules.model:IrtgModel",
        "engine.ordering.treebank_rules.model:train_section",
        explainer="engine.explanation.rules:RuleExplainer",
        options=("tags", "normalize", "adapt"),
    ),
    SectionKind(
        "words",
        "engine.lexicon.word_list:WordList",
        "engine.lexicon.word_list:train_section",
        lacking="check its guesses against a list of words",
    ),
    _morphology("lexicon", "lexicon.lexicon:Lexicon", "lexicon"),
    _morphology("syncretism", "lexicon.syncretism:Syncretism", "syncretism"),
    _morphology("completion", "morphology.completion:Completer", "completer", 3, "lexicon"),
    _morphology("inflection", "morphology.inflection:Inflector", "inflector", 8, "lexicon", "syncretism", uses="words"),
    _morphology("seq2seq", "morphology.seq2seq.model:Seq2Seq", "seq2seq", 15),
    _morphology("casing", "morphology.casing:Caser", "caser", 2),
    _morphology("contraction", "morphology.contraction:Contractor", "contractor"),
    _morphology("spacing", "morphology.spacing:Spacer", "spacer", 2),
    SectionKind(
        "parser",
        "engine.annotation.parser:Parser",
        "engine.annotation.training:train_section",
        effort=70,
        uses=("words",),
        lacking="read plain text; to get a parser, train the model again without --no-parser",
    ),
    SectionKind(
        "profile",
        "engine.annotation.profile:Profile",
        "engine.annotation.profile:train_section",
        lacking="be chosen by the language of a typed text",
    ),
    SectionKind("vocabulary", "engine.models.memory:Vocabulary", "engine.models.memory:train_vocabulary"),
    SectionKind(
        "sentences",
        "engine.models.memory:Sentences",
        "engine.models.memory:keep_sentences",
        lacking="open the sentences behind a count, unless it is given its treebank",
    ),
)
