"""Times linclass against its peers on the same data. See README.md."""

import argparse
import importlib.util
import shutil
import sys
import tempfile
from pathlib import Path

from workloads import WORKLOADS


def parse_arguments() -> argparse.Namespace:
    names = [workload.name for workload in WORKLOADS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="WORKLOAD", help=", ".join(names))
    parser.add_argument("--linclass", type=Path, required=True, help="the program to time")
    parser.add_argument("--cache", type=Path, required=True, help="for data, searches and results")
    steps = parser.add_mutually_exclusive_group()
    steps.add_argument(
        "--search-only", action="store_true", help="find the best peers; time nothing"
    )
    steps.add_argument("--no-search", action="store_true", help="time the best peers found so far")
    arguments = parser.parse_args()
    for name in arguments.names:
        if name not in names:
            parser.error(f"there is no workload '{name}'; choose from {', '.join(names)}")
    arguments.workloads = [WORKLOADS[names.index(name)] for name in arguments.names or names]
    return arguments


def run(arguments: argparse.Namespace, scratch: Path) -> bool:
    """False if a workload could not be run. The others still are."""
    # These need scikit-learn, whose absence main() explains first.
    import report
    from contenders import ContenderError, Contenders
    from datasets import IMAGES, Cache
    from referee import Referee

    folder = arguments.cache.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    contenders = Contenders(arguments.linclass.resolve(), Cache(folder), scratch)
    rows, complete = [], True
    for workload in arguments.workloads:
        try:
            if workload.data.startswith(("pair", "fashion")) and not IMAGES.exists():
                raise ContenderError("apt install dataset-fashion-mnist, or set FASHION_MNIST")
            referee = Referee(workload, contenders)
            if not arguments.no_search:
                referee.search()
            if not arguments.search_only:
                rows.append(referee.measure())
                report.write_csv(rows, folder)
                print(f"{workload.name}: {rows[-1].ratio:.3g}, {rows[-1].verdict}", file=sys.stderr)
        except ContenderError as error:
            print(f"{workload.name}: {error}", file=sys.stderr)
            complete = False
    if rows:
        table = report.markdown(rows)
        (folder / "results.md").write_text(table)
        print(table)
        print(report.draw(rows, folder))
    return complete


def main() -> None:
    arguments = parse_arguments()
    if not importlib.util.find_spec("sklearn"):
        sys.exit(
            f"{sys.executable} has no scikit-learn. Install it, then name that Python:\n"
            "  micromamba create --prefix ~/peers --channel conda-forge scikit-learn\n"
            "  make bench PYTHON=$HOME/peers/bin/python"
        )
    if not shutil.which("time"):
        sys.exit("GNU time is missing: apt install time")
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if run(arguments, Path(scratch)) else 1)


if __name__ == "__main__":
    main()
