PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test compiled lint

play: .venv/.installed
	$(BIN)/agentchess play

# xdist's own order leaves for last the files with few tests, which are the slow ones.
test: compiled
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder

# So that no test has to wait for the lookahead mind's compilation.
compiled: .venv/.installed-dev
	$(BIN)/agentchess move --mind lookahead --depth 1 --json >/dev/null

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e .
	touch $@

.venv/.installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -e '.[dev]'
	touch $@ .venv/.installed
