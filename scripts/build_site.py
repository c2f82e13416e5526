"""Build the static site and its slides from the notebooks."""

import argparse
import sys
from pathlib import Path

from for_students import Refusal, site_address
from refresh import ROOT
from website import SourceError
from website.build import build

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "site", help="the folder to replace")
    parser.add_argument("--no-solutions", action="store_true", help="leave the solutions out")
    parser.add_argument("--still", action="store_true", help="quick: live figures stay pictures")
    parser.add_argument(
        "--address",
        type=site_address,
        help="where it will be published, such as https://example.org/svm/, so that a downloaded "
        "notebook can install svmlib from there",
    )
    options = parser.parse_args()
    try:
        build(
            ROOT,
            options.out.resolve(),
            not options.no_solutions,
            not options.still,
            options.address,
        )
    except (SourceError, Refusal) as error:
        sys.exit(str(error))
    print(f"Open {options.out / 'index.html'}")
