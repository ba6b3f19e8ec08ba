"""Audit uploaded files, as the work of an `engine.processes.job.Job`."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from engine.errors import InputError
from engine.jobs.uploads import FileReport, Upload, open_all
from engine.ordering.treebank import Treebank
from engine.processes.job import Step
from engine.study.audit import Finding, audit, caveat
from engine.study.words import Words
from engine.ud.sentence import Refusal, Sentence

MAX_AUDITED_WORDS = 300_000
"""For a server that others share. The command line has no limit."""
FINDINGS = 200

Message = Step | str | list[Finding]
"""A text is a notice."""


def audit_uploads(send: Callable[[Message], None], uploads: Sequence[Upload]) -> None:
    """Read the files as one treebank, say which sentences were refused, and send the findings."""

    def report(file: FileReport) -> None:
        if file.error:
            send(f"{file.name}: {file.error}")

    sentences: list[Sentence] = []
    size = 0
    for file in open_all(uploads, None, report):
        send(Step("Reading", 0))
        for item in file.items:
            if isinstance(item, Refusal):
                send(f"{file.upload.name}: {item.error} (sentence {item.sent_id} is left out)")
            elif (size := size + len(item.tree)) > MAX_AUDITED_WORDS:
                raise InputError(f"this page takes {MAX_AUDITED_WORDS:,} words at most; ordino audit takes any number")
            else:
                sentences.append(item)
    if not (treebank := Treebank(sentences)).sentences:
        raise InputError("no sentence has its word order; give a UD file")
    findings = audit(treebank, FINDINGS, lambda name, share: send(Step(name, share)))
    if notice := caveat(treebank):
        send(notice)
    # The findings take the comparable sentences with them, and those need no rows.
    treebank.view(Words).sentences = [replace(each, rows=(), comments=()) for each in treebank.sentences]
    send(findings)
