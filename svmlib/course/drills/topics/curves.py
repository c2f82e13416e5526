"""Claims of lessons 3 to 6: feature maps and kernels."""

from ....common.language import N_
from ....kernels import Gaussian, Polynomial
from .examples import Plane
from .topic import Topic

XOR = [(1, -1), (-1, 1)], [(1, 1), (-1, -1)]
SQUARE = [(2, 0), (2, 2)], [(0, 0), (0, 2)]
QUADRATIC = Polynomial(2)


def _cross(radius: int) -> list[tuple[int, int]]:
    return [(radius, 0), (0, radius), (-radius, 0), (0, -radius)]


TOPICS = (
    Topic(
        3,
        "unique",
        true=N_(
            r"On separable data, the hard-margin SVM always has exactly one optimal $\mathbf w$."
        ),
        reason=N_(
            "If two different vectors were optimal in (1.5), their average would meet the "
            "constraints too, and would be shorter than either."
        ),
        false=N_(
            r"On separable data, the hard-margin SVM always has exactly one optimal $\alpha$."
        ),
        counterexample=N_(
            r"Take the corners of a square of side 2, with the right-hand two positive. Give "
            r"$\alpha = 0.5$ to the lower two and 0 to the others, or the other way round. Both "
            r"give $\mathbf w = (1, 0)$, and both are optimal."
        ),
        drawn=[
            Plane(
                N_("A ring marks α > 0"),
                *SQUARE,
                f=lambda x1, x2: x1 - 1,
                ringed=[(0, height), (2, height)],
            )
            for height in (0, 2)
        ],
    ),
    Topic(
        3,
        "hulls",
        true=N_(
            "If no point of the plane lies in the convex hulls of both classes, some line always "
            "separates them."
        ),
        reason=N_(
            "There is then a shortest segment between the two hulls, and the line that halves it "
            "at a right angle separates them. Appendix A.1 has the proof."
        ),
        false=N_(
            "If no training point lies in the convex hull of the other class, some line always "
            "separates the classes."
        ),
        counterexample=N_(
            "In XOR each hull is a diagonal of the square, and no corner lies on the other "
            "diagonal. But the diagonals cross at the origin, where $f$ would have to be both "
            "positive and negative."
        ),
        drawn=[Plane(N_("Dotted: the two hulls"), *XOR, segments=XOR, crosses=[(0, 0)])],
    ),
    Topic(
        3,
        "flat where",
        true=N_(
            r"A linear SVM that is trained on the images $\varphi(\mathbf x)$ always has a flat "
            r"boundary in the feature space."
        ),
        reason=N_(
            r"The dual (3.3) is the usual one, so $f = \mathbf w^\top \mathbf z + b$ is linear in "
            r"the image $\mathbf z$, and it is 0 on a hyperplane."
        ),
        false=N_(
            r"A linear SVM that is trained on the images $\varphi(\mathbf x)$ always has a flat "
            r"boundary in the input space."
        ),
        counterexample=N_(
            "With the map (3.2), take four negative points at distance 1 from the origin, and "
            "four positive ones at distance 3. The plane $z_1 + z_2 = 5$ parts their images, and "
            "in the input plane that is a circle."
        ),
        drawn=[Plane("x₁² + x₂² = 5", _cross(3), _cross(1), QUADRATIC)],
    ),
    Topic(
        3,
        "best line",
        true=N_(
            "Every straight line puts at least one of the four XOR points on the wrong side, or "
            "on the line itself."
        ),
        reason=N_(
            r"Otherwise it could be scaled to meet the four inequalities (3.1). But they add up to "
            r"$0 \ge 4$."
        ),
        false=N_(
            "Every straight line puts at least two of the four XOR points on the wrong side, or "
            "on the line itself."
        ),
        counterexample=N_(
            "A line can cut off one corner. With $f = 1 - x_1 - x_2$, only $(-1, -1)$ is on the "
            "wrong side."
        ),
        drawn=[Plane("f = 1 − x₁ − x₂", *XOR, f=lambda x1, x2: 1 - x1 - x2, margins=False)],
    ),
    Topic(
        4,
        "more dimensions",
        true=N_(
            r"If a circle around the origin separates two classes, a plane always separates their "
            r"images under $\varphi(\mathbf x) = (x_1^2, x_2^2, \sqrt{2} x_1 x_2)$."
        ),
        reason=N_(
            r"The circle $x_1^2 + x_2^2 = r^2$ is the plane $z_1 + z_2 = r^2$, which is (4.5) with "
            r"$\mathbf w = (1, 1, 0)$."
        ),
        false=N_(
            r"If a line through the origin separates two classes, a plane always separates their "
            r"images under $\varphi(\mathbf x) = (x_1^2, x_2^2, \sqrt{2} x_1 x_2)$."
        ),
        counterexample=N_(
            r"The line $x_1 + x_2 = 0$ separates $(1, 1)$ from $(-1, -1)$. But both have the image "
            r"$(1, 1, \sqrt{2})$, so the third dimension has made things worse."
        ),
        drawn=[
            Plane(
                N_("Two points with one image"),
                [(1, 1)],
                [(-1, -1)],
                f=lambda x1, x2: x1 + x2,
                margins=False,
            )
        ],
    ),
    Topic(
        4,
        "symmetry",
        true=N_(
            r"With $\varphi(\mathbf x) = (x_1^2, x_2^2, \sqrt{2} x_1 x_2)$, the boundary in the "
            r"input plane is always symmetric about the origin."
        ),
        reason=N_(
            r"By (4.7), $\mathbf x$ and $-\mathbf x$ have the same image, and so the same value of "
            r"$f$."
        ),
        false=N_(
            r"With $\varphi(\mathbf x) = (x_1^2, x_2^2, \sqrt{2} x_1 x_2)$, the boundary in the "
            r"input plane is always symmetric about the $x_1$ axis."
        ),
        counterexample=N_(
            r"The plane $z_3 = \sqrt{2}$ gives the hyperbola $x_1 x_2 = 1$. It passes through $(1, "
            r"1)$, and not through the mirror image $(1, -1)$."
        ),
        drawn=[
            Plane(
                "x₁x₂ = 1",
                f=lambda x1, x2: x1 * x2 - 1,
                margins=False,
                crosses=[(1, 1), (1, -1)],
                reach=[(-2, -2), (2, 2)],
            )
        ],
    ),
    Topic(
        4,
        "cone",
        true=N_(
            r"Under $\varphi(\mathbf x) = (x_1^2, x_2^2, \sqrt{2} x_1 x_2)$, every $\mathbf z$ "
            r"with $z_1 \ge 0$, $z_2 \ge 0$ and $z_3^2 = 2 z_1 z_2$ is the image of some point."
        ),
        reason=N_(
            "This is the cone (4.3). Take the square roots of $z_1$ and $z_2$ for $x_1$ and "
            "$x_2$, and give $x_2$ the sign of $z_3$."
        ),
        false=N_(
            r"Under $\varphi(\mathbf x) = (x_1^2, x_2^2, \sqrt{2} x_1 x_2)$, every $\mathbf z$ "
            r"with $z_1 \ge 0$, $z_2 \ge 0$ and $z_3^2 \le 2 z_1 z_2$ is the image of some point."
        ),
        counterexample=N_(
            r"Try $\mathbf z = (1, 1, 0)$. Only the four points (±1, ±1) have $z_1 = z_2 = 1$, and "
            r"none of them lies on an axis, where $z_3 = 0$. The images cover the surface of the "
            r"cone, and not its inside."
        ),
        drawn=[
            Plane(
                N_("Crosses: z₁ = z₂ = 1. Solid: z₃ = 0"),
                f=lambda x1, x2: x1 * x2,
                margins=False,
                crosses=[*XOR[0], *XOR[1]],
            )
        ],
    ),
    Topic(
        4,
        "closed curve",
        true=N_(
            r"Under $\varphi(\mathbf x) = (x_1^2, x_2^2, \sqrt{2} x_1 x_2)$, the plane $\mathbf "
            r"w^\top \mathbf z = 1$ always gives an ellipse or a circle if $w_1 > 0$, $w_2 > 0$ "
            r"and $w_3 = 0$."
        ),
        reason=N_(
            "The curve is $w_1 x_1^2 + w_2 x_2^2 = 1$, and in (4.6) we have $2 w_1 w_2 - w_3^2 > "
            "0$."
        ),
        false=N_(
            r"Under $\varphi(\mathbf x) = (x_1^2, x_2^2, \sqrt{2} x_1 x_2)$, the plane $\mathbf "
            r"w^\top \mathbf z = 1$ always gives an ellipse or a circle if $w_1 > 0$, $w_2 > 0$ "
            r"and $w_3 > 0$."
        ),
        counterexample=N_(
            r"Take $\mathbf w = (1, 1, 3)$. Then $2 w_1 w_2 - w_3^2 = -7$, so by (4.6) the curve "
            r"is a hyperbola."
        ),
        drawn=[
            Plane(
                "w = (1, 1, 3)",
                f=lambda x1, x2: x1**2 + x2**2 + 3 * 2**0.5 * x1 * x2 - 1,
                margins=False,
                reach=[(-2, -2), (2, 2)],
            )
        ],
    ),
    Topic(
        5,
        "which distance",
        true=N_(
            "Of the separating boundaries that a feature map allows, the hard-margin SVM always "
            "picks the one farthest from the data, as measured in the feature space."
        ),
        reason=N_(
            "The SVM sees only the images, and maximises their distance from its plane. For XOR "
            "that is (5.5)."
        ),
        false=N_(
            "Of the separating boundaries that a feature map allows, the hard-margin SVM always "
            "picks the one farthest from the data, as measured in the input space."
        ),
        counterexample=N_(
            "With the map (4.1), take negative points at distance 1 from the origin and positive "
            "ones at distance 7. The SVM goes midway between the squares 1 and 49, to the circle "
            "of radius 5, which is 2 from the data. The circle of radius 4 is 3 from the data."
        ),
        drawn=[
            Plane(N_("The SVM's circle"), _cross(7), _cross(1), QUADRATIC, margins=False),
            Plane(
                N_("A circle that is farther from the data"),
                _cross(7),
                _cross(1),
                f=lambda x1, x2: x1**2 + x2**2 - 16,
                margins=False,
            ),
        ],
    ),
    Topic(
        5,
        "family",
        true=N_(
            "Every hyperbola $x_1 x_2 = p$ with $0 < p < 1$ separates the two classes of XOR, "
            "whose points are (±1, ±1)."
        ),
        reason=N_(
            r"The product $x_1 x_2$ is 1 in one class and $-1$ in the other, and $p$ lies between "
            r"them. This is (5.4), divided by $\sqrt{2}$."
        ),
        false=N_(
            "Every hyperbola $x_1 x_2 = p$ with $1 < p < 2$ separates the two classes of XOR, "
            "whose points are (±1, ±1)."
        ),
        counterexample=N_(
            "Take $p = 1.5$. No point has $x_1 x_2$ above 1, so all four lie on one side, between "
            "the branches."
        ),
        drawn=[
            Plane(
                "x₁x₂ = 1.5",
                *XOR,
                f=lambda x1, x2: 1.5 - x1 * x2,
                margins=False,
                reach=[(-2, -2), (2, 2)],
            )
        ],
    ),
    Topic(
        5,
        "even band",
        true=N_(
            "With a feature map, any two points with $f = 1$ are equally far from the boundary, "
            "as measured in the feature space."
        ),
        reason=N_(
            r"In the feature space $f$ is linear, so by (1.2) both images are $1/\lVert \mathbf w "
            r"\rVert$ from the plane."
        ),
        false=N_(
            "With a feature map, any two points with $f = 1$ are equally far from the boundary, "
            "as measured in the input space."
        ),
        counterexample=N_(
            "For XOR, $f = -x_1 x_2$, and the boundary is the two axes. Both $(1, -1)$ and $(2, "
            "-0.5)$ have $f = 1$. The first is 1 from the boundary, and the second 0.5."
        ),
        drawn=[Plane("f = −x₁x₂", *XOR, QUADRATIC, crosses=[(2, -0.5)], reach=[(-2, -2), (2, 2)])],
    ),
    Topic(
        6,
        "similarity",
        true=N_(
            r"A symmetric function $k(\mathbf x, \mathbf z)$ is always a kernel if none of its "
            r"Gram matrices has a negative eigenvalue."
        ),
        reason=N_(
            "Such matrices are positive semidefinite. By (6.6) a kernel's must be, and appendix "
            "A.5 builds a feature map for any function whose matrices are."
        ),
        false=N_(
            r"A symmetric function $k(\mathbf x, \mathbf z)$ is always a kernel if none of its "
            r"Gram matrices has a negative entry."
        ),
        counterexample=N_(
            "Let $k$ be 1 for points at most 1 apart, and 0 otherwise. Take three points in a "
            "row, 1 apart, with $v = (1, -1, 1)$. The sum in (6.6) is then $3 - 4 = -1$, which no "
            "squared length can be."
        ),
        drawn=[
            Plane(
                N_("Dotted: k = 1. Between the ends, k = 0"),
                segments=[[(0, 0), (2, 0)]],
                crosses=[(0, 0), (1, 0), (2, 0)],
            )
        ],
    ),
    Topic(
        6,
        "exact",
        true=N_(
            r"Train one hard-margin SVM with the kernel $(\mathbf x^\top \mathbf z)^2$, and a "
            r"linear one on the images $\varphi(\mathbf x) = (x_1^2, x_2^2, \sqrt{2} x_1 x_2)$. "
            r"Their values of $f$ agree on the data, and also agree far away from it."
        ),
        reason=N_(
            "By (6.1) the kernel equals the inner product of the images. So the two have the same "
            "dual (6.3), and the same $f$ in (6.4)."
        ),
        false=N_(
            r"Train one hard-margin SVM with the kernel $(\mathbf x^\top \mathbf z)^2$, and a "
            r"linear one on the images $\varphi(\mathbf x) = (x_1^2, x_2^2, \sqrt{2} x_1 x_2)$. "
            r"Their values of $f$ agree on the data, but they differ far away from it."
        ),
        counterexample=N_(
            "On XOR both give $f = -x_1 x_2$ in the whole plane. A kernel does not approximate "
            "the inner product of the images: by (6.1) it equals it."
        ),
        drawn=[
            Plane(N_("With the kernel"), *XOR, QUADRATIC, reach=[(-3, -3), (3, 3)]),
            Plane(
                N_("With the images"), *XOR, f=lambda x1, x2: -x1 * x2, ringed=[*XOR[0], *XOR[1]]
            ),
        ],
    ),
    Topic(
        6,
        "any labels",
        true=N_(
            "With a Gaussian kernel, a hard-margin SVM separates any four different points of the "
            "plane, however they are put in two classes."
        ),
        reason=N_(
            "Its feature map (6.7) is infinite, and the images of different points are linearly "
            "independent. So $f$ can be given any values at those points."
        ),
        false=N_(
            r"With the kernel $(1 + \mathbf x^\top \mathbf z)^2$, a hard-margin SVM separates any "
            r"four different points of the plane, however they are put in two classes."
        ),
        counterexample=N_(
            "Put four points on a line, with alternating labels. Along the line $f$ would have to "
            "change sign three times. But by (6.5) it is a quadratic, which changes sign at most "
            "twice."
        ),
        drawn=[
            Plane(
                N_("Four points on a line"),
                [(0, 0), (2, 0)],
                [(1, 0), (3, 0)],
                segments=[[(-1, 0), (4, 0)]],
            )
        ],
    ),
    Topic(
        6,
        "far away",
        true=N_(
            r"With a Gaussian kernel, $f(\mathbf x)$ always tends to $b$ as $\mathbf x$ moves far "
            r"away from all the training points."
        ),
        reason=N_("Every kernel value in (6.4) falls to 0 with distance, which leaves only $b$."),
        false=N_(
            r"With a Gaussian kernel, $f(\mathbf x)$ always tends to 0 as $\mathbf x$ moves far "
            r"away from all the training points."
        ),
        counterexample=N_(
            r"Put a positive point midway between negative ones at $(-2, 0)$ and $(2, 0)$, with "
            r"$\sigma = 1$. Far away $f$ tends to $b$, which is about $-0.41$. So everything "
            r"outside one island is labelled negative."
        ),
        drawn=[Plane("σ = 1", [(0, 0)], [(-2, 0), (2, 0)], Gaussian(1), reach=[(-3, -2), (3, 2)])],
    ),
)
