PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test test-pi lint image pins bench pictures

run: $(VENV)/with-report
	$(BIN)/akakabuto emulate --edition gajo $(ARGS)

test: $(VENV)/with-test
	$(BIN)/pytest -n auto $(ARGS)

# Needs Debian or Ubuntu, and root. It caches a virtual Pi in ~/.cache/akakabuto.
test-pi: $(VENV)/with-test
	$(BIN)/pytest -n 2 --dist loadfile tests/system $(ARGS)

lint: $(VENV)/with-test $(VENV)/with-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Needs Debian or Ubuntu. It asks apt for any tool that is missing.
image: $(VENV)/with-report
	$(BIN)/python -m hardware.image

pins: $(VENV)/with-report
	$(BIN)/python -m hardware.image.pins

bench: $(VENV)/with-bench
	$(BIN)/python -m benchmarks.device
	$(BIN)/python -m benchmarks.lab

# Needs Graphviz, OpenSCAD and a display.
pictures: $(VENV)/with-test
	$(BIN)/akakabuto screens --out docs/screens.png
	$(BIN)/akakabuto demo --table --seed 9 --gif docs/demo.gif
	$(BIN)/wireviz --format p hardware/wiring.yml
	openscad -D 'part="exploded"' --camera 0,0,42,52,0,28,440 --imgsize 900,800 \
		--colorscheme Tomorrow -o hardware/enclosure.png hardware/enclosure.scad

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed; name one with PYTHON=")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/with-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[$*]"
	@touch $@
