"""Claims of lessons 7 to 10: the soft margin, honest scores, SMO and rare classes."""

import math
from fractions import Fraction

from ....common.language import N_
from .examples import Graph, Plane, Step
from .topic import Topic

ROW = [(3, 0), (5, 0)], [(0, 0), (2, 0)]  # lesson 7's example by hand


def _best_of(models: float) -> float:
    """The expected best score, in per cent, of models that toss a coin for each of ten rows."""
    at_most = [sum(math.comb(10, j) for j in range(k + 1)) / 2**10 for k in range(10)]
    return 10 * sum(1 - chance**models for chance in at_most)


TOPICS = (
    Topic(
        7,
        "larger C",
        true=N_(
            "On the same data, raising the penalty $C$ for slack never increases the width of the "
            "band."
        ),
        reason=N_(
            r"In (7.1) a larger $C$ makes slack dearer, so the new optimum has no more slack than "
            r"the old. If its $\mathbf w$ were shorter too, it would have beaten the old optimum "
            r"at the old $C$."
        ),
        false=N_(
            "On the same data, raising the penalty $C$ for slack never lowers the number of "
            "support vectors."
        ),
        counterexample=N_(
            "On a line, take 0 and 2 negative, and 3 and 5 positive. With $C = 0.1$ the band is "
            "wide, and all four are support vectors. With $C = 10$ only the inner two are."
        ),
        drawn=[Plane(f"C = {C}", *ROW, C=C) for C in (0.1, 10)],
    ),
    Topic(
        7,
        "ceiling",
        true=N_(
            r"With a soft margin, a training point that is misclassified always has $\alpha_i = "
            r"C$."
        ),
        reason=N_(r"It has slack, and by (7.6) the product $(C - \alpha_i) \xi_i$ is 0."),
        false=N_(
            r"With a soft margin, a training point that has $\alpha_i = C$ is always "
            r"misclassified."
        ),
        counterexample=N_(
            r"On a line, take 0 and 2 negative, and 3 and 5 positive, with $C = 0.1$. The inner "
            r"two have $\alpha = C$ and $y f = 0.2$. They are inside the band, but on the correct "
            r"side."
        ),
        drawn=[Plane("C = 0.1", *ROW, C=0.1)],
    ),
    Topic(
        7,
        "mistakes",
        true=N_(
            "On the same data, raising the penalty $C$ never increases the total slack of the "
            "training points."
        ),
        reason=N_(
            "Each optimum of (7.1) is at least as good as the other at its own $C$. Add those two "
            "inequalities: the larger $C$ has no more slack."
        ),
        false=N_(
            "On the same data, raising the penalty $C$ never increases the number of "
            "misclassified training points."
        ),
        counterexample=N_(
            "The SVM adds up slack, and does not count mistakes. Take $(1, 1)$ and $(1, 3)$ "
            "positive, and $(1, 0)$, $(1, 2)$ and $(3, 1)$ negative. With $C = 0.25$ one point is "
            "wrong, and with $C = 10$ two are."
        ),
        drawn=[
            Plane(f"C = {C}", [(1, 1), (1, 3)], [(1, 0), (1, 2), (3, 1)], C=C, reach=[(-1, 0)])
            for C in (0.25, 10)
        ],
    ),
    Topic(
        7,
        "where",
        true=N_(
            r"With a soft margin, a support vector with $\alpha_i < C$ always lies inside the band "
            r"or on its edge."
        ),
        reason=N_(
            r"It is on the edge. By (7.6), $\alpha_i < C$ leaves it no slack, and $\alpha_i > 0$ "
            r"then gives $y_i f(\mathbf x_i) = 1$."
        ),
        false=N_(
            r"With a soft margin, a support vector with $\alpha_i = C$ always lies inside the band "
            r"or on its edge."
        ),
        counterexample=N_(
            r"Take three negative points with $x_1 = 1$, two positive ones with $x_1 = 3$, and a "
            r"stray positive one at $(-1, 1)$. With $C = 1$ the stray has $\alpha = C$ and $f = "
            r"-3$, far outside the band on the wrong side."
        ),
        drawn=[Plane("C = 1", [(3, 0), (3, 2), (-1, 1)], [(1, 0), (1, 1), (1, 2)], C=1)],
    ),
    Topic(
        8,
        "test set",
        true=N_(
            "Twenty models are fitted without the test set. If the one with the best "
            "cross-validation score on the training rows is chosen, its test score is on average "
            "its true accuracy."
        ),
        reason=N_(
            "The test rows had no part in the fit or in the choice, so to the chosen model they "
            "are like any new rows."
        ),
        false=N_(
            "Twenty models are fitted without the test set. If the one with the best score on the "
            "test set is chosen, its test score is on average its true accuracy."
        ),
        counterexample=N_(
            "Let each model toss a coin, so that its true accuracy is 50%. On ten test rows, the "
            "best of twenty scores 79% on average. That score includes the luck of the choice."
        ),
        drawn=[
            Graph(
                N_("Dashed: the true accuracy"),
                (N_("models tried"), N_("best test score (%)")),
                (1, 5, 10, 15, 20, 25),
                (40, 50, 60, 70, 80, 90),
                _best_of,
                at=20,
                dashed=lambda models: 50,
            )
        ],
    ),
    Topic(
        8,
        "units",
        true=N_(
            "Adding 3 to one feature, in the training data and in new data alike, never changes a "
            "label that a linear SVM gives."
        ),
        reason=N_(
            r"That slides all the points together. In (7.1) the bias makes up for it at no cost, "
            r"so $\mathbf w$ and every value of $f$ stay as they were."
        ),
        false=N_(
            "Tripling one feature, in the training data and in new data alike, never changes a "
            "label that a linear SVM gives."
        ),
        counterexample=N_(
            "Train on a negative $(0, 0)$ and a positive $(2, 2)$. The new point $(3, 0)$ gets $f "
            "= 0.5$. Triple $x_2$, and it gets $f = -0.7$. That is why features are standardised, "
            "by (8.1)."
        ),
        drawn=[
            Plane(N_("Before"), [(2, 2)], [(0, 0)], crosses=[(3, 0)], reach=[(-1, 0), (5, 0)]),
            Plane(N_("After"), [(2, 6)], [(0, 0)], crosses=[(3, 0)]),
        ],
    ),
    Topic(
        8,
        "gamma",
        true=N_(
            r"Raising $\gamma$ in the Gaussian kernel always makes two different points look less "
            r"alike to the SVM."
        ),
        reason=N_(
            r"By (6.8) a larger $\gamma$ is a smaller $\sigma$, so the kernel falls off over a "
            r"shorter distance."
        ),
        false=N_(
            r"Raising $\gamma$ in the Gaussian kernel always makes two different points look more "
            r"alike to the SVM."
        ),
        counterexample=N_(
            r"For two points 1 apart, the kernel is 0.61 at $\gamma = 0.5$, and only 0.14 at "
            r"$\gamma = 2$. By (6.8), $\gamma$ and $\sigma$ run opposite ways."
        ),
        drawn=[
            Graph(
                N_("Solid: γ = 2. Dashed: γ = 0.5"),
                (N_("distance"), "k"),
                (0, 1, 2, 3),
                (0, 0.5, 1),
                lambda d: math.exp(-2 * d**2),
                at=1,
                dashed=lambda d: math.exp(-(d**2) / 2),
            )
        ],
    ),
    Topic(
        9,
        "two rows",
        true=N_(
            "To bring all the $g_i$ up to date after a step, SMO can always make do with two rows "
            "of the Gram matrix."
        ),
        reason=N_(
            "Only two multipliers have changed, so only two terms of each sum in (9.4) have. "
            "Those terms come from the two points' rows."
        ),
        false=N_(
            "To bring all the $g_i$ up to date after a step, SMO always needs the row of the Gram "
            "matrix of every support vector."
        ),
        counterexample=N_(
            "Let there be 100 support vectors, and let a step of size $t$ move points 1 and 2. By "
            "(9.2) and (9.4), each $g_l$ falls by $t (K_{1l} - K_{2l})$. The other 98 rows are "
            "not read."
        ),
    ),
    Topic(
        9,
        "pairs",
        true=N_(
            r"Raising the multipliers of two points of different classes by the same amount always "
            r"keeps $\sum_i \alpha_i y_i = 0$."
        ),
        reason=N_(
            "One term of the sum rises and the other falls by as much. This is the step (9.2) "
            "with $y_i = +1$ and $y_j = -1$."
        ),
        false=N_(
            r"Raising the multipliers of two points of the same class by the same amount always "
            r"keeps $\sum_i \alpha_i y_i = 0$."
        ),
        counterexample=N_(
            r"Start from $\alpha = 0$, and raise the multipliers of two positive points by $t = "
            r"1$. The sum becomes 2. Within a class, (9.2) lowers one multiplier as it raises the "
            r"other."
        ),
        drawn=[
            Graph(
                N_("Dashed: where the sum must stay"),
                ("t", "Σ αᵢyᵢ"),
                (0, 0.5, 1, 1.5),
                (-1, 0, 1, 2, 3),
                lambda t: 2 * t,
                at=1,
                dashed=lambda t: 0,
            )
        ],
    ),
    Topic(
        9,
        "step",
        true=N_(
            "A step of SMO never goes past the top of the parabola that $D$ follows along the step."
        ),
        reason=N_(
            "By (9.5) the step is the least of three lengths, and the first of them reaches the "
            "top."
        ),
        false=N_(
            "A step of SMO never stops short of the top of the parabola that $D$ follows along "
            "the step."
        ),
        counterexample=N_(
            r"On a line, take 0 negative and 2 positive, and start from $\alpha = 0$. The gain $2t "
            r"- 2t^2$ has its top at $t = \tfrac{1}{2}$. With $C = \tfrac{1}{4}$, the box stops "
            r"the step halfway there."
        ),
        drawn=[Step("C = 1/4", Fraction(2), Fraction(4), Fraction(1, 4))],
    ),
    Topic(
        10,
        "accuracy",
        true=N_(
            "If one row in twenty is positive, a classifier that is right on over 96% of the rows "
            "always finds some of the positive ones."
        ),
        reason=N_(
            "With none found, the positive rows are all wrong, and the accuracy is at most 95%. "
            "The recall (10.1) may still be low."
        ),
        false=N_(
            "If one row in twenty is positive, a classifier that is right on over 92% of the rows "
            "always finds some of the positive ones."
        ),
        counterexample=N_(
            "Call every row negative. That is right on 19 rows of 20, which is 95%, and its "
            "recall (10.1) is 0."
        ),
        drawn=[
            Plane(
                N_("All are on the negative side"),
                [(4, 1)],
                [(i, j) for i in range(5) for j in range(4) if (i, j) != (4, 1)],
                f=lambda x1, x2: x1 - 5,
                margins=False,
                reach=[(5, 0)],
            )
        ],
    ),
    Topic(
        10,
        "probability",
        true=N_(
            r"Of two points, the one with the larger $f(\mathbf x)$ is never labelled negative "
            r"while the other is labelled positive, whatever the threshold."
        ),
        reason=N_(
            "By (10.4) a point is positive when $f$ is above the threshold. So $f$ puts the "
            "points in order, although it is not a probability."
        ),
        false=N_(
            r"Wherever the value $f(\mathbf x)$ of an SVM lies between 0 and 1, it is the "
            r"probability that $\mathbf x$ is positive, whatever the penalty $C$."
        ),
        counterexample=N_(
            "On a line, take 0 and 2 negative, and 3 and 5 positive. At 2.75, $C = 0.1$ gives $f "
            "= 0.1$ and $C = 10$ gives $f = 0.5$. The data and the point are the same, so these "
            "cannot both be its probability."
        ),
        drawn=[Plane(f"C = {C}", *ROW, C=C, crosses=[(2.75, 1)]) for C in (0.1, 10)],
    ),
    Topic(
        10,
        "threshold",
        true=N_(
            "On the same rows, raising the threshold that $f$ must pass for an alarm never raises "
            "the recall."
        ),
        reason=N_(
            "A higher threshold only takes alarms away. In (10.1) TP cannot grow, and TP + FN is "
            "the number of positive rows, which is fixed."
        ),
        false=N_(
            "On the same rows, raising the threshold that $f$ must pass for an alarm never lowers "
            "the precision."
        ),
        counterexample=N_(
            "Let positive rows have $f = 1$, 2 and 4, and a negative row $f = 3$. With the "
            "threshold 0.5, three alarms of four are true. With 2.5, only one of two is."
        ),
        drawn=[
            Plane(title, [(1, 0), (2, 0), (4, 0)], [(3, 0)], f=f, margins=False)
            for title, f in [
                (N_("An alarm where x₁ > 0.5"), lambda x1, x2: x1 - 0.5),
                (N_("An alarm where x₁ > 2.5"), lambda x1, x2: x1 - 2.5),
            ]
        ],
    ),
)
