"""From a table of your own to a score that you can defend, as lesson 8 teaches it."""

from ..common.language import _

try:
    from .assessing import assess
    from .libsvm import read_libsvm
    from .reading import read
except ModuleNotFoundError as error:
    raise ImportError(
        _("svmlib.tables needs: pip install pandas scikit-learn python-calamine charset-normalizer")
    ) from error

__all__ = ["assess", "read", "read_libsvm"]
