PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
READY := .venv/ready
TEACHER := $(CURDIR)/.venv-teacher/bin
# Notebooks ask for the kernel "python3". This finds ours before any that the user installed.
export PATH := $(BIN):$(PATH)
export JUPYTER_PREFER_ENV_PATH := 1

LAB := "$(BIN)/jupyter" lab --ServerApp.root_dir=. --allow-root

.PHONY: lab lab-zh handout assign mark exam site lint refresh bench test test-slow test-oldest test-teacher test-browser test-site

# These settings, such as links to docs/ opening rendered, hold for this one run of JupyterLab.
lab: $(READY)
	$(LAB) notebooks/01_linear_svm.ipynb --LabApp.app_settings_dir="$(CURDIR)/jupyter-config/en"

# The language is an override of JupyterLab's default, so that `make lab` stays English.
lab-zh: $(READY)
	$(LAB) notebooks/zh/01_linear_svm.ipynb --LabApp.app_settings_dir="$(CURDIR)/jupyter-config/zh"

handout: $(READY)
	"$(BIN)/python" scripts/handout.py $(OPTIONS)

assign mark exam: .venv-teacher/ready
	"$(TEACHER)/python" scripts/$@.py $(OPTIONS)

site: .venv/ready-site
	"$(BIN)/python" scripts/build_site.py $(OPTIONS)

# A notebook's cells depend on each other, so each file stays on one worker.
# The two workers fill two cores, and BLAS threads would only get in their way.
test test-slow test-oldest test-teacher: export OMP_NUM_THREADS := 1
test test-slow test-oldest test-teacher test-site: PYTEST := -m pytest -n 2 --dist loadfile

test: $(READY)
	"$(BIN)/python" $(PYTEST) --nbval --nbval-current-env

test-slow: $(READY)
	"$(BIN)/python" $(PYTEST) --nbval --nbval-current-env notebooks/zh
	"$(BIN)/python" $(PYTEST) --dist load -m slow tests

test-oldest: .venv-oldest/ready
	PATH="$(CURDIR)/.venv-oldest/bin:$$PATH" python $(PYTEST) --nbval --nbval-current-env

test-teacher: .venv-teacher/ready
	"$(TEACHER)/python" -m pip install --quiet pytest pytest-xdist playwright openpyxl
	PATH="$(TEACHER):$$PATH" python $(PYTEST) -m teacher tests/exams tests/marking

test-browser: .venv/ready-dev
	"$(BIN)/python" -m pytest -m browser tests

test-site: site .venv/ready-dev
	"$(BIN)/python" $(PYTEST) -m site tests/website

lint: .venv/ready-dev node_modules/.package-lock.json
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	npm run --silent lint

refresh: $(READY)
	"$(BIN)/python" scripts/catalogue.py
	"$(BIN)/python" scripts/refresh.py

bench: .venv/ready-dev .venv-teacher/ready
	"$(BIN)/python" scripts/bench.py
	"$(BIN)/python" scripts/live_figures.py
	"$(BIN)/python" scripts/bench_playground.py
	"$(TEACHER)/python" scripts/bench_marking.py

# Importing pyplot builds its font cache now, so that no lesson prints a notice about it.
$(READY): requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	"$(BIN)/python" -m pip install -r requirements.txt
	"$(BIN)/python" -c "import matplotlib.pyplot"
	touch $@

# An extra of pyproject.toml, installed by the first target that needs it.
.venv/ready-%: $(READY)
	"$(BIN)/python" -m pip install -e ".[$*]"
	touch $@

.venv-teacher/ready: pyproject.toml
	$(PYTHON) -m venv .venv-teacher
	"$(TEACHER)/python" -m pip install -e ".[teacher]"
	"$(TEACHER)/python" -c "import matplotlib.pyplot"
	touch $@

.venv-oldest/ready: requirements.txt pyproject.toml
	$(PYTHON) -m venv --clear .venv-oldest
	$(PYTHON) scripts/oldest.py > .venv-oldest/requirements.txt
	.venv-oldest/bin/python -m pip install -r .venv-oldest/requirements.txt
	.venv-oldest/bin/python -c "import matplotlib.pyplot"
	touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
