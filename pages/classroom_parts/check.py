"""The outcome of "check with alto"."""

from engine.irtg.alto import Check
from engine.irtg.grammar import write_weight
from pages.shared import display


def show_check(check: Check) -> None:
    """Both engines' best weights and times."""
    engines = (("Ordino", check.builtin_weight, check.builtin_seconds), ("alto", check.alto_weight, check.alto_seconds))
    rows = [
        (name, "no parse" if weight is None else write_weight(weight, 8), f"{seconds * 1000:,.1f} ms")
        for name, weight, seconds in engines
    ]
    display.show(display.table(("Engine", "Best weight", "Time"), rows, numeric=(1, 2)))
    if check.agrees:
        display.message("The two engines agree.", level="success")
    else:
        display.message("The two engines disagree.", level="warning")
