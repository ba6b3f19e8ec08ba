"""Train a model on uploaded files, as the work of an `engine.processes.job.Job`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.errors import InputError
from engine.jobs.uploads import FileReport, Upload, open_all
from engine.models import Card
from engine.processes.job import Step
from engine.training.model import train, unbroken
from engine.ud.sentence import Refusal, Sentence

MAX_TRAINING_WORDS = 300_000
"""For training on a server that others share. The command line has no limit."""


class Remark(NamedTuple):
    """A sentence that was skipped, or a repair."""

    text: str
    skipped: bool


Message = Step | Remark | bytes
"""The last is the model file."""
Send = Callable[[Message], None]


def train_on_uploads(
    send: Send, training: Sequence[Upload], dev: Sequence[Upload], card: Card, parser: bool = True
) -> None:
    """Read the files, say what was skipped or repaired, train, and send the model file.

    It has the sentences, so that its counts open them in this visit. `Model.packed` leaves them out of a download.
    """
    send(Step("Reading", 0))
    model = train(
        _read(send, training),
        _read(send, dev) if dev else None,
        card=replace(card, files=tuple(upload.name for upload in training)),
        keep_sentences=True,
        parser=parser,
        progress=lambda name, share: send(Step(name, share)),
    )
    send(model.to_bytes())


def _read(send: Send, uploads: Sequence[Upload]) -> list[Sentence]:
    def report(file: FileReport) -> None:
        if file.error:
            raise InputError(f"{file.name}: {file.error}")
        for notice in file.notices:
            send(Remark(f"{file.name}: {notice}", skipped=False))

    sentences: list[Sentence] = []
    words = 0
    for file in open_all(uploads, None, report):
        upload = file.upload
        for item in map(unbroken, file.items):
            if isinstance(item, Refusal):
                send(Remark(f"{upload.name}: sentence {item.sent_id} is skipped: {item.error}", skipped=True))
                continue
            for notice in item.notices:
                send(Remark(f"{upload.name}: sentence {item.sent_id}: {notice}", skipped=False))
            sentences.append(replace(item, rows=()))
            if (words := words + len(item.tree)) > MAX_TRAINING_WORDS:
                raise InputError(
                    f"the treebank has more than {MAX_TRAINING_WORDS:,} words, which is the limit on this page; "
                    "train with the command ordino train, and upload the model"
                )
    return sentences
