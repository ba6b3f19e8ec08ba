"""`ordino audit`"""

import json
import sys
from argparse import ArgumentParser, Namespace

from engine.cli.arguments import add_format, add_k
from engine.cli.common import notify, progress_bar
from engine.cli.treebanks import Treebanks, add_treebanks
from engine.render import audit as reports
from engine.study.audit import audit, caveat


def add_arguments(command: ArgumentParser) -> None:
    add_treebanks(command)
    add_k(command, 100, "how many findings to list")
    add_format(command, "csv")


def run(args: Namespace) -> int:
    treebanks = Treebanks(args, lines=True)
    _, treebank = treebanks.pooled()
    with progress_bar() as progress:
        findings = audit(treebank, args.k, progress)
    if notice := caveat(treebank):
        notify(notice)
    if args.format == "json":
        print(json.dumps({"findings": list(map(reports.to_json, findings))}, ensure_ascii=False))
    elif args.format == "csv":
        sys.stdout.write(reports.csv(findings).decode("utf-8-sig"))
    else:
        print("\n\n".join(map(reports.text, findings)) or "Nothing looks wrong.")
    return treebanks.status
