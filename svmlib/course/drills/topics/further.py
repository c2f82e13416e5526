"""Claims of lessons 11 to 14: regression, building kernels, bounds, and a million rows."""

import math

from ....common.language import N_
from ....kernels import Gaussian
from .examples import Graph, Plane, Tube
from .topic import Topic

LEVEL = [(0, 2), (3, 2), (4, 2)]

TOPICS = (
    Topic(
        11,
        "tube",
        true=N_(
            r"In support vector regression, a point that lies strictly inside the tube always has "
            r"$\beta_i = 0$."
        ),
        reason=N_(
            r"Neither of its constraints is tight, so by (11.8) both of its multipliers are 0, and "
            r"so is $\beta_i$. It is not a support vector."
        ),
        false=N_(
            "In support vector regression, the point that lies nearest to the fitted curve is "
            "always a support vector."
        ),
        counterexample=N_(
            r"Fit $(0, 0)$, $(2, 2)$ and $(4, 4)$, with $\varepsilon = 1$ and $C = 1$. The middle "
            r"point lies on the line and has $\beta = 0$. The support vectors are the outer two, "
            r"on the edges of the tube."
        ),
        drawn=[Tube(N_("A ring marks β ≠ 0"), [(0, 0), (2, 2), (4, 4)], 0.5, 1, (0, 2))],
    ),
    Topic(
        11,
        "outlier",
        true=N_(
            r"In support vector regression, if a target lies above the tube, raising it further "
            r"never changes $\mathbf w$."
        ),
        reason=N_(
            r"By (11.8) its $\beta_i$ is already $C$. Raising it adds to its slack, and every KKT "
            r"condition still holds."
        ),
        false=N_(
            r"In support vector regression, if a target lies above the tube, deleting that point "
            r"never changes $\mathbf w$."
        ),
        counterexample=N_(
            r"Such a point pulls with the full weight $C$. With $\varepsilon = 1$ and $C = 1$, the "
            r"points $(0, 2)$, $(3, 2)$, $(4, 2)$ and $(5, 7)$ give the slope $\tfrac{2}{3}$. "
            r"Without the last, the slope is 0."
        ),
        drawn=[
            Tube(N_("Before"), [*LEVEL, (5, 7)], 2 / 3, 1, (0, 1, 2, 3)),
            Tube(N_("After"), LEVEL, 0, 2, ()),
        ],
    ),
    Topic(
        11,
        "targets",
        true=N_(
            r"With $\varepsilon$ and $C$ kept as they are, adding 2 to every target always leaves "
            r"the $\mathbf w$ of a regression as it was."
        ),
        reason=N_(
            "In (11.3) the bias can rise by 2 at no cost, and then every error is what it was."
        ),
        false=N_(
            r"With $\varepsilon$ and $C$ kept as they are, doubling every target always makes the "
            r"$\mathbf w$ of a regression twice what it was."
        ),
        counterexample=N_(
            r"With $\varepsilon = 1$ and $C = 1$, the points $(0, 0)$ and $(4, 4)$ give the slope "
            r"0.5. Double the targets, and the slope is 1.5, since the tube has not grown with "
            r"them."
        ),
        drawn=[
            Tube(N_("Before"), [(0, 0), (4, 4)], 0.5, 1, (0, 1)),
            Tube(N_("After"), [(0, 0), (4, 8)], 1.5, 1, (0, 1)),
        ],
    ),
    Topic(
        12,
        "loss",
        true=N_(
            r"With a Gaussian kernel and the hinge loss, a training point with $y_i f(\mathbf x_i) "
            r"> 1$ always has $\alpha_i = 0$."
        ),
        reason=N_(
            "By (12.12) a multiplier is $-C$ times the slope of the loss, and beyond 1 the hinge "
            "is flat. The kernel plays no part."
        ),
        false=N_(
            r"With a Gaussian kernel and the logistic loss, a training point with $y_i f(\mathbf "
            r"x_i) > 1$ always has $\alpha_i = 0$."
        ),
        counterexample=N_(
            r"The logistic loss is nowhere flat, so by (12.12) no multiplier is 0. Take one point "
            r"of each class, very far apart, with $C = 10$. Both $y f$ and $\alpha$ are about 1.63 "
            r"at each."
        ),
        drawn=[
            Graph(
                N_("The logistic loss, with C = 10"),
                ("y f", "α"),
                (-2, -1, 0, 1, 2, 3, 4),
                (0, 5, 10),
                lambda m: 10 / (1 + math.exp(m)),
                at=1.63,
            )
        ],
    ),
    Topic(
        12,
        "algebra",
        true=N_(
            "If $k_1$ and $k_2$ are kernels on the same points, their product $k_1 k_2$ is always "
            "a kernel."
        ),
        reason=N_(
            "By (12.2) it has a feature map: all the products of a feature of the one with a "
            "feature of the other."
        ),
        false=N_(
            "If $k_1$ and $k_2$ are kernels on the same points, their difference $k_1 - k_2$ is "
            "always a kernel."
        ),
        counterexample=N_(
            "On a line, $xz$ and $(xz)^2$ are kernels. At $x = z = 2$ their difference is $-12$. "
            "But $k(x, x)$ is the squared length of an image, and cannot be negative."
        ),
        drawn=[
            Graph(
                "k(x, z) = xz − (xz)²",
                ("x", "k(x, x)"),
                (0, 0.5, 1, 1.5, 2),
                (-15, -10, -5, 0, 5),
                lambda x: x**2 - x**4,
                at=2,
            )
        ],
    ),
    Topic(
        12,
        "strings",
        true=N_(
            "Under the spectrum kernel with pieces of length 2, two strings that share no piece "
            "always have $k = 0$."
        ),
        reason=N_("Every term of (12.4) is a product of two counts, and one of the two is then 0."),
        false=N_(
            "Under the spectrum kernel with pieces of length 2, two different strings always have "
            "different images."
        ),
        counterexample=N_(
            "ABA and BAB each hold AB once and BA once. The counts in (12.4) forget where a piece "
            "stood, so no SVM with this kernel can tell the two apart."
        ),
    ),
    Topic(
        13,
        "no pattern",
        true=N_(
            "If all labels are tosses of a fair coin, an SVM that gets every training point right "
            "is on average right on half of new points."
        ),
        reason=N_(
            "A new point's label is independent of all that the SVM has seen. Whatever it "
            "answers, the coin agrees half of the time."
        ),
        false=N_(
            "Whatever made the labels, an SVM that gets every training point right is on average "
            "right on more than half of new points."
        ),
        counterexample=N_(
            "Label twelve points by tossing a coin. A narrow Gaussian kernel gets all twelve "
            "right, as it would for any labels. The next toss still agrees with it only half of "
            "the time."
        ),
        drawn=[
            Plane(
                "σ = 0.5",
                [(0, 0), (0, 1), (1, 2), (2, 0), (3, 2)],
                [(0, 2), (1, 0), (1, 1), (2, 1), (2, 2), (3, 0), (3, 1)],
                Gaussian(0.5),
                margins=False,
            )
        ],
    ),
    Topic(
        13,
        "left out",
        true=N_(
            "With a hard margin, a point that leave-one-out gets wrong is always a support vector "
            "of the SVM on all the points."
        ),
        reason=N_(
            "Leave out any other point, and nothing moves, so that point is still labelled "
            "correctly. This proves (13.1)."
        ),
        false=N_(
            "With a hard margin, a support vector of the SVM on all the points is always a point "
            "that leave-one-out gets wrong."
        ),
        counterexample=N_(
            "On a line, take 0 negative, and 4 and 5 positive. Leave out the support vector at 4. "
            "The boundary moves from 2 to 2.5, and still labels that point correctly."
        ),
        drawn=[
            Plane(N_("Before"), [(4, 0), (5, 0)], [(0, 0)]),
            Plane(N_("After"), [(5, 0)], [(0, 0)], crosses=[(4, 0)]),
        ],
    ),
    Topic(
        13,
        "wide for what",
        true=N_(
            "Of two separable data sets, one an enlarged copy of the other, the one with the "
            "wider hard margin never has fewer leave-one-out errors."
        ),
        reason=N_(
            "They have the same number, since every boundary is enlarged with the points. In "
            "(13.11) the margin counts only in proportion to the size of the data."
        ),
        false=N_(
            "Of two separable data sets, both with the same number of points, the one with the "
            "wider hard margin never has more leave-one-out errors."
        ),
        counterexample=N_(
            "On a line, take 0 and 1 negative. With 3 and 4 positive, the margin is 2 and "
            "leave-one-out makes no error. With 4 and 9 positive the margin is 3, but without 4 "
            "the boundary moves to 5, which is an error."
        ),
        drawn=[
            Plane(N_("The narrower margin"), [(3, 0), (4, 0)], [(0, 0), (1, 0)]),
            Plane(N_("The wider margin"), [(4, 0), (9, 0)], [(0, 0), (1, 0)]),
            Plane(N_("The same, without 3"), [(4, 0)], [(0, 0), (1, 0)], crosses=[(3, 0)]),
            Plane(N_("The same, without 4"), [(9, 0)], [(0, 0), (1, 0)], crosses=[(4, 0)]),
        ],
    ),
    Topic(
        14,
        "downhill",
        true=N_(
            r"A step of Pegasos on a row with $y_i f(\mathbf x_i) > 1$ never makes the vector "
            r"$\mathbf v$ longer."
        ),
        reason=N_(r"For that row $h = 0$, so (14.4) only multiplies $\mathbf v$ by $1 - 1/t$."),
        false=N_(
            r"A step of Pegasos on a row with $y_i f(\mathbf x_i) < 1$ never makes the objective "
            r"$F$ larger."
        ),
        counterexample=N_(
            r"Take a positive row at 1 and a negative one at $-1$, with $\lambda = 0.25$. The "
            r"first step, on the positive row, goes from $\mathbf v = (0, 0)$ to $(4, 4)$. It "
            r"overshoots, and $F$ rises from 1 to 4.5."
        ),
        drawn=[
            Graph(
                "v = (s, s)",
                ("s", "F"),
                (0, 1, 2, 3, 4),
                (0, 1, 2, 3, 4, 5),
                lambda s: s**2 / 4 + (max(0, 1 - 2 * s) + 1) / 2,
                at=4,
            )
        ],
    ),
    Topic(
        14,
        "batch",
        true=N_(
            "If the data grows to ten times as many rows and the batch size stays the same, one "
            "step of Pegasos takes about the same arithmetic."
        ),
        reason=N_(
            r"The step (14.4) reads $\mathbf v$ and the rows of one batch. The number of rows does "
            r"not appear in it."
        ),
        false=N_(
            "If the data grows to ten times as many rows and the batch size stays the same, one "
            "step of Pegasos takes about ten times the arithmetic."
        ),
        counterexample=N_(
            "With batches of 100, a step computes $f$ at 100 rows, whether the data has 1000 rows "
            "or 10000. The batch stands in for the mean in (14.2)."
        ),
        drawn=[
            Graph(
                N_("Dashed: all the rows"),
                (N_("rows, in thousands"), N_("rows read, in thousands")),
                (1, 4, 7, 10),
                (0, 5, 10),
                lambda rows: 0.1,
                at=10,
                dashed=lambda rows: rows,
            )
        ],
    ),
    Topic(
        14,
        "random features",
        true=N_(
            "However few random Fourier features there are, the inner product of two images "
            "equals the Gaussian kernel on average over the random draws."
        ),
        reason=N_(
            "By (14.5) and (14.6), each feature by itself has the right mean. More features only "
            "lessen the scatter around it."
        ),
        false=N_(
            "With as many random Fourier features as input features, the inner product of two "
            "images equals the Gaussian kernel for every random draw."
        ),
        counterexample=N_(
            r"Take one input feature, $\sigma = 1$, and one random feature (14.6) with frequency 1 "
            r"and phase 0. For the points 0 and 3 the inner product is about $-1.98$, where the "
            r"kernel is 0.01."
        ),
        drawn=[
            Graph(
                N_("Dashed: the Gaussian kernel"),
                ("x", "φ(0) φ(x)"),
                (0, 1, 2, 3, 4),
                (-2, -1, 0, 1, 2),
                lambda x: 2 * math.cos(x),
                at=3,
                dashed=lambda x: math.exp(-(x**2) / 2),
            )
        ],
    ),
)
