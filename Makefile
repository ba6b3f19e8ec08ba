PYTHON ?= python3
BIN := .venv/bin
# `models`, `results` and `benchmarks` need the treebanks and the SR'19 files, which are no part of Ordino.
ORDINO_TREEBANKS ?= ../shared/treebanks
ORDINO_SR19 ?= ../shared/sr19
DATA := ORDINO_TREEBANKS=$(ORDINO_TREEBANKS) ORDINO_SR19=$(ORDINO_SR19)

.PHONY: run install test check models results benchmarks

run: .venv/installed
	$(BIN)/ordino app

install: .venv/installed-dev

test: .venv/installed-dev
	$(BIN)/pytest -n 2 --dist loadfile

check: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

models: .venv/installed
	$(DATA) $(BIN)/python -m engine.cli.bundle $(MODELS) --sections $(SECTIONS)

results: .venv/installed-dev
	$(DATA) $(BIN)/python -m benchmarks.results $(TABLES)

benchmarks: .venv/installed-dev
	$(DATA) $(BIN)/python -m benchmarks $(ONLY)

# The explanation compiles the inner loops of `ngram`, so that the first visitor does not wait for that.
.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -r requirements.txt
	$(BIN)/pip install --no-deps -e .
	$(BIN)/python -m compileall -q engine pages
	$(BIN)/ordino explain sample_data/examples/en.conllu --order ngram > /dev/null
	touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	$(BIN)/pip install -r requirements-dev.txt
	touch $@
