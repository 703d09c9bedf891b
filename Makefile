PYTHON ?= $(shell command -v python3.11 >/dev/null && python3.11 -V >/dev/null 2>&1 && echo python3.11 || echo python3)
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --disable-pip-version-check

# Or each of the many processes would compile every module afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run host test test-slow test-hosted lint benchmark

run: .venv/.run
	$(BIN)/python manage.py serve $(if $(HOST),--host $(HOST)) $(if $(PORT),--port $(PORT))

host: .venv/.run
	$(BIN)/python manage.py host $(if $(HOST),--host $(HOST)) $(if $(PORT),--port $(PORT))

test: .venv/.test
	$(BIN)/python -m pytest -n 2 --dist loadfile -m "not slow"

test-slow: .venv/.test
	$(BIN)/python -m pytest -n 2 --dist loadfile -m slow

test-hosted: .venv/.test
	POKERWEB_TEST_HOSTED=1 $(BIN)/python -m pytest -n 2 --dist loadfile tests/pokerweb

lint: .venv/.test .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/.benchmark
	$(BIN)/python -m benchmarks.kernels
	$(BIN)/python -m benchmarks.site
	$(BIN)/python -m benchmarks.library $(HANDS)
	$(BIN)/python -m benchmarks.small_games
	$(BIN)/python -m benchmarks.arena
	$(BIN)/python -m benchmarks.arena_workers
	$(BIN)/python -m benchmarks.load
	$(BIN)/python -m benchmarks.postflop $(SPOTS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: requirements.txt | $(BIN)/python
	@echo "Installing into .venv. This happens once."
	$(PIP) --progress-bar on -r requirements.txt
	@touch $@

.venv/.test .venv/.lint .venv/.benchmark: .venv/.%: pyproject.toml .venv/.run
	$(PIP) --quiet "pip>=25.1"
	$(PIP) --quiet --group $*
	@touch $@
