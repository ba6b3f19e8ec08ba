"""`ordino explain`"""

import json
from argparse import Namespace

from engine.cli.common import Input, notify, settings_of
from engine.explanation import explain
from engine.models import load_model
from engine.models.lm import LIST_LENGTH
from engine.realization import realize


def run(args: Namespace) -> int:
    model = load_model(args.model)
    source = Input(args.file, args.layout)
    source.check_fit(model)
    result = realize(source.sentence(args.sentence), model, settings_of(args), LIST_LENGTH)
    for notice in result.notices:
        notify(notice)
    if model.trained_on(result.sentence.tree):
        notify("this tree was in the model's training data")
    found = explain(result, args.versus)
    print(json.dumps(found.to_json(), ensure_ascii=False) if args.format == "json" else found)
    return 0
