"""Times linclass against its peers on the same data. See README.md."""

import argparse
import importlib.util
import shutil
import sys
import tempfile
from pathlib import Path

from scan import GROWTH, scan
from workloads import WORKLOADS


def parse_arguments() -> argparse.Namespace:
    names = ", ".join(workload.name for workload in WORKLOADS)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        metavar="WORKLOAD",
        help=f"{names}; or a beginning, such as levels, scan or growth",
    )
    parser.add_argument("--linclass", type=Path, required=True, help="the program to time")
    parser.add_argument("--cache", type=Path, required=True, help="for data, searches and results")
    steps = parser.add_mutually_exclusive_group()
    steps.add_argument(
        "--search-only", action="store_true", help="find the best peers; time nothing"
    )
    steps.add_argument("--no-search", action="store_true", help="time the best peers found so far")
    steps.add_argument("--ours-only", action="store_true", help="time linclass and no peer")
    parser.add_argument("--repeats", type=int, default=5, help="the most runs of each contender")
    parser.add_argument("--seed", type=int, default=1, help="of the scan's shapes")
    arguments = parser.parse_args()
    known = [*WORKLOADS, *scan(arguments.seed), *GROWTH]
    arguments.workloads = [] if arguments.names else WORKLOADS
    for name in arguments.names:
        named = [workload for workload in known if workload.name == name]
        family = [workload for workload in known if workload.name.startswith(f"{name}-")]
        if not named and not family:
            parser.error(f"there is no workload '{name}'; choose from {names}, scan, growth")
        arguments.workloads += named or family
    return arguments


def run(arguments: argparse.Namespace, scratch: Path) -> bool:
    """False if a workload could not be run. The others still are."""
    # These need scikit-learn, whose absence main() explains first.
    import report
    from contenders import ContenderError, Contenders
    from datasets import IMAGES, Cache
    from qp_referee import QpReferee
    from referee import Referee

    folder = arguments.cache.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    contenders = Contenders(arguments.linclass.resolve(), Cache(folder), scratch)
    rows, complete = [], True
    for workload in arguments.workloads:
        try:
            if workload.data.startswith(("pair", "fashion")) and not IMAGES.exists():
                raise ContenderError("apt install dataset-fashion-mnist, or set FASHION_MNIST")
            kind = QpReferee if workload.problem.model == "qp" else Referee
            referee = kind(workload, contenders, arguments.repeats)
            if not arguments.no_search and not arguments.ours_only:
                referee.search()
            if not arguments.search_only:
                rows.append(referee.measure(with_peers=not arguments.ours_only))
                report.write_csv(rows, folder)
                progress = "{workload}: {seconds} s, {verdict} {ratio}"
                print(progress.format_map(rows[-1].cells()), file=sys.stderr)
        except ContenderError as error:
            print(f"{workload.name}: {error}", file=sys.stderr)
            complete = False
    if rows:
        table = report.markdown(rows)
        (folder / "results.md").write_text(table)
        print(table)
        if not arguments.ours_only:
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
