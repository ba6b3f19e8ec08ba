"""What several commands share: their input, settings, output and notices."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from time import monotonic
from typing import TYPE_CHECKING

from engine.errors import ModelError, OrdinoError
from engine.files import Source, name_of, naming
from engine.lexicon.form_table import FormTable
from engine.lexicon.table_reading import read_forms
from engine.progress import Progress
from engine.settings import Settings
from engine.ud.arguments import within_limit
from engine.ud.reading import read
from engine.ud.sentence import Layout, Refusal, Sentence

if TYPE_CHECKING:
    from engine.models import Model

_SAMPLE = 50
"""How many sentences show whether the model fits the language."""


def notify(message: object) -> None:
    """Tell the user something on standard error."""
    print(f"ordino: {message}", file=sys.stderr)


def forms_of(name: str | None) -> FormTable | None:
    """Read the table that `--forms` names, if any, and report its bad rows."""
    if name is None:
        return None
    with naming(name):
        table, faults = read_forms(name)
    for fault in faults:
        notify(f"{name_of(name)}: {fault} (the row is left out)")
    return table


def settings_of(args: Namespace) -> Settings:
    names = ("order", "inflect", "tags", "normalize", "adapt", "all_derivations", "backend", "lm")
    return Settings(
        hints=not args.no_hints, forms=forms_of(args.forms), **{name: getattr(args, name) for name in names}
    )


class Items:
    """Sentences and refusals, each reported on standard error as it is read."""

    columns: tuple[str, ...] = ()
    enhanced = False

    def __init__(self, name: str, items: Iterable[Sentence | Refusal]) -> None:
        self.name = name
        self.refused = self.accepted = 0
        self._rest = iter(items)
        self._opening = list(islice(self._rest, _SAMPLE))
        self.sample = [each for each in self._opening if isinstance(each, Sentence)]

    def __iter__(self) -> Iterator[Sentence | Refusal]:
        return self.for_orders(1)

    def for_orders(self, k: int) -> Iterator[Sentence | Refusal]:
        """The sentences, with those refused that are too long for `k` orders each."""
        return self._reported(within_limit(item, k) for item in chain(self._opening, self._rest))

    def _reported(self, items: Iterable[Sentence | Refusal]) -> Iterator[Sentence | Refusal]:
        for item in items:
            if isinstance(item, Refusal):
                self.refused += 1
                notify(f"{self.name}: {item.error} (sentence {item.number} is refused)")
            else:
                self.accepted += 1
                for notice in item.notices:
                    notify(f"{self.name}: {notice}")
            yield item

    def sentence(self, number: int) -> Sentence:
        """The sentence with this number, counting from 1. Faults in the others do not matter."""
        last = 0
        for item in chain(self._opening, self._rest):
            last = item.number
            if last == number:
                if isinstance(item, Refusal):
                    raise OrdinoError(f"{self.name}: {item.error}")
                next(self._reported([item]))
                return item
        raise OrdinoError(f"{self.name} has no sentence {number}; the last is {last}")

    def require_some(self) -> None:
        """Fail if every sentence was refused, so that an older output stays."""
        if not self.accepted:
            raise OrdinoError(f"{self.name}: every sentence was refused")

    @property
    def status(self) -> int:
        """The exit status for what has been read: 0, or 1 if some sentences were refused, or 2 if all were."""
        return 0 if not self.refused else 1 if self.accepted else 2


class Input(Items):
    """Those of a CoNLL-U file."""

    def __init__(self, name: Source, layout: Layout | None = None) -> None:
        with naming(name):
            reading = read(name, layout)
        self.columns, self.enhanced = reading.columns, reading.enhanced
        for notice in (f"read in the layout {reading.layout}", *reading.notices):
            notify(f"{name_of(name)}: {notice}")
        super().__init__(name_of(name), reading)

    def model(self, name: str | None) -> "Model":
        """The model that `--model` names, or else the one that fits the file's language."""
        from engine.models import load_model
        from engine.models.fitting import fitting_model, mismatch

        trees = [each.tree for each in self.sample]
        if name is not None:
            model = load_model(name)
            if notice := mismatch(trees, model):
                notify(notice)
            return model
        try:
            model = fitting_model(trees)
        except ModelError as error:
            raise ModelError(f"{self.name}: {error}") from error
        if model.name != "en":
            notify(f"{self.name}: the model {model.name} ({model.card.language}) fits, and is used")
        return model


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Show progress on standard error: as a bar on a terminal, and otherwise as a line for each step."""
    from tqdm import tqdm

    with tqdm(total=1.0, bar_format="{percentage:3.0f}% |{bar:20}| {elapsed} {desc}", disable=None, leave=False) as bar:
        shown, when = "", 0.0

        def report(step: str, share: float) -> None:
            nonlocal shown, when
            if not bar.disable:
                bar.n = share
                bar.set_description_str(step)
            elif step != shown or monotonic() - when > 30:
                notify(f"{share:4.0%} {step}")
                shown, when = step, monotonic()

        yield report
