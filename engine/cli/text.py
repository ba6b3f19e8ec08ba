"""Input that is plain text: `--text`, and the files of `annotate` and `judge`."""

from argparse import Namespace

from engine.cli.common import Input, Items, notify
from engine.errors import ModelError
from engine.files import naming
from engine.models import Model, load_model

TEXT = "--text"


def text_model(text: str, name: str | None, source: str) -> Model:
    """The model that `--model` names, or else the one that fits the text's language."""
    from engine.models.text import model_for_text

    if name is not None:
        return load_model(name)
    try:
        model = model_for_text(text)
    except ModelError as error:
        raise ModelError(f"{source}: {error}") from error
    if model.name != "en":
        notify(f"{source}: the model {model.name} ({model.card.language}) fits, and is used")
    return model


def trees_or_text(args: Namespace) -> tuple[Items, Model]:
    """The sentences of FILE or of `--text`, and the model for them."""
    if args.text is None:
        source = Input(args.file, args.layout)
        return source, source.model(args.model)
    from engine.models.text import annotate_typed, parsed_sentence

    model = text_model(args.text, args.model, TEXT)
    with naming(TEXT):
        sentences = [parsed_sentence(each, model) for each in annotate_typed(args.text, model)]
    if warning := model.card.parser_warning:
        notify(f"{warning} `ordino annotate` shows it.")
    return Items(TEXT, sentences), model
