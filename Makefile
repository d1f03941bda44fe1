PYTHON ?= $(shell command -v python$$(cat .python-version) || echo python3)
BIN := .venv/bin
TOO_OLD := livebeat needs Python 3.14 or later. Name one, as in: make play PYTHON=python3.15

.PHONY: play test bench

play: .venv/.play
	$(BIN)/livebeat

# The real-time tests mostly wait, so mypy gets what they leave of the processor.
test: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/pytest -m "not realtime" --numprocesses auto --maxprocesses 8 --dist worksteal
	nice -n 19 $(BIN)/mypy & $(BIN)/pytest -m realtime; tests=$$?; wait $$! && exit $$tests

bench: .venv/.test
	$(BIN)/python -m benchmarks

# pip comes last, so a set-up that failed is begun again.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 14) and sys.exit("$(TOO_OLD)")'
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml | $(BIN)/pip
	@echo 'Installing into .venv. This takes a minute, the first time only.'
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	$(BIN)/python -m compileall -q livebeat
	touch $@

.venv/.test: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	$(BIN)/python -m compileall -q livebeat
	touch $@ .venv/.play
