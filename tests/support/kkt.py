"""A check of the KKT conditions in exact arithmetic that shares no code with the solver."""

from fractions import Fraction

import numpy as np

from svmlib import Gaussian, Linear, Polynomial

exact = np.vectorize(lambda x: Fraction(float(x)), otypes=[object])


def exact_gram(kernel, A, B):
    if isinstance(kernel, Linear):
        return exact(A) @ exact(B).T
    if isinstance(kernel, Polynomial):
        products = Fraction(kernel.gamma) * (exact(A) @ exact(B).T)
        return (Fraction(kernel.c) + products) ** kernel.degree
    if isinstance(kernel, Gaussian):
        return exact(np.exp(-(((A[:, None] - B) / kernel.sigma) ** 2).sum(axis=2) / 2))
    return exact(kernel(A, B))


def assert_optimal(model):
    X, y, alpha = model.X, model.y, model.alpha
    beta, support = exact(alpha * y)[alpha > 0], X[alpha > 0]
    if isinstance(model.kernel, Linear):
        f = exact(X) @ (beta @ exact(support))
    else:
        f = exact_gram(model.kernel, X, support) @ beta
    f = (f + Fraction(model.b)).astype(float)
    bounds = model.C * model.weights
    assert alpha.min() >= 0 and (alpha <= bounds).all()
    assert abs(beta.sum()) <= 1e-12 * alpha.sum()
    assert (y * f)[alpha < bounds].min(initial=1) >= 1 - 1e-6
    assert (y * f)[alpha > 0].max() <= 1 + 1e-6
    assert 0 <= model.kkt_violation <= 1e-6
    assert 0 <= model.duality_gap <= 1e-5
    np.testing.assert_allclose(model.decision_function(X), f, rtol=1e-9, atol=1e-6)


def assert_proof(error, X, y, kernel):
    X, y, weights = np.asarray(X, dtype=float), np.asarray(y), error.weights
    assert weights.shape == y.shape and weights.min() >= 0
    np.testing.assert_allclose([weights[y > 0].sum(), weights[y < 0].sum()], 1, rtol=1e-12)
    used = weights > 0
    K, signed = exact_gram(kernel, X[used], X[used]), exact(weights * y)[used]
    assert abs(signed @ K @ signed) <= 1e-14 * np.abs(K).max()
