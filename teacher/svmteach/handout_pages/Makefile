PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)
export JUPYTER_PREFER_ENV_PATH := 1

.PHONY: lab lab-zh

{% for target, edition in [("lab", language or "en"), ("lab-zh", language or "zh")] %}
{{ target }}: .venv/ready
	.venv/bin/jupyter lab "{{ rows[edition][0][1] }}" --ServerApp.root_dir=. --allow-root \
		--LabApp.app_settings_dir="$(CURDIR)/jupyter-config/{{ edition }}"

{% endfor %}
.venv/ready: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install -r requirements.txt
	.venv/bin/python -c "import matplotlib.pyplot"
	touch $@
