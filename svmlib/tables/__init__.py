"""From a table of your own to a score that you can defend, as lesson 8 teaches it."""

from ..common.language import _

try:
    import charset_normalizer  # noqa: F401
    import pandas  # noqa: F401
    import python_calamine  # noqa: F401
    import sklearn  # noqa: F401
except ImportError as error:
    raise ImportError(
        _("svmlib.tables needs: pip install pandas scikit-learn python-calamine charset-normalizer")
    ) from error

from .assessing import assess
from .libsvm import read_libsvm
from .reading import read

__all__ = ["assess", "read", "read_libsvm"]
