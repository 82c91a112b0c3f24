PYTHON ?= python3
VENV := .venv/bin/python
QUARTO := $(VENV) -m scripts.tools quarto
# Named after this folder, so that a moved or copied checkout sets itself up afresh.
CREATED := .venv/created-$(firstword $(shell pwd -P | cksum)).done
export OMP_NUM_THREADS := 1
export OPENBLAS_NUM_THREADS := 1

.PHONY: book preview notebooks test quick lint seeds benchmark browser clean

book: .venv/requirements.done  ## the site, its PDF and its notebooks, in _book/
	$(QUARTO) render

preview: .venv/requirements.done
	$(QUARTO) preview

# Copies, so that the next build cannot overwrite a reader's work.
notebooks: book
	mkdir -p notebooks
	for notebook in _book/notebooks/*.ipynb; do \
		test -e "notebooks/$${notebook##*/}" || cp "$$notebook" notebooks; done
	$(VENV) -m jupyterlab notebooks

test: lint browser book
	$(VENV) -m pytest -n auto --dist loadfile

quick: .venv/requirements-dev.done  ## the tests that need no render
	$(VENV) -m pytest -n auto --dist loadfile -m "not slow and not rendered"

lint: .venv/requirements-dev.done
	$(VENV) -m ruff check
	$(VENV) -m ruff format --check
	$(VENV) -m scripts.lint
	$(VENV) -m mypy

seeds: .venv/requirements-dev.done  ## the general claims, on ten other seeds
	$(VENV) -m pytest -n auto --dist loadfile tests/chapters -m seeded --seeds 10

benchmark: browser book
	$(VENV) -m benchmarks

browser: .venv/requirements-dev.done
	$(VENV) -m scripts.chromium

clean:
	rm -rf _book _build _freeze .quarto *.quarto_ipynb* chapters/*.quarto_ipynb*

# A stamp is written last, so an interrupted step simply runs again.
$(CREATED):
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "This needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m scripts.downloads
	@touch $@

.venv/%.done: %.txt requirements.txt pyproject.toml $(CREATED)
	$(VENV) -m pip install -r $< || \
		{ echo "Installing $< failed. Mend the cause above and run make again."; exit 1; }
	@touch $@ .venv/requirements.done
