PYTHON ?= python3
BIN := .venv/bin

.PHONY: rate test lint

rate: .venv/product
	$(BIN)/wb rate datasets/*.txt

# Without npm, the tests in a browser are skipped.
test: .venv/tools $(if $(shell command -v npm),node_modules/.installed)
	$(BIN)/pytest -n auto --dist loadfile

lint: .venv/tools node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	node_modules/.bin/biome check --error-on-warnings
	node_modules/.bin/tsc

.venv/product: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/tools: .venv/product
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[dev,cluster,photo,voice]"
	touch $@

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel=error
	touch $@
