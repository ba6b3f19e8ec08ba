"""`make models`: rebuild the bundled models. A run that was stopped goes on where it was."""

import shutil
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path

from engine.cli.common import progress_bar
from engine.errors import OrdinoError
from engine.models.catalogue import BUNDLED, SUFFIX
from engine.training.bundled import SOURCES, rebuild, sections_named


def main(argv: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", metavar="NAME", help="(default: all)")
    parser.add_argument("--sections", nargs="*", default=[], metavar="SECTION", help="(default: all)")
    parser.add_argument("--folder", type=Path, default=BUNDLED, help="where the models are")
    parser.add_argument("--checkpoints", type=Path, default=Path("build", "models"), help="for unfinished work")
    args = parser.parse_args(argv)
    names, sections = args.models or list(SOURCES), sections_named(args.sections)
    if unknown := set(names) - set(SOURCES):
        raise OrdinoError(f"there is no bundled model {min(unknown)}")
    # Only the same request goes on from these checkpoints.
    run = args.checkpoints / blake2b(repr((names, sections, args.folder)).encode(), digest_size=6).hexdigest()
    run.mkdir(parents=True, exist_ok=True)
    for name in names:
        if not (finished := run / f"{name}.finished").exists():
            with progress_bar() as progress:
                model = rebuild(name, sections, args.folder / f"{name}{SUFFIX}", run / f"{name}{SUFFIX}", progress)
            finished.touch()
            print(f"{name}: {len(model.to_bytes()) / 1e6:.1f} MB, dev scores {model.card.dev_scores}")
    shutil.rmtree(run)


if __name__ == "__main__":
    try:
        main()
    except OrdinoError as error:
        sys.exit(str(error))
