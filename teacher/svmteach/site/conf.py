"""Sphinx's settings, and the places where its own behaviour does not suit the lessons."""

import re

from docutils import nodes
from sphinx.application import Sphinx

extensions = ["myst_nb", "svmteach.site.searching"]
templates_path = ["templates/theme"]
nb_execution_mode = "off"
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 4
suppress_warnings = ["myst.header"]  # Jupyter lets a heading skip a level
mathjax_path = "../../assets/mathjax/tex-chtml-full.js"

html_theme = "sphinx_book_theme"
html_theme_options = {
    "use_download_button": False,  # it would give Sphinx's copy of the notebook
    "use_fullscreen_button": False,
    "back_to_top_button": False,  # on a phone it covers the text
    "footer_content_items": [],
    "navbar_persistent": [],  # a second search box, above the sidebar's
}
html_context = {"default_mode": "auto"}
html_copy_source = False
html_use_index = False
html_search_language = "en"
# Addresses count from <language>/_static. The two languages share one folder of assets.
html_css_files = [
    f"../../assets/{name}.css" for name in ("playground", "figures", "pages", "exercises")
]
html_js_files = ["../course.js"] + [
    f"../../assets/{name}.js"
    for name in ("formulas", "widgets", "playground", "figures", "pages", "python", "exercises")
]

TAG = re.compile(r"\\tag\{([\w.]+)\}")


def set_out_formulas(app: Sphinx, doctree: nodes.document) -> None:
    """Keep a formula whole, and let the page place its number, which a phone puts below it."""
    for formula in list(doctree.findall(nodes.math_block)):
        tex = formula.astext()
        if len(numbers := TAG.findall(tex)) == 1:
            tex, row = TAG.sub("", tex), nodes.container(classes=["numbered"])
            formula.parent.replace(formula, row)
            row += [formula, nodes.inline(text=f"({numbers[0]})", classes=["number"])]
        formula["no-wrap"] = True  # Sphinx would put one that has several lines in `split`
        formula[:] = [nodes.Text(rf"\[{tex}\]")]


def add_scripts(app: Sphinx, page: str, _template: str, context: dict, _tree: object) -> None:
    if 'class="exercise"' in context.get("body", ""):
        app.add_js_file("../../assets/editor.js", loading_method="defer")
    if page == "practice":
        app.add_js_file("../../assets/practice.js", loading_method="defer")
        app.add_js_file(mathjax_path, loading_method="defer")


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", set_out_formulas)
    app.connect("html-page-context", add_scripts)
