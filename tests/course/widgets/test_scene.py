"""The 3D scene: its data, its still, and plotly's drawing of it in JupyterLab and on a page."""

import json
from math import inf, sqrt

import numpy as np
import pytest
from drawn_pixels import assert_picture_of, f_at_pixels, pixels, tint
from matplotlib.path import Path
from numpy.testing import assert_allclose
from plotly.graph_objects import Figure
from plotly.offline import get_plotlyjs

from svmlib import Polynomial, datasets, live, quadratic_map, solve_dual
from svmlib.course.widgets.assets import source
from svmlib.course.widgets.scene.slicing import EDGE, LEVELS, Slice
from svmlib.plot.style import BLUE, RED

X, y = datasets.xor()
MODEL = solve_dual(X, y, Polynomial(2))
W = (MODEL.alpha * y) @ quadratic_map(X)
PLOT = "document.querySelector('.js-plotly-plot')"
# What WebGL is showing, which plotly's record of the layout can lag behind.
VIEW = f"""() => {{
    const scene = {PLOT}._fullLayout.scene._scene, eye = scene.getCamera().eye;
    return [eye.x, eye.y, eye.z, scene.glplot.getAspectratio().x];
}}"""


def vertices(trace):
    points = np.array([trace[axis] for axis in "xyz" if axis in trace], dtype=float).T
    return points[~np.isnan(points).any(axis=1)]


def assert_shows(traces, level):
    """The plane z₃ = level is the level set f = w₃·level + b of the model from solve_dual."""
    parts = {trace["meta"]: vertices(trace) for trace in traces}
    f = W[2] * level + MODEL.b
    assert_allclose(MODEL.decision_function(parts["curve"]), f, atol=1e-4)
    assert_allclose(abs(MODEL.decision_function(parts["margin-curves"])), 1, atol=1e-4)
    for part, value in {"plane": f, "cut": f, "margin0": -1, "margin1": 1}.items():
        assert_allclose(parts[part] @ W + MODEL.b, value, atol=1e-4)
    for z1, z2, z3 in (parts[part].T for part in ("upper-cone", "lower-cone", "cut")):
        assert_allclose(z3**2, 2 * z1 * z2, atol=1e-3)
    for label in (-1, 1):
        assert_allclose(parts[f"points{label}"], X[y == label])
        assert_allclose(parts[f"image{label}"], quadratic_map(X[y == label])[:1], atol=1e-4)
    wrong = y * (MODEL.decision_function(X) - f) < 1e-9
    assert parts["wrong"].tolist() == X[wrong].tolist()


@pytest.mark.parametrize("stacked", [False, True])
def test_every_frame_for_a_page_agrees_with_the_solver(stacked):
    plot = json.loads(json.dumps(live.turn_the_cone().plotly(stacked), allow_nan=False))
    Figure(plot["data"], plot["layout"])  # plotly refuses a property that it does not know
    assert_shows(plot["data"], 0)
    for level, frame in zip(LEVELS, plot["frames"], strict=True):
        for number, change in zip(frame["traces"], frame["data"], strict=True):
            plot["data"][number] |= change
        assert_shows(plot["data"], level)


def test_the_tinted_region_is_where_the_image_is_above_the_plane():
    points = np.random.default_rng(0).uniform(-EDGE, EDGE, (2000, 2))
    for level in LEVELS:
        above = quadratic_map(points)[:, 2] - level
        tinted = Path(Slice(level).above).contains_points(points)
        assert (tinted == (above > 0))[abs(above) > 0.01].all(), level


@pytest.mark.parametrize("level", [0, 0.6, -sqrt(2)])
def test_the_still_draws_the_same_curves(level):
    scene = live.turn_the_cone(level)
    traces = {trace["meta"]: vertices(trace) for trace in scene.plotly()["data"]}
    flat, space = ({line.get_gid(): line for line in ax.lines} for ax in scene.figure().axes)
    curve = flat["boundary"].get_xydata()
    assert_allclose(curve[~np.isnan(curve[:, 0])], traces["curve"], atol=1e-5)
    assert_allclose(np.transpose(space["cut"].get_data_3d()), traces["cut"], atol=1e-5)


def drawn(page):
    pick = "({meta, x, y, z}) => ({meta, x: [...x], y: [...y], ...(z && {z: [...z]})})"
    return page.evaluate(f"{PLOT}._fullData.map({pick})")


def assert_flat_panel_shows(page, level):
    """The pixels of plotly's input plane, with its points taken away."""
    box = page.locator(".nsewdrag").bounding_box()
    picture = pixels(page.screenshot(clip=box, style=".points { visibility: hidden }"))
    f = f_at_pixels(
        lambda P: level - quadratic_map(P)[:, 2], picture.shape, [-EDGE] * 2, [EDGE] * 2
    )
    tints = {0: tint(BLUE, 0.1), inf: tint(RED, 0.1)}
    assert_picture_of(f, picture, tints, dashed=(level - sqrt(2), level + sqrt(2)))


def turn_and_zoom(page):
    page.wait_for_function(f"{PLOT}?._fullLayout?.scene?._scene?.glplot")
    start, box = page.evaluate(VIEW), page.locator(".gl-container #scene").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.wheel(0, -100)
    page.wait_for_function(f"({VIEW})()[3] > {start[3]}")
    page.mouse.down()
    page.mouse.move(x + 60, y + 20, steps=3)
    page.mouse.move(x + 60, box["y"] + box["height"] + 20, steps=3)  # the drag ends outside
    page.mouse.up()
    before, view = start, page.evaluate(VIEW)
    while not np.allclose(view, before, atol=1e-4):  # the camera glides to a stop
        page.wait_for_timeout(300)
        before, view = view, page.evaluate(VIEW)
    assert np.linalg.norm(np.subtract(view, start)[:3]) > 0.2
    return view


@pytest.mark.browser
def test_it_turns_in_jupyterlab_and_is_saved_as_its_still(lab, page):
    from browser import command, run_all, run_cell
    from playwright.sync_api import expect

    outside = []
    page.on("request", lambda r: r.url.startswith((lab.url, "blob:")) or outside.append(r.url))
    path = lab.write("from svmlib import live", "live.turn_the_cone()")
    lab.open(page, path)
    run_all(page)
    expect(page.get_by_text("nearest image at distance 1.41")).to_be_visible()
    page.locator(".js-plotly-plot").scroll_into_view_if_needed()
    view = turn_and_zoom(page)
    assert_shows(drawn(page), 0)
    assert_flat_panel_shows(page, 0)
    assert page.locator(".jp-OutputArea").last.bounding_box()["height"] <= 599

    page.keyboard.press("ArrowRight")
    expect(page.get_by_text("nearest image at distance 1.31")).to_be_visible()
    expect(page.get_by_text("C = 0.1", exact=True)).to_be_visible()
    assert_shows(drawn(page), 0.1)
    assert_flat_panel_shows(page, 0.1)
    assert_allclose(page.evaluate(VIEW), view, atol=0.02)

    page.get_by_role("button", name="side").click()
    for _ in range(2):
        page.keyboard.press("ArrowLeft")
    expect(page.get_by_text("C = −0.1", exact=True)).to_be_visible()
    page.wait_for_function(f"Math.abs(({VIEW})()[2]) < 1e-3")

    run_cell(page, 1)
    expect(page.get_by_text("nearest image at distance 1.41")).to_be_visible()
    command(page, "docmanager:save")
    saved = (lab.root / path).read_text(encoding="utf-8")
    assert "vnd." not in saved and "Traceback" not in saved
    lab.open(page, path)
    expect(page.locator(".jp-RenderedImage img")).to_be_visible()
    assert outside == []


@pytest.mark.browser
def test_it_turns_on_a_phone_with_no_kernel(page, tmp_path):
    from playwright.sync_api import expect

    (tmp_path / "plotly.js").write_text(
        get_plotlyjs() + source("keys.js", "scene.js"), encoding="utf-8"
    )
    (tmp_path / "scene.html").write_text(
        '<meta charset="utf-8"><script src="plotly.js"></script><div id="plot"></div>',
        encoding="utf-8",
    )
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto((tmp_path / "scene.html").as_uri())
    plot = live.turn_the_cone().plotly(stacked=True)
    page.evaluate("async (data) => { await showScene(plot, data, Plotly) }", plot)
    view = turn_and_zoom(page)

    page.get_by_role("slider").press("End")
    expect(page.get_by_text("does not separate")).to_be_visible()
    assert_shows(drawn(page), LEVELS[-1])
    assert_flat_panel_shows(page, LEVELS[-1])
    assert_allclose(page.evaluate(VIEW), view, atol=0.02)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    # From above, the near half of the cone shows in the colour of its side of the plane.
    page.get_by_role("button", name="above").click()
    page.wait_for_function(f"{PLOT}._fullData.some((trace) => trace.opacity === 0)")
    for key, bluer in [("End", False), ("Home", True)]:
        page.get_by_role("slider").press(key)
        expect(page.locator("output")).to_have_text("C = −1.9" if bluer else "C = 1.9")
        page.evaluate(
            "async () => { for (const _ of 'abc') await new Promise(requestAnimationFrame) }"
        )
        picture = pixels(page.screenshot(clip=page.locator(".gl-container #scene").bounding_box()))
        lean = (picture[..., 2] - picture[..., 0]) * (1 if bluer else -1)
        assert (lean > 40).mean() > 0.03 > 5 * (lean < -40).mean()
