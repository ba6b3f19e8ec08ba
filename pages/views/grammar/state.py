"""What the visitor has chosen on the page Grammar."""

from dataclasses import dataclass
from typing import Any, Literal

from pages.state.binding import bound
from pages.state.links import Link, Parameters
from pages.state.page import Kept, Linked, PageState
from pages.state.visit import current, workspace


@dataclass
class GrammarState(PageState):
    """It begins at adjectives under nouns. A tag or relation that the model in hand lacks counts as not chosen."""

    tab: Linked[Literal["where", "sketch", "lifts", "browse", "profile"]] = "where"
    relation: Linked[str] = "amod"
    head: Linked[str] = "NOUN"
    lemma: Linked[str] = ""
    sort: Linked[Literal["count", "weight"]] = "count"
    compared: Kept[list[str] | None] = None
    """The models in the profile; None until the visitor chooses."""
    page: int = 0

    def widget(self, name: str, shown: object) -> dict[str, Any]:
        """Arguments that tie a widget to one choice."""

        def change(value: object) -> None:
            self.page = 0
            setattr(self, name, value)

        return bound(f"grammar_{name}", shown, change)

    def follow(self, link: Link) -> None:
        super().follow(link)
        keys = dict.fromkeys((link.text("compare") or "").split(","))
        self.compared, self.page = list(filter(None, map(current().models.named_by, keys))) or None, 0

    def link(self) -> Parameters:
        key, chosen = current().models.key, workspace()
        compared = ",".join(map(key, self.compared or ())) or None
        return {"model": key(chosen.model_name), "order": chosen.settings.order, **super().link(), "compare": compared}
