"""A UD treebank that a command is given by its name."""

from argparse import ArgumentParser

from engine.cli.common import notify, progress_bar
from engine.training.releases import DEFAULT_RELEASE, Release


def add_release(command: ArgumentParser) -> None:
    command.add_argument("--release", metavar="TAG", help=f"the release of --ud (default: {DEFAULT_RELEASE})")


def downloaded(name: str, tag: str | None) -> Release:
    """A treebank that the user has asked for by name, with its credit shown."""
    release = Release.named(name, tag)
    if not release.is_downloaded:
        notify(f"downloading {release.address}")
    with progress_bar() as progress:
        release.download(lambda _, share: progress("Downloading", share))
    notify(release.credit)
    return release
