"""UD treebanks by name, from a server of our own on loopback."""

import io
import json
import zipfile

import pytest

from engine import OrdinoError, load_model
from engine.progress import silent
from engine.training import releases
from engine.training.releases import DEFAULT_RELEASE, Release
from tests.cli.conftest import ordino  # noqa: F401
from tests.explanation.source import serving
from tests.study import language

README = "# Summary\r\n\r\nLicense: CC BY 4.0\r\nIncludes text: yes\r\nContributors: The Toy Project\r\n"
NAME = "UD_Old_Toy-Demo"


def archive(**splits):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as zipped:
        members = {f"xx_demo-ud-{split.replace('_', '-')}.conllu": text for split, text in splits.items()}
        others = {"README.md": README, "LICENSE.txt": "Free to use.", "not-to-release/xx-ud-train.conllu": "x"}
        for name, text in (members | others).items():
            zipped.writestr(f"{NAME}-tag/{name}", text)
    return packed.getvalue()


@pytest.fixture
def site(tmp_path, monkeypatch):
    with serving(tmp_path, monkeypatch) as running:
        monkeypatch.setenv("ORDINO_UD", running.url)
        running.body = archive(test=language.text(30))
        yield running


@pytest.mark.parametrize("typed", [NAME, " old toy-Demo ", f"https://github.com/UniversalDependencies/{NAME}/"])
def test_a_name_is_read_as_people_type_it(typed):
    assert Release.named(typed) == Release(NAME, DEFAULT_RELEASE)


@pytest.mark.parametrize(("name", "tag"), [("Finnish", None), ("UD_A-b?x=1", None), (NAME, "../../x"), (NAME, "a#b")])
def test_only_a_treebanks_name_and_tag_can_enter_the_address(name, tag):
    with pytest.raises(OrdinoError, match="is not the name"):
        Release.named(name, tag)


@pytest.mark.parametrize(
    ("sizes", "training", "tuning"),
    [
        ({"train": 9, "dev": 2, "test": 2}, ["train"], ["dev"]),
        ({"train_b": 5, "train_a": 5, "dev": 2, "test": 2}, ["train-a", "train-b"], ["dev"]),
        ({"test": 9}, ["test"], []),
        ({"train": 1, "test": 30}, ["train", "test"], []),
    ],
    ids=["usual", "split training file", "test file only", "a sample to train on"],
)
def test_the_files_to_train_and_tune_on(site, sizes, training, tuning):
    site.body = archive(**{split: language.text(size) for split, size in sizes.items()})
    (release := Release.named(NAME)).download()
    assert release.splits() == tuple([f"xx_demo-ud-{each}.conllu" for each in names] for names in (training, tuning))


def test_training_by_name_credits_the_source_and_downloads_once(site, ordino, tmp_path):  # noqa: F811
    site.body = archive(train_a=language.text(4), train_b=language.text(4, 1), dev=language.text(2, 2))
    run = ordino("train", "--ud", NAME, "--release", "2.9", "-o", tmp_path / "m.ordino", "--no-parser")
    card = load_model(tmp_path / "m.ordino").card
    assert (card.language, card.source, card.tag, card.sentences) == ("Old Toy", NAME, "r2.9", 8)
    assert (card.licence, card.contributors, card.licence_text) == ("CC BY 4.0", "The Toy Project", "Free to use.")
    assert "Licence: CC BY 4.0" in run.err
    for _ in range(2):
        assert (
            json.loads(ordino("sketch", "--ud", NAME, "--release", "r2.9", "--format", "json").out)["sentences"] == 10
        )
    assert site.requests == [f"/{NAME}/archive/r2.9.zip"]


def test_a_treebank_without_words_is_refused_with_the_reason(site, ordino, tmp_path):  # noqa: F811
    site.body = archive(test=language.conllu(*["_/NOUN/2/nsubj _/VERB/0/root _/NOUN/2/obj"] * 3))
    run = ordino("train", "--ud", NAME, "-o", tmp_path / "m.ordino")
    assert (run.status, "comes without its words" in run.err) == (2, True)
    assert "comes without its words" in ordino("sketch", "--ud", NAME).err


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"status": 404}, f"there is no treebank {NAME} in the release"),
        ({"status": 503}, "Service Unavailable"),
        ({"lacking": 100}, "broke off"),
        ({"body": b"<html>Log in to this network</html>"}, "not a treebank's archive"),
        ({"body": archive()}, "no CoNLL-U file"),
        ({"body": archive(test="#" * 100_000)}, "unpacks to more"),
        ({"body": archive(test="1234567890").replace(b"1234567890", b"0987654321")}, "damaged"),
    ],
    ids=["unknown", "down", "cut short", "portal", "no data", "too large", "damaged"],
)
def test_a_failed_download_says_why_keeps_nothing_and_can_be_tried_again(site, monkeypatch, fault, cause):
    monkeypatch.setattr(releases, "MAX_UNPACKED_BYTES", 90_000)
    release, sound = Release.named(NAME), {name: getattr(site, name) for name in fault}
    vars(site).update(fault)
    with pytest.raises(OrdinoError, match=cause):
        release.download()
    assert not release.is_downloaded
    vars(site).update(sound)
    shares = []
    release.download(lambda step, share: shares.append(share))
    assert (release.is_downloaded, bool(shares)) == (True, True)


def test_a_server_stops_downloading_for_visitors_when_its_store_is_full(site, monkeypatch):
    monkeypatch.setattr(releases, "MAX_STORED_BYTES", 100)
    for _ in range(2):
        Release.named(NAME).download_for_visitor(silent)
    with pytest.raises(OrdinoError, match="which is its limit"):
        Release.named(NAME, "r2.9").download_for_visitor(silent)
    assert len(site.requests) == 1
