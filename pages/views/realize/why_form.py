"""The panel "Why this form?": where each of a word's features came from, and the forms that lost."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from engine.agreement.completion import Supplied
from engine.agreement.features import parse
from engine.explanation.forms import Override, other_forms, other_values
from engine.morphology.surface import Form, Source
from engine.ordering.model import Evidence
from pages.state.visit import workspace
from pages.views.realize.selection import Selection
from pages.widgets import display
from pages.widgets.counts import Counts
from pages.widgets.display import Html, element
from pages.widgets.glossary import HELP

_ALTERNATIVES = 3


def supplied_to(selection: Selection, word: int) -> dict[str, Supplied]:
    """What the grammar gave a word, by feature."""
    return {each.feature: each for each in selection.result.completion.supplied if each.word == word}


def feature_chips(selection: Selection, word: int) -> dict[str, Html]:
    """Each of a word's features, in the style of its origin: typed, supplied, overridden or clashing."""
    word_id = selection.result.sentence.ids[word]
    origins = {
        **dict.fromkeys(supplied_to(selection, word), "supplied"),
        **{each.feature: "overridden" for each in workspace().own_values if each.word == word_id},
        **{each.feature: "clashing" for each in selection.result.completion.clashes if each.word == word},
    }
    return {
        feature: chip(f"{feature}={value}" if value else feature, origins.get(feature, "typed"))
        for feature, value in parse(selection.tree.words[word].feats).items()
    }


def chip(text: str, origin: str) -> Html:
    return element("code", text, css=f"feature {origin}", dir="ltr", title=HELP[f"{origin} feature"])


def source_of(form: Form) -> Html:
    """Where a form came from."""
    parts = [display.badge("a guess", "added", HELP["guessed form"]), " "] if form.guessed else []
    seen = form.alternatives[0].seen if form.alternatives else 0
    text = f"{form.source}, seen {seen:,}×" if seen else form.source
    return display.join([*parts, element("span", text, css="small")])


class _Panel:
    """The markup for one word, and what each click on it overrides."""

    def __init__(self, selection: Selection, word: int) -> None:
        self.selection, self.word, self.counts = selection, word, Counts()
        self.own = selection.tree.words[word]
        self.offers: dict[str, Mapping[str, str]] = {}
        self.chips, self.others = feature_chips(selection, word), other_values(selection.result.model, self.own)

    def offer(self, content: object, values: Mapping[str, str]) -> Html:
        pick = "set:" + "|".join(f"{feature}={value}" for feature, value in values.items())
        self.offers[pick] = values
        return element("span", content, css="offer", data_pick=pick, title=f"Try {pick.removeprefix('set:')}")

    def pick(self, pick: str) -> None:
        if values := self.offers.get(pick):
            word_id = self.selection.state.word = self.selection.result.sentence.ids[self.word]
            workspace().override([Override(word_id, feature, value) for feature, value in values.items()])

    def features(self) -> list[Html]:
        """Features that have one reason stand together: first those that clash, then supplied ones, then the given."""
        supplied = supplied_to(self.selection, self.word)
        clashes = {
            each.feature: each.message for each in self.selection.result.completion.clashes if each.word == self.word
        }
        groups: dict[tuple[int, str], list[str]] = defaultdict(list)
        for feature in self.chips:
            if each := supplied.get(feature):
                groups[1 if each.source is not None else 2, each.reason].append(feature)
            else:
                groups[(0, clashes[feature]) if feature in clashes else (3, "given")].append(feature)
        return [self._group(reason, features, supplied) for (_, reason), features in sorted(groups.items())]

    def _group(self, reason: str, features: Sequence[str], supplied: Mapping[str, Supplied]) -> Html:
        said = element(
            "div", display.join([self.chips[each] for each in features], ", "), ": ", display.quoting(reason)
        )
        lines = []
        for feature in features:
            parts = []
            if (each := supplied.get(feature)) and each.ground and each.cases:
                label = f"{self.own.upos}, {feature}: {each.reason}"
                parts.append(
                    display.join(
                        ["so in ", self.counts.chip(Evidence(label, 0.0, each.cases, each.against, each.ground))]
                    )
                )
            if values := self.others[feature]:
                parts.append(display.join(["try", *(self.offer(value, {feature: value}) for value in values)], " "))
            if parts:
                lines += [element("span", feature), element("span", display.join(parts, " · "))]
        return element("div", said, element("div", *lines, css="values"), css="reason")

    def lost(self, form: Form) -> Html:
        """Other forms for the same features, then the lemma's forms for other features."""
        rows: list[list[object]] = []
        for place, other in enumerate(form.alternatives[1 : 1 + _ALTERNATIVES]):
            share = f"{other.probability:.0%}" if other.probability >= 0.01 else "under 1%"
            cause = [": ", display.quoting(form.reason)] if form.reason and not place else []
            rows.append([display.words(other.text), display.join([f"{share} likely here", *cause])])
        listed = {other.text for other in form.alternatives}
        for text, needs in other_forms(self.selection.result.model, self.own, form.text):
            if text not in listed:
                wanted = ", ".join(f"{feature}={value}" for feature, value in needs.items())
                rows.append([display.words(text), display.join(["needs ", self.offer(wanted, needs)])])
        return display.table([display.term("lost forms", "Forms that lost"), ""], rows) if rows else Html()


def show(selection: Selection, word: int) -> None:
    """Explain one word's form. A click on another value overrides the word's own."""
    panel, form = _Panel(selection, word), selection.candidate.surface.forms[selection.candidate.order.index(word)]
    title = [element("span", "Why", css="panel-title"), display.words(form.text, role="head"), source_of(form)]
    parts = [element("div", *title, css="domain-title"), *panel.features()]
    if form.source == Source.LEMMA and selection.result.settings.inflect == "none":
        parts.append(element("div", "Inflection is switched off, so each word is written as its lemma.", css="caption"))
    elif not panel.chips:
        parts.append(element("div", "This word has no features.", css="caption"))
    if form.assumed:
        taken = display.code(form.assumed.replace("|", " "))
        parts.append(element("div", "Its form was chosen for the tags ", taken, ".", css="caption"))
    panel.counts.show(display.join([*parts, panel.lost(form)]), "why_form", panel.pick)
