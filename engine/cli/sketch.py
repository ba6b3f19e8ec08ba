"""`ordino sketch`"""

import json
from argparse import ArgumentParser, Namespace

from engine.cli.treebanks import Treebanks, add_treebanks
from engine.render import sketch as reports
from engine.study.sketch import Sketch


def add_arguments(command: ArgumentParser) -> None:
    add_treebanks(command)
    command.add_argument("--format", choices=("markdown", "json"), default="markdown", help="(default: markdown)")


def run(args: Namespace) -> int:
    treebanks = Treebanks(args)
    name, treebank = treebanks.pooled()
    sketch = Sketch.of(treebank)
    if args.format == "json":
        print(json.dumps(reports.to_json(sketch, name), ensure_ascii=False))
    else:
        print(reports.markdown(sketch, name))
    return treebanks.status
