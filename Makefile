BIN := .venv/bin
PYTHON_READY := .venv/.installed
NODE_READY := frontend/node_modules/.package-lock.json
FRONT_END := victer_web/static/app/index.html
FRONT_END_SOURCES := frontend/index.html frontend/vite.config.ts \
	$(shell find frontend/src -type f ! -name schema.d.ts)

# The first Python on PATH that the project supports.
PYTHON ?= $(shell for python in python3 python3.13 python3.12 python3.11; do \
	$$python -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' 2>/dev/null \
	&& echo $$python && break; done)

# Loading Django's settings makes the data folder, and checks have no business in the user's.
SCRATCH := VICTER_DATA_DIR=.test-cache/checks

# tests/conftest.py groups the tests that share a server or a browser.
PYTEST := $(BIN)/pytest --numprocesses logical --dist loadgroup --no-loadscope-reorder

.PHONY: setup run test lint test-front-end test-python test-cluster browser bench
.DELETE_ON_ERROR:

setup: $(PYTHON_READY) $(FRONT_END)

run: setup
	$(BIN)/victer serve --sample $(ARGS)

test: lint test-front-end test-python

lint: $(PYTHON_READY) $(NODE_READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(SCRATCH) $(BIN)/mypy
	$(SCRATCH) $(BIN)/python manage.py spectacular --format openapi-json --fail-on-warn --file frontend/openapi.json
	cd frontend && npm run types && npm run lint && npm run typecheck

test-front-end: $(NODE_READY)
	cd frontend && npm test

test-python: setup browser
# As low in priority as a server's runs, which other tests would otherwise starve.
	nice -n 10 $(PYTEST) --maxprocesses 4 $(ARGS)

test-cluster: setup browser
	$(PYTEST) --maxprocesses 2 tests/cluster $(ARGS)

browser: $(PYTHON_READY)
	@command -v chromium >/dev/null || $(BIN)/playwright install chromium || { \
		echo "The browser tests need Chromium, which couldn't be downloaded. Put chromium on PATH." >&2; exit 1; }

bench: setup
	$(BIN)/python -m tests.benchmarks $(ARGS)

$(PYTHON_READY): pyproject.toml constraints.txt
	@test -n "$(PYTHON)" || { echo "ViCTer Web needs Python 3.11, 3.12 or 3.13 on PATH." >&2; exit 1; }
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint constraints.txt --editable '.[dev]'
# OpenCV's usual build needs libGL, which slim servers lack. Its headless build is the same module without windows.
	@$(BIN)/python -c 'import cv2' 2>/dev/null || $(BIN)/pip install --force-reinstall --no-deps \
		"$$($(BIN)/pip freeze | sed -n 's/^opencv-python==/opencv-python-headless==/p')"
	touch $@

$(NODE_READY): frontend/package.json frontend/package-lock.json
	@command -v npm >/dev/null || { echo "ViCTer Web needs Node.js and npm on PATH." >&2; exit 1; }
	cd frontend && npm ci --include=dev --no-audit --no-fund
	touch $@

$(FRONT_END): $(NODE_READY) $(FRONT_END_SOURCES)
	cd frontend && npm run build
