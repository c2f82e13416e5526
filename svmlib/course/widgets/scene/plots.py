"""The scene in plotly's terms: plain dictionaries, which a notebook or a web page can show."""

from typing import Any

import numpy as np
from matplotlib.colors import to_hex, to_rgb

from ....common.formatting import as_text
from ....common.language import N_, _
from ....plot import style
from ...pictures.cone import RADIUS, box
from ..sliders import reading
from .slicing import CONE_LINES, EDGE, IMAGES, LEVELS, RIM, Slice, X, joined, margin_slices, y

Json = dict[str, Any]

CONE, PLANE, CUT, MARGINS = N_("cone"), N_("plane z₃ = C"), N_("cut"), N_("SVM’s margin planes")
CLASSES = [(-1, "y = −1", style.BLUE, "circle"), (1, "y = +1", style.RED, "triangle-up")]
# Elevation and azimuth
VIEWS = {
    N_("start"): style.VIEW,
    N_("side"): (0, -45),
    N_("above"): (89.9, -90),
    N_("front"): (0, 45),
}
DIAGONAL = 1.7  # of the box, where the view is 2 high: so its labels fit however it is turned
HALVES = {"upper-cone": RIM[: len(RIM) // 2 + 1], "lower-cone": RIM[len(RIM) // 2 :]}


def tint(colour: str) -> str:
    """A class's colour, thinned with white for its region."""
    return to_hex(tuple(0.9 + 0.1 * np.array(to_rgb(colour))))


def plot(start: Slice, stacked: bool) -> Json:
    """The scene at one level, with a frame for each level of its slider."""
    traces = _traces(start)
    return {
        "data": traces,
        "layout": _layout(start, stacked),
        "frames": [_frame(Slice(level), traces, stacked) for level in LEVELS],
        "config": {"displayModeBar": False, "responsive": True},
        "controls": {
            "start": LEVELS.index(start.level),
            "views": [{"name": _(name), "changes": _view(*view)} for name, view in VIEWS.items()],
        },
    }


def _moving(at: Slice) -> dict[str, Json]:
    """All that changes with the level, by the name that its trace has in `meta`."""
    return {
        "above": _columns(at.above),
        "curve": _columns(at.curve),
        "wrong": _columns(at.wrong),
        # The cone's two colours meet midway between these heights.
        **dict.fromkeys(HALVES, {"cmin": at.level - 0.5, "cmax": at.level + 0.5}),
        "plane": _columns(at.plane),
        "outline": _columns(at.plane),
        "cut": _columns(at.cut),
        "foot": _columns(at.foot),
    }


def _titles(at: Slice, stacked: bool) -> list[Json]:
    places = [(0.5, 0.405), (0.5, 1)] if stacked else [(0.21, 0.93), (0.69, 0.93)]
    look = {"xref": "paper", "yref": "paper", "xanchor": "center", "yanchor": "bottom"}
    return [
        {"text": text, "x": x, "y": top, "showarrow": False, "font": {"size": 16}, **look}
        for text, (x, top) in zip(at.titles, places, strict=True)
    ]


def _traces(at: Slice) -> list[Json]:
    changes = _moving(at)
    quiet = {"showlegend": False, "hoverinfo": "skip"}
    return [
        {"meta": part, **quiet, **trace, **changes.get(part, {})}
        for part, trace in (_input_plane() | _feature_space()).items()
    ]


def _layout(at: Slice, stacked: bool) -> Json:
    low, high = box(RADIUS)
    flat = {"range": [-EDGE, EDGE], "dtick": 1, "fixedrange": True, "constrain": "domain"}
    flat |= {"showgrid": False, "zeroline": False, "showline": True, "ticks": "outside"}
    space: Json = {"dtick": 1, "showspikes": False, "zeroline": False, "tickangle": 0}
    space |= {"tickfont": {"size": 12}}
    space |= {"showbackground": True, "backgroundcolor": "#F7F7F7", "gridcolor": "white"}
    return {
        "template": {},
        "height": 665 if stacked else 520,
        "margin": {"l": 10, "r": 10, "t": 30 if stacked else 5, "b": 10},
        "paper_bgcolor": "white",
        "plot_bgcolor": tint(style.RED),
        "font": {"family": "DejaVu Sans, Verdana, sans-serif", "size": 14, "color": style.INK},
        "uirevision": "kept",
        "annotations": _titles(at, stacked),
        "legend": {"orientation": "h", "x": 0.5, "xanchor": "center", "y": 0, "yanchor": "top"}
        | {"itemclick": "toggle", "itemdoubleclick": False},
        "xaxis": {"title": {"text": "x₁", "standoff": 4}, **flat}
        | {"domain": [0.1, 0.9] if stacked else [0.05, 0.37]},
        "yaxis": {"title": {"text": "x₂", "standoff": 4}, "scaleanchor": "x", **flat}
        | {"domain": [0.08, 0.4] if stacked else [0.11, 0.92]},
        "scene": {
            "domain": {"x": [0, 1], "y": [0.47, 1]}
            if stacked
            else {"x": [0.38, 1], "y": [0, 0.93]},
            "camera": _camera(*style.VIEW),
            "dragmode": "turntable",
            "aspectmode": "manual",
            "aspectratio": _size(),
            **{
                f"{letter}axis": {"title": {"text": name}, "range": [start, stop], **space}
                for letter, name, start, stop in zip(
                    "xyz", ("z₁", "z₂", "z₃"), low.tolist(), high.tolist(), strict=True
                )
            },
        },
    }


def _frame(at: Slice, drawn: list[Json], stacked: bool) -> Json:
    """What the slider changes in the traces `drawn` to show this level."""
    changes = _moving(at)
    numbers = [i for i, trace in enumerate(drawn) if trace["meta"] in changes]
    return {
        "name": reading(at.level),
        "traces": numbers,
        "data": [{"type": drawn[i]["type"], **changes[drawn[i]["meta"]]} for i in numbers],
        "layout": {"annotations": _titles(at, stacked)},
    }


def _view(elevation: float, azimuth: float) -> Json:
    """What a button changes in the layout."""
    return {"scene.camera": _camera(elevation, azimuth), "scene.aspectratio": _size()}


def _size() -> Json:
    """The sides of the box. plotly zooms a view without perspective by changing them."""
    low, high = box(RADIUS)
    sides = DIAGONAL * (high - low) / np.linalg.norm(high - low)
    return dict(zip("xyz", sides.tolist(), strict=True))


def _camera(elevation: float, azimuth: float) -> Json:
    up, around = np.radians([elevation, azimuth])
    eye = 2 * np.array([np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)])
    return {
        "eye": dict(zip("xyz", eye.tolist(), strict=True)),
        "up": {"x": 0, "y": 0, "z": 1},
        "center": {"x": 0, "y": 0, "z": 0},
        "projection": {"type": "orthographic"},
    }


def _input_plane() -> dict[str, Json]:
    margins = joined([margin.curve for margin in margin_slices()])
    drawn = {
        "above": {"mode": "none", "fill": "toself", "fillcolor": tint(style.BLUE)},
        "margin-curves": _line(style.GREY, 1.6, "dash") | _columns(margins) | _key(MARGINS),
        "curve": _line(style.INK, 3) | _key(CUT),
        "wrong": {"mode": "markers", "marker": _marker("square-open", 26, style.INK)},
    }
    for label, name, colour, symbol in CLASSES:
        drawn[f"points{label}"] = _columns(X[y == label]) | _key(name, rank=label + 2)
        drawn[f"points{label}"] |= {"mode": "markers", "marker": _marker(symbol, 16, colour)}
        drawn[f"points{label}"] |= _hover("x", X[y == label])
    return {part: {"type": "scatter", **trace} for part, trace in drawn.items()}


def _feature_space() -> dict[str, Json]:
    colours = [[0, style.RED], [0.5, style.RED], [0.5, style.BLUE], [1, style.BLUE]]
    planes = [margin.plane for margin in margin_slices()]
    in_margins = {"legendgroup": MARGINS}
    in_plane = {"legendgroup": PLANE}
    drawn = {
        "cone-lines": _line("#9AA5AD", 1.5) | _columns(CONE_LINES) | {"legendgroup": CONE},
        "plane": _fan(3, 0.1) | {"color": style.INK} | _key(PLANE),
        "outline": _line(style.INK, 2) | in_plane,
        "margin-outlines": _line(style.GREY, 3, "dot") | _columns(joined(planes)) | in_margins,
        "cut": _line(style.INK, 9) | {"legendgroup": CUT},
        "segment": _line(style.INK, 3, "dot") | _columns(IMAGES[:2]),
        "foot": {"mode": "markers", "marker": _marker("circle", 3, style.INK)},
    }  # fmt: skip
    for number, plane in enumerate(planes):
        drawn[f"margin{number}"] = _fan(3, 0.03) | _columns(plane) | in_margins
        drawn[f"margin{number}"]["color"] = style.GREY
    for number, (part, rim) in enumerate(HALVES.items()):  # after the planes, which would grey it
        surface = _columns(np.vstack([np.zeros(3), rim]))
        drawn[part] = _fan(len(rim), 0.3) | surface | _key(CONE, 8) | {"showlegend": not number}
        drawn[part] |= {"intensity": surface["z"], "colorscale": colours, "showscale": False}
    # plotly has no triangle among its 3D markers, so the images are letters.
    for (label, name, colour, _symbol), letter in zip(CLASSES, "●▲", strict=True):
        image = IMAGES[y == label][:1]
        drawn[f"image{label}"] = _columns(image) | _hover("z", image) | {
            "mode": "text", "text": [letter], "textposition": "middle center",
            "textfont": {"size": 22, "color": colour}, "legendgroup": name,
        }  # fmt: skip
    return {part: {"type": "scatter3d", **trace} for part, trace in drawn.items()}


def _columns(points: np.ndarray) -> Json:
    """Coordinates for JSON, where a gap in a line is null."""
    rounded = np.where(np.isnan(points), np.array(None), points.round(5))
    return dict(zip("xyz", rounded.T.tolist(), strict=False))


def _fan(rim: int, opacity: float) -> Json:
    """A see-through surface of triangles that all share its first point."""
    corners = {"i": [0] * (rim - 1), "j": list(range(1, rim)), "k": list(range(2, rim + 1))}
    unlit = {"ambient": 1, "diffuse": 0, "specular": 0, "fresnel": 0}
    return {"type": "mesh3d", "opacity": opacity, "lighting": unlit, **corners}


def _line(colour: str, width: float, dash: str = "solid") -> Json:
    return {"mode": "lines", "line": {"color": colour, "width": width, "dash": dash}}


def _marker(symbol: str, size: float, colour: str) -> Json:
    return {"symbol": symbol, "size": size, "color": colour}


def _key(name: str, rank: int = 9) -> Json:
    """A legend entry. A click on it hides every trace of the same `legendgroup`."""
    return {"name": _(name), "legendgroup": name, "showlegend": True, "legendrank": rank}


def _hover(letter: str, points: np.ndarray) -> Json:
    return {"hoverinfo": "text", "hovertext": [f"{letter} = {as_text(p)}" for p in points]}
