"""plot.model on regressions, weights, several classes, pipelines and kernels of the user's own."""

import math

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_iris, make_blobs
from sklearn.metrics.pairwise import chi2_kernel
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures, StandardScaler

from svmlib import Gaussian, Pairwise, Spectrum, datasets, plot, solve_dual, solve_regression
from svmlib.estimator import SVMClassifier, SVMRegressor
from svmlib.plot.lettering import chinese_fonts

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

IRIS = load_iris(as_frame=True)
PETALS, SPECIES = IRIS.data.iloc[::2, 2:], IRIS.target_names[IRIS.target][::2]
WAVE = np.linspace(0, 6, 25)[:, None], np.sin(np.linspace(0, 6, 25))
SQUARE = np.random.default_rng(0).uniform(0, 1, (24, 2))
CORNER = SQUARE.prod(axis=1) > 0.2


def lines(ax, gid):
    return [line for line in ax.lines if line.get_gid() == gid]


def vertices(ax, gid):
    P = np.vstack([line.get_xydata() for line in lines(ax, gid)])
    return P[np.isfinite(P).all(axis=1)]


def as_set(P):
    return set(map(tuple, np.round(np.asarray(P), 8)))


def looks(ax):
    return [(to_hex(line.get_color()), line.get_marker()) for line in lines(ax, "points")]


def tints(ax):
    return [to_hex(colour) for area in ax.collections for colour in area.get_facecolor()]


@pytest.mark.parametrize(
    "option, name, value",
    [
        ("lw", "linewidth", 1),
        ("linewidth", "linewidth", 1),
        ("c", "color", "r"),
        ("color", "color", "r"),
        ("ls", "linestyle", ":"),
        ("aa", "antialiased", False),
        ("mec", "markeredgecolor", "g"),
    ],
)
def test_a_boundary_takes_matplotlibs_short_names(option, name, value):
    ax = plot.boundary(solve_dual(*datasets.three_points()), **{option: value})
    assert plt.getp(ax.lines[0], name) == value


def test_many_classes_each_get_their_own_look():
    X, y = make_blobs(60, centers=20, random_state=0)
    drawn = looks(plot.points(X, y))
    assert len(set(drawn)) == 20
    assert (
        len({colour for colour, _ in drawn[:10]}) == len({shape for _, shape in drawn[:10]}) == 10
    )


@pytest.mark.parametrize("labels", [("b", "a"), (1, 2), (0, 1), (True, False)])
@pytest.mark.parametrize("draw", [plot.model, plot.boundary])
def test_a_model_and_an_estimator_get_the_same_colours(draw, labels):
    X, y = datasets.blobs()
    y = np.where(y < 0, *labels)
    model, estimator = draw(solve_dual(X, y, C=1)), draw(SVMClassifier(kernel="linear").fit(X, y))
    assert looks(model) == looks(estimator)
    assert tints(model) == tints(estimator) == [colour for colour, _ in looks(plot.points(X, y))]


def test_the_tube():
    model = solve_regression(*WAVE, Gaussian(1), C=10, epsilon=0.2)
    ax = plot.model(model)
    for line, rise in zip(lines(ax, "fit") + lines(ax, "margin"), (0, -0.2, 0.2), strict=True):
        x, height = line.get_data()
        assert_allclose(height, model.predict(x[:, None]) + rise)
        assert x.min() < 0 and x.max() > 6
    assert_allclose(vertices(ax, "points"), np.column_stack(WAVE))
    assert_allclose(vertices(ax, "rings"), np.column_stack(WAVE)[model.support])


@pytest.mark.parametrize(
    "y, epsilon", [(WAVE[1], 0), (WAVE[1], 5), (np.ones(25), 0.1), (WAVE[1] + 1e6, 0.1)]
)
def test_the_whole_tube_is_in_view(y, epsilon):
    model = solve_regression(WAVE[0], y, Gaussian(1), epsilon=epsilon)
    ax = plot.model(model, X=WAVE[0], y=y)
    low, high = ax.get_ylim()
    assert low < model.predict(WAVE[0]).min() - epsilon <= model.predict(WAVE[0]).max() < high
    assert high - low < 12
    assert len(vertices(ax, "rings")) == len(model.support)


def test_a_point_of_weight_zero_is_hollow():
    X, y = datasets.blobs(noise=1)
    weights = np.arange(len(y)) % 3
    model = solve_dual(X, y, C=1, weights=weights)
    ax = plot.model(model)
    assert as_set(vertices(ax, "weightless")) == as_set(X[weights == 0])
    assert as_set(vertices(ax, "points")) == as_set(X[weights > 0])
    assert_allclose(vertices(ax, "rings"), X[model.support])


@pytest.mark.parametrize(
    "classifier",
    [
        SVMClassifier(),
        make_pipeline(StandardScaler(), SVMClassifier(C=10)),
        make_pipeline(MinMaxScaler(), SVMClassifier(kernel=chi2_kernel)),
        GridSearchCV(SVMClassifier(kernel="linear"), {"C": [1]}, cv=2),
    ],
    ids=["estimator", "pipeline", "chi2", "search"],
)
def test_each_class_is_tinted_where_it_is_predicted(classifier):
    ax = plot.model(classifier.fit(PETALS, SPECIES))
    assert (ax.get_xlabel(), ax.get_ylabel()) == tuple(PETALS.columns)
    regions = [area for area in ax.collections if area.get_gid() == "region"]
    centres = PETALS.groupby(SPECIES).mean()
    assert_array_equal(classifier.predict(centres), centres.index)
    for k, (name, dots, area) in enumerate(
        zip(centres.index, lines(ax, "points"), regions, strict=True)
    ):
        assert as_set(dots.get_xydata()) == as_set(PETALS[name == SPECIES])
        assert to_hex(area.get_facecolor()[0]) == to_hex(dots.get_color())
        assert_array_equal(area.get_paths()[0].contains_points(centres), np.arange(3) == k)


def test_the_support_vectors_of_every_pair_are_ringed():
    classifier = SVMClassifier().fit(PETALS, SPECIES)
    support = as_set(np.vstack([model.X[model.support] for model in classifier.models_]))
    assert as_set(vertices(plot.model(classifier), "rings")) == support
    assert as_set(vertices(plot.model(classifier, X=PETALS, y=SPECIES), "rings")) == support


def test_a_pipeline_that_cannot_be_undone_is_drawn_with_its_points():
    X, y = datasets.moons(30)
    pipeline = make_pipeline(PolynomialFeatures(3), SVMClassifier(kernel="linear")).fit(X, y)
    with pytest.raises(ValueError, match="X=X, y=y"):
        plot.model(pipeline)
    ax = plot.model(pipeline, X=X, y=y)
    assert_allclose(pipeline.decision_function(vertices(ax, "boundary")), 0, atol=1e-6)
    assert as_set(vertices(ax, "rings")) == as_set(X[pipeline[-1].support_])


@pytest.mark.parametrize(
    "kernel",
    [
        chi2_kernel,
        lambda A, B: (2 * A[:, None] * B / (A[:, None] + B)).sum(axis=2),
        lambda A, B: np.sqrt(A) @ np.sqrt(B).T,
        lambda A, B: np.minimum(A[:, None], B).sum(axis=2),
        Pairwise(lambda a, b: math.sqrt(a[0] * b[0]) + math.sqrt(a[1] * b[1])),
    ],
    ids=["raises", "has poles", "gives NaN", "is no inner product", "pairwise"],
)
def test_a_kernel_for_positive_numbers_is_drawn_only_there(kernel):
    model = solve_dual(SQUARE, CORNER, kernel, C=10)
    P = vertices(plot.model(model), "boundary")
    assert len(P) > 20 and P.min() >= 0
    assert_allclose(model.decision_function(P), 0, atol=1e-3)


def test_a_users_kernel_that_takes_any_number_fills_the_view():
    model = solve_dual([[0, 0], [0, 1]], [0, 1], lambda A, B: A @ B.T)
    assert vertices(plot.model(model), "boundary")[:, 0].min() < 0


def test_a_tube_for_positive_numbers():
    model = solve_regression(*WAVE, chi2_kernel)
    assert 0 <= vertices(plot.model(model), "fit")[:, 0].min() < 1e-6


@pytest.mark.parametrize("draw", [plot.model, plot.boundary, plot.margins, plot.support_vectors])
def test_a_model_on_strings_is_refused(draw):
    with pytest.raises(ValueError, match="strings"):
        draw(solve_dual(["abab", "bbbb"], [0, 1], Spectrum(2)))
    assert not plt.get_fignums()


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: plot.model(solve_regression(SQUARE, SQUARE[:, 0])), "1 feature only"),
        (lambda: plot.boundary(solve_regression(*WAVE)), "no boundary"),
        (lambda: plot.boundary(SVMClassifier().fit(PETALS, SPECIES)), "3 classes"),
        (lambda: plot.model(SVMClassifier()), "fitted"),
        (lambda: plot.model(solve_dual(*datasets.blobs()), X=SQUARE), "both X and y"),
    ],
)
def test_what_has_no_picture_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.skipif(not chinese_fonts(), reason="no Chinese font is installed")
def test_chinese_has_its_glyphs(caplog):
    table = pd.DataFrame(PETALS.to_numpy(), columns=["花瓣长度", "花瓣宽度"])
    labels = np.array(["山鸢尾", "变色鸢尾", "维吉尼亚鸢尾"])[IRIS.target][::2]
    ax = plot.model(SVMClassifier().fit(table, labels))
    plot.notes(table[:1], ["第一朵"], ax=ax).figure.canvas.draw()  # a missing glyph would warn
    plot.graph(["甲", "乙"], {"训练": [1, 2], "测试": [2, 1]}, "组", "分数").figure.canvas.draw()
    assert not caplog.records


def test_english_asks_for_one_font():
    assert plot.points(PETALS, SPECIES).xaxis.label.get_fontfamily() == ["DejaVu Sans"]


@pytest.mark.parametrize(
    "regressor", [SVMRegressor(), make_pipeline(StandardScaler(), SVMRegressor())]
)
def test_the_tube_of_an_estimator(regressor):
    ax = plot.model(regressor.fit(*WAVE))
    x, height = vertices(ax, "fit").T
    assert_allclose(height, regressor.predict(x[:, None]))
    assert_allclose(vertices(ax, "points"), np.column_stack(WAVE), atol=1e-12)


def test_several_weighted_classes():
    weights = np.arange(len(PETALS)) % 4
    classifier = SVMClassifier(class_weight="balanced").fit(PETALS, SPECIES, sample_weight=weights)
    ax = plot.model(classifier)
    assert as_set(vertices(ax, "points")) == as_set(PETALS[weights > 0])
    assert as_set(vertices(ax, "rings")) == as_set(classifier.support_vectors_)


def test_a_precomputed_kernel_is_refused():
    with pytest.raises(ValueError, match="precomputed"):
        plot.model(SVMClassifier(kernel="precomputed").fit(SQUARE @ SQUARE.T, CORNER))
