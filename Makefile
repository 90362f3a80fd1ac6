PYTHON ?= $(shell command -v python3.11 || command -v python3)
VENV := .venv
BIN := $(VENV)/bin
INSTALL := @$(BIN)/pip install --quiet --disable-pip-version-check
COMPILE := @$(BIN)/python -m compileall -q src parsers scrapers

.PHONY: run test test-slow check score bench fuzz fixtures clean

run: $(VENV)/.run  ## Rebuild output/, show what changed in the example library, and check its binding.
	@$(BIN)/enumcat refresh 2>&1 >/dev/null
	@echo
	@$(BIN)/enumcat diff lumen --fail-on never
	@echo
	@$(BIN)/enumcat report -o report.html
	@echo
	@$(BIN)/enumcat check --fail-on never

test: $(VENV)/.dev  ## Run the tests, but for the slow ones.
	$(BIN)/pytest -n auto -m "not slow"

test-slow: $(VENV)/.dev  ## Run the others: the corpus, the browser and the generators.
	$(BIN)/pytest -n auto -m slow

check: $(VENV)/.dev  ## Lint, format, types and layers.
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/mypy --strict benchmarks fixtures/regenerate.py
	$(BIN)/lint-imports

score: $(VENV)/.run  ## Score against the answer keys in ../shared.
	$(BIN)/python -B ../shared/tools/score.py --command $(BIN)/enumcat
	$(BIN)/python -B ../shared/tools/score.py --command $(BIN)/enumcat --keys ../shared/wild
	$(BIN)/python -B ../shared/tools/score.py --command $(BIN)/enumcat --keys ../shared/reported
	$(BIN)/python -B ../shared/tools/score.py --command $(BIN)/enumcat --keys ../shared/generators
	$(BIN)/python -B ../shared/tools/score.py --command $(BIN)/enumcat --keys ../shared/constants
	$(BIN)/python -B ../shared/tools/score.py --command $(BIN)/enumcat --keys ../shared/ecosystems
	$(BIN)/python -B ../shared/tools/score.py --command $(BIN)/enumcat --with-headers
	$(BIN)/python -B ../shared/tools/score_diff.py --command $(BIN)/enumcat
	$(BIN)/python -B ../shared/tools/score_check.py --command $(BIN)/enumcat
	@# These two fall short, as docs/measurements.md explains.
	-$(BIN)/python -B ../shared/tools/score.py --command $(BIN)/enumcat --keys ../shared/layouts
	-$(BIN)/python -B ../shared/tools/score_check.py --command $(BIN)/enumcat --keys ../shared/constants/bindings

bench: $(VENV)/.run  ## Time whole processes. SITE=folder picks the pages.
	$(BIN)/python -m benchmarks $(SITE)

fuzz: $(VENV)/.dev  ## Run the property tests for much longer, with a new seed. SEEDS sets the renderings.
	HYPOTHESIS_PROFILE=fuzz $(BIN)/pytest tests/test_fuzz.py
	SEEDS=$${SEEDS:-40} $(BIN)/pytest tests/test_awkward_sources.py

fixtures: $(VENV)/.dev  ## Run the real generators again. Needs doxygen, docfx, npm, w3m and pandoc.
	$(INSTALL) -e '.[dev,generators]'
	$(BIN)/python fixtures/regenerate.py

clean:
	rm -rf $(VENV) build report.html

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/pip
	$(INSTALL) -e .
	$(COMPILE)
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/pip
	$(INSTALL) -e '.[dev]'
	$(COMPILE)
	@touch $@ $(VENV)/.run
