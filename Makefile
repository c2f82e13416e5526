PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
READY := .venv/ready
SITE_READY := .venv/site-ready
# Notebooks ask for the kernel "python3". This finds ours before any that the user installed.
export PATH := $(BIN):$(PATH)
export JUPYTER_PREFER_ENV_PATH := 1

LAB := "$(BIN)/jupyter" lab --ServerApp.root_dir=. --allow-root

.PHONY: lab lab-zh handout site test test-browser test-site lint refresh bench

# These settings, such as links to docs/ opening rendered, hold for this one run of JupyterLab.
lab: $(READY)
	$(LAB) notebooks/01_linear_svm.ipynb --LabApp.app_settings_dir="$(CURDIR)/jupyter-config/en"

# The language is an override of JupyterLab's default, so that `make lab` stays English.
lab-zh: $(READY)
	$(LAB) notebooks/zh/01_linear_svm.ipynb --LabApp.app_settings_dir="$(CURDIR)/jupyter-config/zh"

handout:
	$(PYTHON) scripts/handout.py

# A notebook's cells depend on each other, so each file stays on one worker.
# The two workers fill two cores, and BLAS threads would only get in their way.
test: export OMP_NUM_THREADS := 1
test: $(READY)
	"$(BIN)/python" -m pytest --nbval --nbval-current-env -n 2 --dist loadfile

test-browser: $(READY)
	"$(BIN)/python" -m pytest -m browser tests

site: $(SITE_READY)
	"$(BIN)/python" scripts/build_site.py $(OPTIONS)

test-site: site
	"$(BIN)/python" -m pytest -m site -n 2 --dist loadfile tests/website

lint: $(READY) node_modules/.package-lock.json
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	npm run --silent lint

refresh: $(READY)
	"$(BIN)/python" scripts/catalogue.py
	"$(BIN)/python" scripts/refresh.py

bench: $(READY)
	"$(BIN)/python" scripts/bench.py
	"$(BIN)/python" scripts/live_figures.py
	"$(BIN)/python" scripts/bench_playground.py

# Importing pyplot builds its font cache now, so that no lesson prints a notice about it.
$(READY): requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	"$(BIN)/python" -m pip install -r requirements.txt
	"$(BIN)/python" -c "import matplotlib.pyplot"
	touch $@

$(SITE_READY): $(READY)
	"$(BIN)/python" -m pip install -e ".[site]"
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
