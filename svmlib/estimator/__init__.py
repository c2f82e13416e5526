"""svmlib behind the interfaces of scikit-learn's SVC and SVR."""

from ..common.language import _

try:
    from sklearn.utils.validation import validate_data  # noqa: F401  (new in 1.6)
except ImportError as error:
    raise ImportError(
        _('svmlib.estimator needs scikit-learn: pip install "scikit-learn>=1.6"')
    ) from error

from .classifier import SVMClassifier
from .regressor import SVMRegressor

__all__ = ["SVMClassifier", "SVMRegressor"]
