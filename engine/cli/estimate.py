"""`ordino estimate`: learn the weights of an .irtg grammar from a corpus."""

import json
import sys
from argparse import ArgumentParser, Namespace
from itertools import islice

from engine import files
from engine.cli.arguments import add_format, between
from engine.cli.parse import open_grammar
from engine.irtg.estimation import Training, corpus_lines
from engine.irtg.limits import MAX_ITERATIONS
from engine.irtg.reader import with_weights

_DIGITS = 12


def add_arguments(command: ArgumentParser) -> None:
    add = command.add_argument
    add("grammar", metavar="GRAMMAR")
    add("corpus", metavar="CORPUS", help="one input in each line")
    add("--input", required=True, metavar="NAME", help="the interpretation that the inputs are of")
    add("--iterations", type=between(0, MAX_ITERATIONS), default=20, metavar="N", help="(default: 20)")
    add("-o", "--output", metavar="OUT", help="the file for the grammar with its new weights")
    add_format(command)


def run(args: Namespace) -> int:
    inputs = args.grammar, args.corpus
    files.check_output(args.output or "-", inputs)
    text, grammar = open_grammar(args.grammar)
    with files.naming(args.corpus):
        lines = corpus_lines(args.corpus)
    training = Training(grammar, args.input, lines)
    for error in training.left_out:
        print(f"ordino: {files.name_of(args.corpus)}: {error}", file=sys.stderr)
    has_file = args.output not in (None, "-")
    log_likelihoods = []
    for number, iteration in enumerate(islice(training.iterations(), args.iterations + 1)):
        log_likelihoods.append(iteration.log_likelihood)
        if args.format == "text":
            print(
                f"iteration {number}: log-likelihood {log_likelihoods[-1]:.6f}",
                file=sys.stdout if has_file else sys.stderr,
            )
    learnt = with_weights(text, iteration.weights, _DIGITS)
    if has_file or args.format == "text":
        with files.writing(args.output, inputs) as output:
            output.write(learnt)
    if args.format == "json":
        left_out = [{"line": error.line, "reason": error.message} for error in training.left_out]
        print(
            json.dumps(
                {"log_likelihoods": log_likelihoods, "grammar": learnt, "left_out": left_out}, ensure_ascii=False
            )
        )
    return int(bool(training.left_out))
