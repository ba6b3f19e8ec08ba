"""Agreement with the answers recorded from real alto, through the command line."""

import json

import pytest

from engine.cli import main
from engine.irtg.feature_structure import read_features
from engine.irtg.reader import read_grammar
from engine.irtg.writer import write_grammar
from tests.irtg.grammars import DATA, same_graph

FOLDER = DATA / "alto-cases"
RECORDS = {path.stem: json.loads(path.read_text(encoding="utf-8")) for path in sorted(FOLDER.glob("*.json"))}
CASES = [
    pytest.param(name, case, id=f"{name}-{number}")
    for name, record in RECORDS.items()
    for number, case in enumerate(record["cases"])
]
REFUSED = {
    "bad_conflicting_label": 8,
    "bad_undeclared_interpretation": 5,
    "bad_unquoted_non_ascii": 5,
    "bad_variable": 5,
    "figure1_printed": 6,
}


def same_value(have, want):
    if isinstance(want, dict) and "error" in want:
        return "error" in have
    if isinstance(want, dict) and "features" in want:
        return read_features(have["features"]) == read_features(want["features"])
    return same_graph(have, want) if isinstance(want, dict) and "nodes" in want else have == want


def check_case(name, case, backend, capsys):
    inputs = [f"{interpretation}={text}" for interpretation, text in case["input"].items()]
    options = ["--format", "json", "--backend", backend, *(["--unifying"] if case.get("unifying") else [])]
    status = main(["parse", str(FOLDER / f"{name}.irtg"), *options, *(["--input", *inputs] if inputs else [])])
    output = capsys.readouterr()
    if "error" in case or case.get("alto_defect") == "malformed_graph_accepted":
        assert (status, output.out) == (2, "")
        assert "input cannot be read as a" in output.err
        return None
    have, want = json.loads(output.out), case.get("corrected", case)
    assert (status, have["infinite"]) == (0, want["infinite"])
    assert bool(have["reason"]) == (not want["derivations"])
    recorded = {}
    for derivation in want["derivations"]:
        recorded.setdefault(json.dumps(derivation["tree"]), derivation)
    weights = [each["weight"] for each in recorded.values()]
    assert [each["weight"] for each in have["derivations"]][: len(weights)] == pytest.approx(weights, rel=1e-9, abs=0)
    ours = {json.dumps(derivation["tree"]): derivation for derivation in have["derivations"]}
    assert len(ours) == len(have["derivations"]) == min(20, want["distinct"] if not want["infinite"] else 20)
    for tree, derivation in recorded.items():
        ties_at_the_cut = len(ours) == 20 and derivation["weight"] == pytest.approx(weights[-1], rel=1e-9, abs=0)
        if tree in ours or not ties_at_the_cut:
            assert ours[tree]["text"] == derivation["text"]
            assert all(same_value(ours[tree]["values"][key], value) for key, value in derivation["values"].items())
    return have["count"], want["distinct"]


@pytest.mark.parametrize(("name", "case"), CASES)
def test_the_engine_agrees(name, case, capsys):
    if counts := check_case(name, case, "builtin", capsys):
        assert counts[0] == counts[1]


@pytest.mark.parametrize(("name", "case"), CASES)
def test_the_alto_backend_gives_the_corrected_answers(name, case, capsys, alto):
    check_case(name, case, "alto", capsys)


@pytest.mark.parametrize("name", [name for name, record in RECORDS.items() if "error" in record])
def test_what_alto_refuses_is_refused_with_its_line(name, capsys):
    assert main(["parse", str(FOLDER / f"{name}.irtg"), "--input", "string=a"]) == 2
    assert f"line {REFUSED[name]}, column " in capsys.readouterr().err


@pytest.mark.parametrize("name", [name for name, record in RECORDS.items() if "error" not in record])
def test_a_written_grammar_reads_back_equal(name):
    grammar = read_grammar((FOLDER / f"{name}.irtg").read_text(encoding="utf-8"))
    assert read_grammar(write_grammar(grammar)) == grammar
