PYTHON ?= python3
SITE_URL ?= http://127.0.0.1:8000/
PORT ?= 8000

BIN := .venv/bin
PY313 := .venv/python3.13
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: serve build test test-all lint test-webkit test-firefox bench manual tools

serve: .venv/.site ## LAN=1 lets phones on the same network connect.
	$(BIN)/tenfoot serve --port $(PORT) $(if $(filter 1,$(LAN)),--lan)

build: .venv/.site
	$(BIN)/tenfoot build site --site-url '$(SITE_URL)'

test: lint
	$(BIN)/python tests/browser/chromium.py
	$(BIN)/pytest -q -m "not thorough"

test-all: test $(PY313)/.made
	$(BIN)/pytest -q -m thorough
	$(PY313)/bin/pytest -q tests/runtime
	$(MAKE) test-webkit test-firefox

lint: .venv/.dev node_modules/.made
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --explicit-package-bases $$(find tenfoot/runtime/stand-ins -name "*.py")
	$(BIN)/lint-imports
	npx eslint .
	npx tsc
	npx tsc -p tenfoot

test-webkit: .venv/.dev
	@command -v WebKitWebDriver >/dev/null && command -v xvfb-run >/dev/null || \
		{ echo "WebKit is missing: apt install webkit2gtk-driver xvfb xauth"; exit 1; }
	xvfb-run -a $(BIN)/pytest -q tests/engines -k webkit

test-firefox: .venv/.dev
	@{ command -v firefox-esr || command -v firefox; } >/dev/null && command -v geckodriver >/dev/null || \
		{ echo "Firefox or geckodriver is missing: apt install firefox-esr; conda-forge has geckodriver."; exit 1; }
	$(BIN)/pytest -q tests/engines -k firefox

manual: .venv/.site
	$(BIN)/python -m tenfoot.manual

bench: .venv/.dev
	$(BIN)/python tests/browser/chromium.py
	$(BIN)/python -m tests.bench

tools:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || \
		{ echo "Python is missing or too old: install 3.11 or later, or set PYTHON."; exit 1; }
	@command -v node >/dev/null && command -v npm >/dev/null || \
		{ echo "Node is missing: install Node.js 20.19 or later, with npm."; exit 1; }

.venv/.site: pyproject.toml constraints.txt | tools
	@$(PYTHON) -m venv .venv >/dev/null 2>&1 || \
		{ echo "Python's venv module is missing: install it (apt install python3-venv)."; exit 1; }
	$(PIP) -e .
	@touch $@

.venv/.dev: .venv/.site
	$(PIP) -e '.[dev]'
	@touch $@

node_modules/.made: package.json | tools
	npm install --no-audit --no-fund --loglevel=error
	@touch $@

# pyodide-build compiles the runtime only on Python 3.13, so that path needs its own environment.
$(PY313)/.made: .venv/.dev
	@PYENV_VERSION=3.13 $(BIN)/uv venv --quiet --clear --python 3.13 $(PY313) || \
		{ echo "Python 3.13 is missing: install it beside your own, to test pyodide-build."; exit 1; }
	$(BIN)/uv pip install --quiet --python $(PY313)/bin/python -c constraints.txt -e . pytest
	@touch $@
