PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
READY := .venv/ready
# Notebooks ask for the kernel "python3". This finds ours before any that the user installed.
export PATH := $(BIN):$(PATH)
export JUPYTER_PREFER_ENV_PATH := 1

LAB := "$(BIN)/jupyter" lab --ServerApp.root_dir=. --allow-root

.PHONY: lab lab-zh handout assign mark exam site lint refresh bench test test-slow test-oldest test-teacher test-browser test-site

# These settings, such as links to docs/ opening rendered, hold for this one run of JupyterLab.
lab: $(READY)
	$(LAB) notebooks/00_the_whole_story.ipynb --LabApp.app_settings_dir="$(CURDIR)/jupyter-config/en"

# The language is an override of JupyterLab's default, so that `make lab` stays English.
lab-zh: $(READY)
	$(LAB) notebooks/zh/00_the_whole_story.ipynb --LabApp.app_settings_dir="$(CURDIR)/jupyter-config/zh"

handout assign mark exam refresh: $(READY)
	"$(BIN)/svmteach" $@ $(OPTIONS)

site: .venv/ready-site
	"$(BIN)/svmteach" site $(OPTIONS)

# A notebook's cells depend on each other, so each file stays on one worker.
# The two workers fill two cores, and BLAS threads would only get in their way.
test test-slow test-oldest test-teacher test-browser test-site: export OMP_NUM_THREADS := 1
PYTEST := -m pytest -n 2 --dist loadfile

test: $(READY)
	"$(BIN)/python" $(PYTEST) --nbval --nbval-current-env

test-slow: $(READY)
	"$(BIN)/python" $(PYTEST) --dist worksteal -m slow tests

test-oldest: .venv-oldest/ready
	PATH="$(CURDIR)/.venv-oldest/bin:$$PATH" python $(PYTEST) --nbval --nbval-current-env

test-teacher: .venv/ready-site
	"$(BIN)/python" $(PYTEST) -m teacher tests/teacher

test-browser: .venv/ready-site
	"$(BIN)/python" $(PYTEST) --dist worksteal -m browser tests

test-site: .venv/ready-site
	"$(BIN)/svmteach" site --solutions --use working --out build/site
	"$(BIN)/python" $(PYTEST) --dist worksteal -m site tests/teacher/site

lint: .venv/ready-dev node_modules/.package-lock.json
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	npm run --silent lint

bench: .venv/ready-site
	set -e; for each in solver redraws playground marking; do \
		PYTHONPATH=tests/support "$(BIN)/python" tests/bench/$$each.py; done

# Importing pyplot builds its font cache now, so that no lesson prints a notice about it.
$(READY): requirements.txt pyproject.toml teacher/pyproject.toml
	$(PYTHON) -m venv .venv
	"$(BIN)/python" -m pip install -r requirements.txt
	"$(BIN)/python" -c "import matplotlib.pyplot"
	touch $@

.venv/ready-dev: .venv/ready-site
	"$(BIN)/python" -m pip install -e ".[dev]"
	touch $@

.venv/ready-site: $(READY)
	"$(BIN)/python" -m pip install -e "./teacher[site]"
	touch $@

.venv-oldest/ready: requirements.txt pyproject.toml
	$(PYTHON) -m venv --clear .venv-oldest
	$(PYTHON) tests/support/oldest.py > .venv-oldest/requirements.txt
	.venv-oldest/bin/python -m pip install -r .venv-oldest/requirements.txt
	.venv-oldest/bin/python -c "import matplotlib.pyplot"
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
