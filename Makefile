PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
# The venv's scripts name the folder that they were made in, but its Python does not.
PY := $(BIN)/python
PLACE := $(VENV)/place-$(firstword $(shell pwd | cksum))
SYSTEM_TESTS := $(PY) -m pytest -n 2 --dist loadgroup --timeout 4500 tests/system

.PHONY: run test test-pi test-pi-all mutants lint site serve test-site test-browsers image release ready fonts pins stl bench pictures story page-sheet

run: $(VENV)/with-report
	$(PY) -m firmware emulate $(ARGS)

# The tests start hundreds of processes, and without bytecode each would compile the project again.
test: $(VENV)/with-test
	PYTHONUTF8=1 PYTHONDONTWRITEBYTECODE= $(PY) -m pytest -n auto --dist loadfile --no-loadscope-reorder $(ARGS)

# These need Debian or Ubuntu, root and micromamba. They cache a virtual Pi in ~/.cache/akakabuto.
test-pi: $(VENV)/with-test
	$(SYSTEM_TESTS) -m "not thorough" $(ARGS)

test-pi-all: $(VENV)/with-test
	$(SYSTEM_TESTS) $(ARGS)

# Changes the rules in one place at a time, and lists each change that no test notices.
mutants: $(VENV)/with-mutants
	$(PY) -m mutmut run $(ARGS)
	$(PY) -m mutmut results

# Needs Node.js 18 or later, with npm.
lint: $(VENV)/with-test $(VENV)/with-lint
	$(PY) -m ruff check
	$(PY) -m ruff format --check
	$(PY) -m mypy
	$(PY) $(BIN)/lint-imports
	$(PY) -m firmware.site.lint

# Needs Debian or Ubuntu. It asks apt for any tool that is missing.
image: $(VENV)/plain
	$(PY) -m hardware.image

# Needs Node.js 18 or later, with npm.
site: $(VENV)/with-site
	$(PY) -m firmware.site $(wildcard hardware/print/*.pdf)

serve: site
	$(PY) -m firmware.site.serve $(ARGS)

test-site: site $(VENV)/with-test
	$(PY) -m pytest -n 3 --timeout 1500 tests/site -m "not thorough" $(ARGS)

# Needs Debian's webkit2gtk-driver, firefox-esr, xvfb, xauth and dbus-x11, and geckodriver.
test-browsers: site $(VENV)/with-test
	xvfb-run --auto-servernum $(PY) -m pytest --timeout 1500 tests/site -m thorough $(ARGS)

release: image site
	$(PY) -m hardware.release

# Needs OpenSCAD, if the enclosure has changed.
ready: $(VENV)/plain
	$(PY) -m hardware.ready

fonts: $(VENV)/with-test
	$(PY) -m hardware.fonts

pins: $(VENV)/plain
	$(PY) -m hardware.image.pins

# Needs OpenSCAD. SCREEN is the module's size in inches: 0.96, 1.3 or 2.42.
SCREEN ?= 2.42
stl:
	mkdir -p dist
	openscad -D screen=$(SCREEN) -D 'part="base"' -o dist/base.stl hardware/enclosure.scad
	openscad -D screen=$(SCREEN) -D 'part="lid"' -o dist/lid.stl hardware/enclosure.scad
	openscad -D screen=$(SCREEN) -D 'part="test"' -o dist/test.stl hardware/enclosure.scad

bench: site $(VENV)/with-bench
	$(PY) -m benchmarks.device
	$(PY) -m benchmarks.lab
	$(PY) -m benchmarks.site

# Needs OpenSCAD, Poppler, Chromium, Node.js and a display.
SNAPSHOT := openscad --colorscheme Tomorrow -D screen=$(SCREEN) hardware/enclosure.scad
pictures: site $(VENV)/with-test
	$(PY) -m firmware screens --out docs/screens.png
	$(PY) docs/first_evening.py
	$(PY) -m docs.emulator
	$(PY) -m docs.wordless
	$(PY) -m firmware demo --table --seed 9 --gif docs/demo.gif
	for page in 1 5 13 19; do $(PY) -m firmware print --out - | \
		pdftoppm -png -r 50 -f $$page -l $$page - docs/print; done
	$(PY) -m hardware.wiring >hardware/wiring.svg
	$(SNAPSHOT) --camera 0,58,58,58,0,28,540 --imgsize 900,800 -o hardware/enclosure.png
	$(SNAPSHOT) -D 'part="exploded"' --projection ortho --camera 4,56,148,78,0,48,880 --imgsize 2150,2000 -o hardware/exploded.png
	$(SNAPSHOT) -D 'part="behind"' --projection ortho --camera 64,72,0,20,0,0,400 --imgsize 1850,820 -o hardware/behind.png

# Redraws the table of what users see, which a test holds. Read each row that changes.
story: $(VENV)/with-test
	$(PY) -m tests.support.story_table

# Draws every kind of screen on the page, at three sizes and in each language. Needs Chromium.
page-sheet: $(VENV)/with-test
	$(PY) -m docs.page_sheet dist/page-sheet

$(VENV)/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed; name one with PYTHON=")'
	$(PYTHON) -m venv $(VENV)

# When the folder is renamed this has a new name, and so the project is installed again.
$(PLACE): | $(VENV)/pyvenv.cfg
	@rm -f $(VENV)/place-* && touch $@

$(VENV)/plain: pyproject.toml $(PLACE)
	$(PY) -m pip install --quiet --editable .
	@touch $@

$(VENV)/with-%: pyproject.toml $(PLACE)
	$(PY) -m pip install --quiet --editable ".[$*]"
	@touch $@
