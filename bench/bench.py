"""Measures sidle, alone and beside its peers, and prints the tables."""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from chart import chart_of
from contests import CONTESTS, TUTORIAL, Contest, but_side_view, hold_contests
from programs import compile_all, processor
from sitting import HELD, STEERED, Sitting, show_progress
from studies import MANUAL_STUDIES, STUDIES, TERRAIN_CELLS_BY_CHARACTERS, terrain_with
from tables import Table

TABLES_FILE, CHART_FILE = "tables.md", "ratios.svg"


def parse_arguments() -> argparse.Namespace:
    generated = [run for contest in CONTESTS for run in contest.generated_runs]
    real = [run for contest in CONTESTS for run in contest.real_runs]
    names = [*generated, *real, *STUDIES]
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--levels", type=Path, metavar="DIR", help="add the runs in DIR's dungeon.obj and nav_test.obj")
    parser.add_argument("--only", nargs="+", action="extend", choices=names, metavar="NAME",
                        help=f"measure just these, of: {', '.join(names)}; by default, what docs/performance.md shows")
    parser.add_argument("--repeats", type=int, default=3, metavar="N", help="take the best of N; by default 3")
    parser.add_argument("--ticks", type=int, default=600, metavar="N",
                        help="the length of a run; by default 600, and large crowds play a part of it")
    parser.add_argument("--no-peers", action="store_true", help="measure sidle alone, which is much quicker")
    parser.add_argument("--write", type=Path, metavar="DIR",
                        help=f"also write {TABLES_FILE} and, of the ratios to the peers, {CHART_FILE}")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if min(args.repeats, args.ticks) < 1:
        parser.error("--repeats and --ticks must be at least 1")
    for option, folder in (("--levels", args.levels), ("--write", args.write)):
        if folder and not folder.is_dir():
            parser.error(f"{option}: {folder} is not a folder")
    args.only = args.only or [*generated, *(real if args.levels else []), *MANUAL_STUDIES]
    if not args.levels and (lacking := [name for name in args.only if name in real]):
        parser.error(f"{lacking[0]} needs --levels")
    return args


def others_in(contest: Contest, build: Path) -> list[str]:
    """The peer, if it can be had, and on tiles the tutorial."""
    tutorial = [TUTORIAL] if contest.is_on_tiles else []
    if obstacle := contest.fetch_peer(build):
        print(f"{contest.peer} is left out: {obstacle}.")
        return tutorial
    return [contest.peer, *tutorial]


def write_runs(sitting: Sitting, runs: list[str], large_crowds: bool) -> None:
    """On all cores, since nothing is measured yet."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        writing = [pool.submit(terrain_with, sitting, count) for count in TERRAIN_CELLS_BY_CHARACTERS if large_crowds]
        writing += [pool.submit(sitting.crowd_run, run, STEERED) for run in runs]
        writing += [pool.submit(sitting.crowd_run, run, HELD) for run in but_side_view(runs)]
        for run_file in writing:
            run_file.result()


def measure(args: argparse.Namespace, scratch: Path) -> Iterator[Table]:
    chosen = {c: [run for run in c.real_runs + c.generated_runs if run in args.only] for c in CONTESTS}
    runs = {contest: names for contest, names in chosen.items() if names}
    others = {c: [] if args.no_peers else others_in(c, args.build) for c in runs}
    show_progress("building")
    compile_all(args.build)
    sitting = Sitting(args.build, scratch, args.levels, args.repeats, args.ticks)
    write_runs(sitting, [run for names in runs.values() for run in names], "threads" in args.only)
    yield from hold_contests(sitting, runs, others)
    for name, study in STUDIES.items():
        if name in args.only:
            yield from study(sitting)


def write_report(folder: Path, heading: str, tables: list[Table]) -> None:
    paragraphs = [heading, *(table.as_markdown() for table in tables)]
    (folder / TABLES_FILE).write_text("\n\n".join(paragraphs) + "\n", "utf-8")
    if charted := [table for table in tables if table.chart_title]:
        (folder / CHART_FILE).write_text(chart_of(charted), "utf-8")


def main() -> None:
    args = parse_arguments()
    heading = f"{processor()}, on one thread unless two are named; {args.ticks} ticks, the best of {args.repeats}."
    print(heading, flush=True)
    tables = []
    with tempfile.TemporaryDirectory() as scratch:
        for table in measure(args, Path(scratch)):
            show_progress("")
            print(f"\n{table.as_text()}", flush=True)
            tables.append(table)
    if args.write:
        write_report(args.write, heading, tables)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("\nbench: interrupted")
