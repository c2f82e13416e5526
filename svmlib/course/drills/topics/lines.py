"""Claims of lessons 1 and 2: the widest band, and the dual."""

from ....common.language import N_
from .examples import Graph, Plane
from .topic import Topic

TOPICS = (
    Topic(
        1,
        "scale",
        true=N_(
            r"Multiplying both $\mathbf w$ and $b$ by 2 never moves the line on which $f(\mathbf "
            r"x) = 0$."
        ),
        reason=N_("By (1.1) it doubles $f$ at every point, and $2f$ is 0 exactly where $f$ is."),
        false=N_(
            r"Multiplying both $\mathbf w$ and $b$ by 2 never moves the line on which $f(\mathbf "
            r"x) = 1$."
        ),
        counterexample=N_(
            "Take $f = x_1 - 2$, which is 1 on the line $x_1 = 3$. Doubled, it is 1 on the line "
            "$x_1 = 2.5$. The boundary is the same, but $f$ is more than its boundary."
        ),
        drawn=[
            Plane("f = x₁ − 2", [(3, 1)], [(1, 1)], f=lambda x1, x2: x1 - 2),
            Plane("f = 2x₁ − 4", [(3, 1)], [(1, 1)], f=lambda x1, x2: 2 * x1 - 4),
        ],
    ),
    Topic(
        1,
        "new point",
        true=N_(
            "A new training point on the correct side of the boundary never widens the band of a "
            "hard-margin SVM."
        ),
        reason=N_(
            "A new point is one more constraint in (1.5). It can only rule lines out, so the best "
            "of those that remain is no better."
        ),
        false=N_(
            "A new training point on the correct side of the boundary never narrows the band of a "
            "hard-margin SVM."
        ),
        counterexample=N_(
            "Between $(0, 1)$ and $(4, 1)$ the band is 4 wide. A positive point at $(3, 1)$ is on "
            "the correct side, but inside the band, which shrinks to 3."
        ),
        drawn=[
            Plane(N_("Before"), [(4, 1)], [(0, 1)]),
            Plane(N_("After"), [(4, 1), (3, 1)], [(0, 1)]),
        ],
    ),
    Topic(
        1,
        "closest pair",
        true=N_(
            "The band of a hard-margin SVM is never wider than the distance between the closest "
            "two points of different classes."
        ),
        reason=N_(
            "The constraints of (1.5) put those two points on opposite sides of the band, so the "
            "step from one to the other crosses all of it."
        ),
        false=N_(
            "The band of a hard-margin SVM is never narrower than the distance between the "
            "closest two points of different classes."
        ),
        counterexample=N_(
            r"The positive point $(3, 2)$ is $\sqrt{13}$, or about 3.6, from each of the negative "
            r"points $(0, 0)$ and $(0, 4)$. The band must clear both at once, and is only 3 wide."
        ),
        drawn=[Plane(N_("Three points"), [(3, 2)], [(0, 0), (0, 4)])],
    ),
    Topic(
        1,
        "length of w",
        true=N_(
            r"Of two separating lines, each scaled so that its nearest point has $y f(\mathbf x) = "
            r"1$, the one with the shorter $\mathbf w$ always has the wider band."
        ),
        reason=N_(
            r"By (1.4) the width is $2/\lVert \mathbf w \rVert$. A short $\mathbf w$ is a gentle "
            r"ramp, which takes a long way to climb from $-1$ to $+1$."
        ),
        false=N_(
            r"Of two separating lines, each scaled so that its nearest point has $y f(\mathbf x) = "
            r"1$, the one with the longer $\mathbf w$ always has the wider band."
        ),
        counterexample=N_(
            r"Separate $(0, 0)$ from $(2, 2)$, with $b = -1$. For $\mathbf w = (1, 0)$ the band is "
            r"2 wide. For the shorter $\mathbf w = (0.5, 0.5)$ it is about 2.8 wide."
        ),
        drawn=[
            Plane("w = (1, 0)", [(2, 2)], [(0, 0)], f=lambda x1, x2: x1 - 1),
            Plane("w = (0.5, 0.5)", [(2, 2)], [(0, 0)], f=lambda x1, x2: (x1 + x2) / 2 - 1),
        ],
    ),
    Topic(
        2,
        "touching",
        true=N_(
            r"With a hard margin, a training point with $\alpha_i > 0$ always lies on a margin "
            r"line."
        ),
        reason=N_(
            r"By (2.6), $\alpha_i$ times $y_i f(\mathbf x_i) - 1$ is 0. If the first factor is not "
            r"0, the second is."
        ),
        false=N_(
            r"With a hard margin, a training point that lies on a margin line always has $\alpha_i "
            r"> 0$."
        ),
        counterexample=N_(
            r"The negative point $(0, 0)$ and the positive point $(2, 0)$ hold the band by "
            r"themselves. The positive point $(2, 2)$ touches it without pushing, and has $\alpha "
            r"= 0$."
        ),
        drawn=[Plane(N_("A ring marks α > 0"), [(2, 0), (2, 2)], [(0, 0)])],
    ),
    Topic(
        2,
        "idle point",
        true=N_(
            r"With a hard margin, deleting a training point that has $\alpha_i = 0$ never changes "
            r"$\mathbf w$."
        ),
        reason=N_(
            "The point adds nothing to the sums (2.3) and (2.4), so without it the other "
            "multipliers still meet every KKT condition."
        ),
        false=N_(
            r"With a hard margin, moving a training point that has $\alpha_i = 0$ never changes "
            r"$\mathbf w$."
        ),
        counterexample=N_(
            r"The point $(5, 1)$ has $\alpha = 0$. Move it into the band, to $(2, 1)$, and "
            r"$\mathbf w$ changes from $(0.5, 0)$ to $(1, 0)$."
        ),
        drawn=[
            Plane(N_("Before"), [(4, 1), (5, 1)], [(0, 1)]),
            Plane(N_("After"), [(4, 1), (2, 1)], [(0, 1)]),
        ],
    ),
    Topic(
        2,
        "balance",
        true=N_(
            "At the optimum of the dual, the two classes always have the same sum of multipliers."
        ),
        reason=N_(
            r"That is the constraint (2.4), $\sum_i \alpha_i y_i = 0$, with the negative class "
            r"moved to the other side."
        ),
        false=N_(
            "At the optimum of the dual, the two classes always have the same number of nonzero "
            "multipliers."
        ),
        counterexample=N_(
            r"The positive point $(2, 1)$ has $\alpha = 0.5$. It is balanced by two negative "
            r"points, $(0, 0)$ and $(0, 2)$, with $\alpha = 0.25$ each."
        ),
        drawn=[Plane(N_("A ring marks α > 0"), [(2, 1)], [(0, 0), (0, 2)])],
    ),
    Topic(
        2,
        "weak duality",
        true=N_(
            r"If $\alpha$ meets the constraints of the dual, $D(\alpha)$ is never above the "
            r"minimum of the primal."
        ),
        reason=N_(
            r"$D(\alpha)$ is the least value of the Lagrangian (2.2). At the primal's solution, "
            r"the Lagrangian is the primal's minimum less terms that are not negative."
        ),
        false=N_(
            r"If $\alpha$ meets the constraints of the dual, $D(\alpha)$ is never below the "
            r"minimum of the primal."
        ),
        counterexample=N_(
            "For a negative point $(0, 0)$ and a positive point $(2, 0)$, the primal's minimum is "
            "0.5. With both multipliers equal to $s$, $D = 2s - 2s^2$. At $s = 0.25$ that is only "
            "0.375."
        ),
        drawn=[
            Graph(
                N_("Dashed: the primal's minimum"),
                ("s", "D"),
                (0, 0.25, 0.5, 0.75, 1),
                (0, 0.25, 0.5, 0.75),
                lambda s: 2 * s - 2 * s**2,
                at=0.25,
                dashed=lambda s: 0.5,
            )
        ],
    ),
)
