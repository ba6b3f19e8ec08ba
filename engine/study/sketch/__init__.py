"""A sketch of a language from one treebank: its orders, its agreement and its crossing arcs, all by counting."""

from dataclasses import dataclass

from engine.ordering.treebank import Treebank
from engine.study.properties import Properties
from engine.study.sketch.agreement import FEATURES, Agreement, agreements
from engine.study.sketch.claims import THIN, Claim
from engine.study.sketch.crossing import crossings
from engine.study.sketch.orders import BasicOrder, Order, basic_order, orders
from engine.study.words import Words


@dataclass(frozen=True)
class Sketch:
    """Get it with `treebank.view(Sketch.of)`, which builds it once."""

    words: Words
    basic_order: BasicOrder | None
    """None if no verb has both a subject and an object."""
    orders: tuple[Order, ...]
    agreement: tuple[Agreement, ...]
    crossing: tuple[Claim, ...]

    @classmethod
    def of(cls, treebank: Treebank) -> "Sketch":
        properties = treebank.view(Properties)
        words = properties.words
        return cls(
            words,
            basic_order(properties),
            tuple(orders(properties)),
            tuple(agreements(properties)),
            tuple(crossings(words)),
        )

    no_basic_order = "No verb here has both a subject and an object, so there is no basic order to count."

    @property
    def scope(self) -> str:
        """Say what the sketch rests on."""
        return (
            f"Counted in {len(self.words.sentences):,} sentences with {len(self.words):,} words. "
            f"The counts describe these texts and their annotation. "
            f"A claim with fewer than {THIN} cases is called thin."
        )

    @property
    def no_agreement(self) -> str:
        """What to say in place of an empty list."""
        if set(FEATURES).isdisjoint(self.words.feature_names):
            return "The treebank marks no person, number, gender or case, so it cannot show agreement."
        return "No two words share a feature much more often than by chance."
