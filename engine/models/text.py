"""From plain text to sentences for the realizer, with the parser of a model.

A typed sentence must not answer its own question. So its tree gets hints only for punctuation, conjuncts and names,
and none of the features that the grammar supplies.
"""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from engine import files
from engine.agreement.hiding import without_agreement
from engine.annotation.passages import passages
from engine.annotation.pipeline import annotations
from engine.annotation.profile import Profile, runs_of
from engine.annotation.sentence import Annotation
from engine.errors import InputError, ModelError
from engine.models import Model, bundled_model, bundled_names, load_model
from engine.models.memory import script
from engine.ud.hints import derive_hints
from engine.ud.sentence import Notice, Refusal, Sentence
from engine.ud.tree import Word

MAX_TYPED = 5000
"""The most characters that are taken for one typed sentence."""
SAMPLE = 2000
"""How many characters show a text's language."""

_HINTED = frozenset({"punct", "conj", "flat"})
_MARGIN = 8.0
"""The log odds by which another bundled model must beat English."""
_RARE_SCRIPT = 0.03
_LETTERS = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True)
class ParsedSentence(Sentence):
    """A sentence whose tree is a parser's guess. `annotation` has the words as written, with all their tags."""

    annotation: Annotation = field(kw_only=True, repr=False)

    def conllu(self) -> str:
        """The whole annotation as CoNLL-U."""
        return self.annotation.conllu()


def annotate(
    text: str, model: Model | files.FilePath | None = None, *, lines: bool = False
) -> list[ParsedSentence | Refusal]:
    """Parse plain text. With `lines`, each line is one sentence. Without a `model`, the text's language chooses it."""
    if not isinstance(text, str):
        raise InputError(f"pass the text itself, as a string, not {type(text).__name__}")
    return list(parse_lines(split_lines(text), model_named(model, text), lines))


def model_named(model: Model | files.FilePath | None, text: str) -> Model:
    """The model that a caller gave or named, or else the one that fits the text."""
    if model is None:
        return model_for_text(text)
    return model if isinstance(model, Model) else load_model(model)


def parse_lines(lines: Iterable[str], model: Model, by_line: bool = False) -> Iterator[ParsedSentence | Refusal]:
    """Parse a stream of lines. A model without a parser fails at once."""

    def finished(found: Annotation | Refusal) -> ParsedSentence | Refusal:
        if isinstance(found, Refusal):
            return found
        if problem := foreign_script(found.text, model):
            notice = Notice(f"{problem}, so the tree is a blind guess", found.line)
            found = replace(found, notices=(*found.notices, notice))
        return parsed_sentence(found, model)

    return map(finished, annotations(passages(lines, by_line), model.parser, "nowhere" if by_line else "anywhere"))


def is_word_line(line: str) -> bool:
    """Whether a line is a word of CoNLL-U, which is no text to parse."""
    return line[:1].isdecimal() and line.count("\t") >= 7


def annotate_typed(text: str, model: Model) -> Iterator[Annotation]:
    """Parse what was typed as an example. A sentence ends only at punctuation or at the end of a line."""
    check_typed(text, model)
    for each in annotations(passages(split_lines(text), examples=True), model.parser, "at punctuation"):
        if isinstance(each, Refusal):
            raise each.error
        yield each


def annotate_one(text: str, model: Model) -> ParsedSentence:
    """The first sentence of what was typed, with a notice if there are more."""
    first, *more = islice(annotate_typed(text, model), 2)
    if more:
        first = replace(first, notices=(*first.notices, Notice("the text has several sentences; this is the first")))
    return parsed_sentence(first, model)


def check_typed(text: str, model: Model) -> None:
    """Refuse, with the reason, what cannot be taken for a sentence of the model's language."""
    if len(text) > MAX_TYPED:
        raise InputError(f"the text has {len(text):,} characters; the limit is {MAX_TYPED:,} for a typed sentence")
    if any(map(is_word_line, split_lines(text))):
        raise InputError("this is CoNLL-U, not plain text; give it as a tree")
    if not any(map(str.isalnum, text)):
        raise InputError("the text has no words; type a sentence")
    if problem := foreign_script(text, model):
        raise InputError(f"{problem}; choose a model for its language, or train one")


def split_lines(text: str) -> Iterator[str]:
    """The lines of a string, as a file would give them."""
    return (line.removesuffix("\n") for line in io.StringIO(text, newline=None))


def parsed_sentence(annotation: Annotation, model: Model) -> ParsedSentence:
    """The sentence for the realizer. Call it again after a correction."""
    sentence = annotation.sentence()
    hinted = derive_hints(
        [
            Word("", deprel=relation if relation in _HINTED else "", head=word.head - 1 if word.head else None)
            for word in annotation.words
            for relation in [word.deprel.partition(":")[0]]
        ]
    )
    pairs = zip(sentence.tree.words, sentence.ids, strict=True)
    changed, _ = sentence.with_words([word._replace(hint=hinted[word_id - 1].hint) for word, word_id in pairs])
    return ParsedSentence(**vars(without_agreement(changed)), annotation=annotation)


def _is_foreign(word: str, model: Model) -> bool:
    return model.vocabulary.scripts.get(script(word), 0) < _RARE_SCRIPT


def foreign_script(text: str, model: Model) -> str | None:
    """What to say if most of the words are in a script that the model's treebank is not."""
    words = _LETTERS.findall(text[:SAMPLE])
    foreign = [word for word in words if _is_foreign(word, model)]
    if 3 * len(foreign) <= 2 * len(words):
        return None
    return f"the model {model.name} cannot read the script of this text ({script(foreign[0]).title()})"


def model_for_text(text: str, own: Iterable[Model] = ()) -> Model:
    """The model whose treebank is spelt most like the text. `en` stays unless it is clearly beaten.

    Only models with a parser are considered, and no parser is loaded.
    """
    english, own = bundled_model("en"), list(own)
    models = [*own, *(bundled_model(name) for name in bundled_names() if "-" not in name)]
    models = [model for model in models if "parser" in model.parts and "profile" in model.parts]
    if not models:
        return english
    runs = runs_of(text[:SAMPLE])
    readers = [model for model in models if not foreign_script(text, model)]
    best = max(readers, key=lambda each: _profile(each).fit(runs) + (_MARGIN if each is english else 0), default=None)
    if best and not _profile(best).rejects(runs_of(_in_script_of(best, text[:SAMPLE]))):
        return best
    raise ModelError(
        f"no model fits the {'language' if best else 'script'} of this text. "
        "Train one with `ordino train` or on the page Models, or choose a model yourself"
    )


def _profile(model: Model) -> Profile:
    profile: Profile = model.parts["profile"]
    return profile


def _in_script_of(model: Model, text: str) -> str:
    return " ".join(word for word in text.split() if not _is_foreign(word, model))
