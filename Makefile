PYTHON ?= python3
BIN := .venv/bin

.PHONY: play test lint

play: .venv/.installed
	$(BIN)/agentchess play

# The first line compiles the lookahead mind, so that no test has to wait for that.
test: .venv/.installed-dev
	$(BIN)/agentchess move --mind lookahead --depth 1 --json >/dev/null
	$(BIN)/pytest -n 2 --dist loadfile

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
