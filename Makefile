PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check --progress-bar off
MAKEFLAGS += --silent --no-print-directory

.PHONY: run install captions languages tray messages test test-debian-13 lint data train validate benchmark stress

run: install
	test -e .venv/.fetched || $(MAKE) captions || echo "Going on without captions. To try again: make captions"
	if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ]; then \
		echo "Starting a11yd. Control C stops it."; exec $(BIN)/a11yd run; \
	else \
		echo "There is no desktop here, so this runs the demo."; exec $(BIN)/a11yd demo; \
	fi

install:
	scripts/install-packages run
	[ -z "$$WAYLAND_DISPLAY" ] || [ -n "$$SWAYSOCK" ] || scripts/install-packages portal
	$(MAKE) .venv/.a11yd

captions: install
	test -e .venv/.captions || echo "Captions need torch and a model of 500 MB. This can take several minutes."
	$(MAKE) .venv/.captions
	$(BIN)/a11yd fetch
	touch .venv/.fetched

languages: install
	$(MAKE) .venv/.languages
	$(BIN)/a11yd fetch

tray: install
	scripts/install-packages tray
	$(MAKE) .venv/.tray

messages:
	mkdir -p build
	find a11yd -name '*.py' | sort | xgettext --files-from=- --from-code=UTF-8 --keyword=tr --keyword=tr_count:1,2 \
		--package-name=a11yd --output=build/a11yd.pot

test: install
	scripts/install-packages test portal tray
	$(MAKE) .venv/.test captions tray
	command -v npm >/dev/null || scripts/install-packages npm
	npm install --prefix tests --silent --no-package-lock --ignore-scripts --legacy-peer-deps
	$(BIN)/pytest --numprocesses 3 --dist loadfile

test-debian-13:
	scripts/test-debian-13

lint: install
	$(MAKE) .venv/.test .venv/.train .venv/.captions .venv/.tray
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

data: install
	scripts/install-packages data
	command -v npm >/dev/null || scripts/install-packages npm
	$(MAKE) .venv/.train
	npm install --prefix models/data --silent --no-package-lock --ignore-scripts --legacy-peer-deps
	$(BIN)/python -m models.data

train: install
	$(MAKE) .venv/.train
	$(BIN)/python -m models.elements
	$(BIN)/python -m models.icons
	$(BIN)/python -m models.groups
	$(BIN)/python -m models.letters
	$(BIN)/python -m models.scripts --start-from models/letters/checkpoint.pt

validate: install
	scripts/install-packages validate
	$(MAKE) .venv/.train
	$(BIN)/python -m models.validation
	$(BIN)/python -m models.validation.pairs
	$(BIN)/python -m models.validation.kinds
	$(BIN)/python -m models.validation.repairs

benchmark: install
	scripts/install-packages benchmark test portal
	$(MAKE) .venv/.test
	$(BIN)/python -m benchmarks $(SCREENS)

stress: install
	scripts/install-packages test
	$(MAKE) .venv/.test
	failed=; for name in install scale stalls windows clicks soak; do \
		$(BIN)/python -m stress.$$name || failed="$$failed $$name"; \
	done; \
	[ -z "$$failed" ] || { echo "Failed:$$failed." >&2; exit 1; }

.venv/.a11yd: pyproject.toml
	$(PYTHON) -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else "a11yd needs Python 3.11 or later.")'
	echo "Installing a11yd into .venv. This takes about a minute."
	$(PYTHON) -m venv .venv
	$(PIP) --editable .
	touch $@

.venv/.%: pyproject.toml
	echo "Installing the $* tools into .venv."
	$(PIP) --editable '.[$*]'
	touch $@
