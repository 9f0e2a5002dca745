PYTHON ?= python3
# Rasa 3.6 stops at Python 3.10, so it has an environment of its own.
RASA_PYTHON ?= python3.10
BIN := .venv/bin

.PHONY: demo test lint test-browser test-rasa test-faults test-install pins

demo: .venv/.demo
	$(BIN)/askfew demo

test: .venv/.dev
	$(BIN)/pytest

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	PYTHONPATH=.typing $(BIN)/lint-imports

test-browser: .venv/.dev tests/support/node_modules
	$(BIN)/pytest -m 'browser and not rasa'

test-rasa: .venv/.dev .venv-rasa/.rasa tests/support/node_modules
	$(BIN)/pytest -m rasa

test-faults: .venv/.dev
	$(BIN)/pytest -m faults

test-install: .venv/.dev
	$(BIN)/pytest -m install

# Rewrites constraints.txt from what is installed in .venv.
pins:
	$(BIN)/pip freeze --exclude-editable | sed 's/+cpu$$//' > constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "askfew needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.demo: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@ .venv/.demo

# With a newer python-socketio, Rasa's socket.io channel never replies.
.venv-rasa/.rasa: | .venv/.dev
	$(BIN)/uv venv --quiet --allow-existing --python $(RASA_PYTHON) .venv-rasa
	$(BIN)/uv pip install --quiet --python .venv-rasa rasa==3.6.21 python-socketio==5.9.0
	touch $@

tests/support/node_modules: tests/support/package-lock.json
	npm ci --prefix tests/support --ignore-scripts --no-audit --no-fund
	touch $@
