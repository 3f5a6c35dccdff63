PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint requirements.lock --editable

.PHONY: run share test bench lint messages deals landmarks lock

run: .venv/run.stamp
	$(BIN)/monte serve $(ARGS)

# Serves the home Wi-Fi too, and prints the address and a QR code for phones.
share: .venv/run.stamp
	$(BIN)/monte serve --host 0.0.0.0 $(ARGS)

# The tests start hundreds of Python processes, which would each compile the app without its bytecode.
test: .venv/dev.stamp
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest $(ARGS)

bench: .venv/dev.stamp
	$(BIN)/python -m tools.benchmarks $(ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Brings each catalogue up to date with the English. With NEW=fr, starts one.
messages: .venv/dev.stamp
	$(BIN)/python -m tools.catalogues $(NEW)

# Proves the listed deals again from nothing, in about ten minutes. The result is always the same.
deals: .venv/dev.stamp
	$(BIN)/python -m tools.proving

# Measures what a game's rating is set against: `make landmarks ARGS="klondike 500"`.
landmarks: .venv/dev.stamp
	$(BIN)/python -m tools.landmarks $(ARGS)

# Needs uv.
lock:
	uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-header \
		--no-annotate pyproject.toml --output-file requirements.lock

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Monte needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) .
	touch $@

.venv/dev.stamp: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) '.[dev]' --no-compile
	touch $@ .venv/run.stamp
