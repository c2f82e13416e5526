"""The point sets in the playground's menu."""

import numpy as np

from .... import datasets
from ....common.language import N_


def _with_outlier(X: np.ndarray, y: np.ndarray) -> datasets.Data:
    """One more positive point, so near the negative cloud that it decides the hard margin."""
    return np.vstack([X, [-0.8, 0.4]]), np.append(y, 1)


_CLOUDS = datasets.blobs(20, noise=0.6, seed=247)

# Rounded, so that they are short in a link and in the boxes for coordinates.
PRESETS: dict[str, datasets.Data] = {
    name: (X.round(2), y)
    for name, (X, y) in {
        N_("Two clouds"): _CLOUDS,
        N_("An outlier"): _with_outlier(*_CLOUDS),
        N_("Overlap"): datasets.blobs(40, noise=1),
        N_("XOR"): datasets.xor(),
        N_("Rings"): datasets.rings(40),
        N_("Moons"): datasets.moons(40, noise=0.1),
    }.items()
}
