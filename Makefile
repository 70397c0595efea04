PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
LLVM ?= 22

.PHONY: generate test lint benchmark measure clean

generate: $(VENV)/.run
	$(BIN)/tablegen build
	$(BIN)/python -m tablegen.tools.bundled_facts

test: $(VENV)/.test
	$(BIN)/pytest --numprocesses auto --dist loadfile

lint: $(VENV)/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

benchmark: $(VENV)/.run
	$(BIN)/python -m benchmarks

measure: $(VENV)/.run
	$(BIN)/python -m measure $(LLVM)

clean:
	rm -rf $(VENV)

$(VENV)/.run: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

# The stem names an extra of pyproject.toml.
$(VENV)/.test $(VENV)/.dev: $(VENV)/.%: $(VENV)/.run
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@
