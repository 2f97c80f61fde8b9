PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test test-pi lint image pins stl bench pictures

run: $(VENV)/with-report
	$(BIN)/akakabuto emulate --edition ginga $(ARGS)

test: $(VENV)/with-test
	$(BIN)/pytest -n auto $(ARGS)

# Needs Debian or Ubuntu, and root. It caches a virtual Pi in ~/.cache/akakabuto.
test-pi: $(VENV)/with-test
	$(BIN)/pytest -n 2 --dist loadfile --timeout 4500 tests/system $(ARGS)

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

# Needs OpenSCAD. SCREEN is the module's size in inches: 0.96, 1.3 or 2.42.
SCREEN ?= 2.42
stl:
	mkdir -p dist
	openscad -D screen=$(SCREEN) -D 'part="base"' -o dist/base.stl hardware/enclosure.scad
	openscad -D screen=$(SCREEN) -D 'part="lid"' -o dist/lid.stl hardware/enclosure.scad

bench: $(VENV)/with-bench
	$(BIN)/python -m benchmarks.device
	$(BIN)/python -m benchmarks.lab

# Needs Graphviz, OpenSCAD, Poppler and a display.
pictures: $(VENV)/with-test
	$(BIN)/akakabuto screens --out docs/screens.png
	$(BIN)/akakabuto demo --table --seed 9 --gif docs/demo.gif
	for page in 1 4 8 17; do $(BIN)/akakabuto print --edition ginga --out - | \
		pdftoppm -png -r 50 -f $$page -l $$page - docs/print; done
	$(BIN)/wireviz --format p hardware/wiring.yml
	openscad --camera 0,55,62,58,0,28,450 --imgsize 900,800 \
		--colorscheme Tomorrow -o hardware/enclosure.png hardware/enclosure.scad

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed; name one with PYTHON=")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/with-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[$*]"
	@touch $@
