# `make demo` and `make test` each work on a fresh clone, given Python 3.11+ and a C compiler.

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --prefer-binary -c constraints.txt
# As a plain install would. Where Python may not cache bytecode, every start would compile it anew.
COMPILE := $(BIN)/python -m compileall -q nonoscan
BUILD_INPUTS := pyproject.toml setup.py constraints.txt $(wildcard nonoscan/solver/core/*.[ch])

.PHONY: demo test lint clean

demo: $(VENV)/.installed
	$(BIN)/nonoscan solve samples/screenshot.png

# Each core has a worker of its own, so the libraries' threads would only compete.
test: $(VENV)/.installed-dev
	OMP_NUM_THREADS=1 OPENCV_FOR_THREADS_NUM=1 $(BIN)/python -m pytest --numprocesses auto --dist worksteal

lint: $(VENV)/.installed-dev
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports

clean:
	rm -rf $(VENV) build dist *.egg-info nonoscan/solver/_core*.so

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: $(BUILD_INPUTS) | $(BIN)/pip
	@echo "Installing nonoscan into $(VENV); the first time takes a minute."
	$(INSTALL) --editable .
	@$(COMPILE)
	@touch $@

$(VENV)/.installed-dev: $(BUILD_INPUTS) | $(BIN)/pip
	@echo "Installing nonoscan and its test tools into $(VENV); the first time takes a minute."
	$(INSTALL) --editable '.[dev]'
	@$(COMPILE)
	@touch $@ $(VENV)/.installed
