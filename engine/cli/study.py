"""`ordino study`"""

import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import fields
from pathlib import Path

from engine import files
from engine.cli.arguments import add_format
from engine.cli.common import notify, progress_bar
from engine.cli.treebanks import Treebanks, add_treebanks
from engine.errors import ModelError, OrdinoError
from engine.models import Model, load_model
from engine.ordering.treebank import Treebank
from engine.render import study as reports
from engine.render.study_figures import effects_plot
from engine.study.alternation import SIDES, Alternation
from engine.study.predictors import PREDICTORS
from engine.study.results import Study


def add_arguments(command: ArgumentParser) -> None:
    add_treebanks(command)
    add = command.add_argument
    add("--first", required=True, metavar="REL", help="a relation, such as obj; obl:* includes the subtypes of obl")
    add("--second", required=True, metavar="REL|head", help="a sister's relation, or head")
    add("--side", choices=SIDES, default="same", help="where two sisters stand, seen from their head (default: same)")
    add("--predictors", default=",".join(PREDICTORS), metavar="NAMES", help="with commas between (default: all)")
    add(
        "--model", metavar="NAME_OR_PATH", help="the model whose probability each token gets (default: the fitting one)"
    )
    add("--plot", metavar="FILE", help="also write the plot of the effects, as SVG")
    add_format(command, "csv", "latex")
    add = command.add_argument_group("filters; each takes one value, or several with commas between").add_argument
    add("--head", default="", metavar="UPOS", help="the head's tag")
    for member in ("first", "second"):
        add(f"--{member}-upos", default="", metavar="UPOS")
    for member in ("first", "second", "head"):
        add(f"--{member}-lemma", default="", metavar="LEMMA")


def _fitting_model(study: Study) -> Model | None:
    try:
        model = study.fitting_model()
    except ModelError:
        notify(f"{study.name}: no bundled model fits, so the tokens have no probability; --model names one of your own")
        return None
    notify(f"{study.name}: the probabilities are those of the model {model.name}")
    return model


def run(args: Namespace) -> int:
    alternation = Alternation(**{each.name: getattr(args, each.name) for each in fields(Alternation)})
    predictors = list(dict.fromkeys(args.predictors.replace(",", " ").split()))
    named = load_model(args.model) if args.model else None
    if args.plot:
        if Path(args.plot).suffix.lower() != ".svg":
            raise OrdinoError(f"the plot is SVG, so its name must end in .svg, unlike {args.plot}")
        files.check_output(args.plot, args.treebanks)
    treebanks = Treebanks(args)
    studies = [Study(name, Treebank(sentences), alternation, predictors) for name, sentences in treebanks]
    if args.format == "text":
        print(reports.text(studies))
    else:
        for study in studies:
            for note in study.notes:
                notify(f"{study.name}: {note}")
    if args.format == "latex":
        sys.stdout.write(reports.latex_table(studies))
    elif args.format != "text":
        models = [named or _fitting_model(study) for study in studies]
        with progress_bar() as progress:
            tables = [study.table(model, progress) for study, model in zip(studies, models, strict=True)]
        if args.format == "csv":
            sys.stdout.write(reports.csv(tables))
        else:
            print(json.dumps(reports.to_json(studies, tables), ensure_ascii=False))
    if args.plot:
        files.write_bytes(args.plot, effects_plot(studies).encode())
    return treebanks.status
