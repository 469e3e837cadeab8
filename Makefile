PYTHON ?= python3
BIN := .venv/bin

.PHONY: audit test lint

audit: .venv/installed
	$(BIN)/pytest verify/

test: .venv/installed
	$(BIN)/pytest tests/

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
