# Every target sets up what it needs in .venv, given only Python 3.11 to 3.14.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed

.PHONY: bench demo ui test test-slow test-browser test-script test-spark test-wheel lint constraints

demo: $(INSTALLED)
	$(BIN)/pfetl demo

ui: $(INSTALLED)
	$(BIN)/pfetl demo --ui

test: $(INSTALLED)
	$(BIN)/pytest -n auto --dist worksteal

test-slow: $(INSTALLED)
	$(BIN)/pytest -n auto --dist worksteal -m slow

# Needs Chromium on PATH, or named by PFETL_CHROMIUM.
test-browser: $(INSTALLED)
	$(BIN)/pytest -m browser

# Lints and tests the report's script. Needs Node.js 20 or later.
test-script:
	npm install --no-package-lock --silent
	npx biome check --error-on-warnings
	node --test pfetl_assets_tests/script/*.js

# Needs Java 17 or later.
test-spark: $(INSTALLED)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[spark]"
	$(BIN)/pytest -m spark

# Builds the wheel, installs it in a new environment, and runs the demo and the UI from there.
test-wheel: $(INSTALLED)
	$(BIN)/pytest -m wheel pfetl_assets_tests/install

bench: $(INSTALLED)
	$(BIN)/python benchmarks/runs.py
	$(BIN)/python benchmarks/gate.py
	$(BIN)/python benchmarks/fire.py
	$(BIN)/python benchmarks/bank_rows.py
	$(BIN)/python benchmarks/pdf.py
	$(BIN)/python benchmarks/report.py
	$(BIN)/python benchmarks/growth.py

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Pins the newest versions that pyproject.toml allows. Use Python 3.11, so that they install on every version.
constraints:
	$(PYTHON) -m venv --clear .venv-constraints
	.venv-constraints/bin/pip install --quiet --no-compile --editable ".[dev,spark]"
	.venv-constraints/bin/pip freeze --exclude-editable > constraints.txt
	rm -r .venv-constraints

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	$(BIN)/python -m compileall -q pfetl_assets
	touch $@
