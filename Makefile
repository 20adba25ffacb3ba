# Each target sets up .venv first, so Python and make are all that a machine needs.
#
#   make eval [SUITE=NAME|PATH] [MODEL=SPEC] [JUDGE=SPEC|none] [SYSTEMS="NAME NAME"]

BIN := .venv/bin
UV := .tools/bin/uv
pinned := --quiet --compile-bytecode --python .venv --constraints constraints.txt
pytest := $(BIN)/pytest --numprocesses auto --maxprocesses 4
comma := ,

# Values reach the command through the environment, so spaces and quotes in a path stay text.
export SUITE MODEL JUDGE
suite = $(if $(SUITE),--suite "$$SUITE")
systems = $(foreach name,$(subst $(comma), ,$(SYSTEMS)),--system '$(name)')

.PHONY: eval recall test test-docs test-full lint bench install lock
.DELETE_ON_ERROR:

eval: install
	@$(BIN)/memgauge run $(suite) $(systems) $(if $(MODEL),--model "$$MODEL") $(if $(JUDGE),--judge "$$JUDGE")

recall: SUITE := $(or $(SUITE),standard)
recall: SYSTEMS := $(or $(SYSTEMS),self-model)
recall: install
	@$(BIN)/memgauge recall $(suite) $(systems) --out results/latest-recall
	@$(BIN)/memgauge gate results/latest-recall --against results

test: lint
	$(pytest) -m "not slow"

test-docs: .venv/.dev
	$(pytest) tests/test_docs.py tests/test_notebooks.py

test-full: lint
	$(pytest)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: .venv/.dev
	UV=$(UV) $(BIN)/python -m scripts.bench $(ROWS)

install: .venv/.default

lock: $(UV)
	$(UV) pip compile --quiet --upgrade --universal --python-version $$(cat .python-version) --extra dev \
		--no-header --no-annotate --output-file constraints.txt pyproject.toml

.venv/.default: pyproject.toml constraints.txt .venv/pyvenv.cfg | $(UV)
	$(UV) pip install $(pinned) --editable .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt .venv/pyvenv.cfg | $(UV)
	$(UV) pip install $(pinned) --editable ".[dev]"
	@touch $@ .venv/.default

# uv finds the Python that .python-version names, and downloads it if the machine has another.
.venv/pyvenv.cfg: .python-version | $(UV)
	$(UV) venv --quiet --seed --clear .venv

# From outside the checkout, where pyenv would insist on .python-version.
$(UV):
	cd / && python3 -m venv "$(CURDIR)/.tools"
	.tools/bin/pip install --quiet uv
