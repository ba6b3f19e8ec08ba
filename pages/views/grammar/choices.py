"""What the visitor has chosen on the page Grammar. It outlasts a change of tab or page, and goes into the link."""

from dataclasses import dataclass
from typing import Any, Literal

import streamlit as st

from pages.state import links, models, visit
from pages.state.binding import bound


@dataclass
class Choices:
    """A tag or relation that the model in hand lacks counts as not chosen."""

    relation: str
    head: str
    lemma: str
    sort: Literal["count", "weight"]
    compared: list[str] | None
    """The models in the profile; None until the visitor chooses."""
    page: int = 0

    def widget(self, name: str, shown: object) -> dict[str, Any]:
        """Arguments that tie a widget to one choice."""

        def change(value: object) -> None:
            self.page = 0
            setattr(self, name, value)

        return bound(f"grammar_{name}", shown, change)


def choices() -> Choices:
    """This visitor's choices. They begin as the link says, or at adjectives under nouns."""
    if "grammar_choices" not in st.session_state:
        relation, head = links.take("relation"), links.take("head")
        compared = [name for name in dict.fromkeys((links.take("compare") or "").split(",")) if name in models.names()]
        st.session_state["grammar_choices"] = Choices(
            "amod" if relation is None else relation,
            "NOUN" if head is None else head,
            links.take("lemma") or "",
            "weight" if links.take("sort") == "weight" else "count",
            compared or None,
        )
    chosen: Choices = st.session_state["grammar_choices"]
    return chosen


def write_link(chosen: Choices) -> None:
    """A visitor's own models are in no link."""
    state, own = visit.current(), models.own()
    links.write(
        model=None if state.model_name in own else state.model_name,
        order=state.settings.order,
        relation=chosen.relation,
        head=chosen.head,
        lemma=chosen.lemma or None,
        sort="weight" if chosen.sort == "weight" else None,
        compare=",".join(name for name in chosen.compared or () if name not in own) or None,
    )
