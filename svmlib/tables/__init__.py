"""From a table of your own to a score that you can defend, as lesson 8 teaches it."""

from ..common.language import _

try:
    import pandas  # noqa: F401
    import sklearn  # noqa: F401
except ImportError as error:
    raise ImportError(
        _("svmlib.tables needs pandas and scikit-learn: pip install pandas scikit-learn openpyxl")
    ) from error

from .assessing import assess
from .libsvm import read_libsvm
from .reading import read

__all__ = ["assess", "read", "read_libsvm"]
