PYTHON ?= python3
BIN := .venv/bin

.PHONY: rate test lint

rate: .venv/product
	$(BIN)/wb rate datasets/*.txt

test: .venv/tools
	$(BIN)/pytest -n auto --dist loadfile

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

.venv/product: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/tools: .venv/product
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[dev,cluster,photo,voice]"
	touch $@
