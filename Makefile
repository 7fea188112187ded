PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --constraint requirements.lock

.PHONY: install demo test test-slurm smoke lint accuracy bench weights rehearsal costs

install: $(VENV)/installed

$(VENV)/installed: pyproject.toml requirements.lock
	$(PYTHON) -m venv $(VENV)
	$(PIP) --editable '.[dev]'
	touch $@

demo: install
	$(BIN)/abbrmine demo --out build/demo

test: install
	$(BIN)/pytest --numprocesses logical --maxprocesses 8 --dist loadgroup

test-slurm: install
	$(BIN)/pytest -m slurm

smoke: install
	VENV=$(VENV) .ci/smoke

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/snakefmt --check Snakefile workflow/rules
	$(BIN)/snakemake --lint

NEEDS_DATA = $(or $(DATA),$(error give the data folder, as in `make $@ DATA=path`))
RESULTS := build/accuracy/results
ENCODER ?= sentence-transformers/all-MiniLM-L6-v2
HANDBOOK := /usr/share/doc/debian-handbook/html
MANUALS ?= $(addprefix $(HANDBOOK)/,en-US de-DE fr-FR it-IT es-ES ru-RU ja-JP) /usr/share/R/doc/manual

accuracy: install
	$(BIN)/python benchmarks/accuracy.py "$(NEEDS_DATA)"
	$(BIN)/python benchmarks/extended.py "$(NEEDS_DATA)" $(RESULTS)
	$(BIN)/python benchmarks/mine.py "$(NEEDS_DATA)" $(RESULTS) --only accuracy
	$(BIN)/python benchmarks/expansion.py "$(NEEDS_DATA)" --only accuracy --encoder $(ENCODER)

weights: install
	$(BIN)/python -m abbrmine.training.rebuild "$(NEEDS_DATA)"
	$(BIN)/python benchmarks/accuracy.py "$(NEEDS_DATA)" --features-only
	$(BIN)/python -m abbrmine.training.scorer "$(NEEDS_DATA)" $(RESULTS) $(MANUALS)
	$(BIN)/python -m abbrmine.training.general "$(NEEDS_DATA)"

bench: install
	$(PIP) --editable '.[bench]'
	$(BIN)/python benchmarks/speed.py "$(NEEDS_DATA)"
	$(BIN)/python benchmarks/workflow.py "$(NEEDS_DATA)"
	$(BIN)/python benchmarks/epochs.py "$(NEEDS_DATA)"
	$(BIN)/python benchmarks/extractors.py "$(NEEDS_DATA)"
	$(BIN)/python benchmarks/mine.py "$(NEEDS_DATA)" $(RESULTS) --only cost
	$(BIN)/python benchmarks/cold.py "$(NEEDS_DATA)"
	$(BIN)/python benchmarks/expansion.py "$(NEEDS_DATA)" --only speed --dictionary $(RESULTS)/en

REHEARSAL := build/rehearsal
REHEARSE = $(BIN)/python -m benchmarks.rehearsal "$(NEEDS_DATA)"

rehearsal: install
	rm -rf $(REHEARSAL)
	$(REHEARSE) --folder $(REHEARSAL)/1

costs: install
	for part in 4 16 64 1024; do rm -rf $(REHEARSAL)/$$part; \
		$(REHEARSE) --share 1/$$part --no-kill --no-checks --folder $(REHEARSAL)/$$part || exit; done
	$(BIN)/python -m benchmarks.fit $(addprefix $(REHEARSAL)/,1 4 16 64 1024)
	$(BIN)/python benchmarks/projection.py
