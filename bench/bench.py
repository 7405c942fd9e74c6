"""Measures sidle beside its peers on one thread, and prints the tables."""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from programs import Figures, benchmark_times, compile_all, fetch_jolt, figures_of, find_box2d, output_of, processor

MAKE_CROWDS = Path(__file__).resolve().parent.parent / "tests" / "referee" / "make_crowds.py"


@dataclass(frozen=True)
class Contest:
    """Crowd runs that sidle and one peer both play."""

    title: str
    peer: str
    fetch_peer: Callable[[Path], str]  # given the build folder, returns why the peer cannot be had, or nothing
    generated_runs: tuple[str, ...]
    real_runs: tuple[str, ...] = ()
    mesh_runs: tuple[str, ...] = ()  # those whose mesh has its cost shown too
    floor: str = ""  # a mover that cuts every corner, to show the least that a move can cost


CONTESTS = (
    Contest(
        "3D", "Jolt", fetch_jolt,
        generated_runs=("course", "rubble", "rubble-dash", "rubble-far", "cells-restless", "terrain"),
        real_runs=("dungeon", "nav_test"),
        mesh_runs=("terrain",),
    ),
    Contest(
        "2D", "Box2D", find_box2d,
        generated_runs=("tiles-box", "tiles-box-dash", "tiles-box-restless",
                        "tiles-circle", "tiles-circle-dash", "tiles-circle-restless"),
        floor="tutorial",
    ),
)

# The name by which --only asks for the pairs below, which are benchmarks of moves.cpp.
MOVES = "moves"
MOVE_PAIRS = {
    "in the air: 1 m, 1 km": ("fly/metre", "fly/kilometre"),
    "on a wide floor: 1 m, 1 km": ("walk/metre", "walk/kilometre"),
    "on 2 triangles, on 20,000": ("triangles/few", "triangles/many"),
    "among 100 colliders, among 100,000": ("colliders/few", "colliders/many"),
    "on 16 by 16 tiles, on 4,096 by 4,096": ("tiles/few", "tiles/many"),
    "vector, scalar": ("lanes/vector", "lanes/scalar"),
}
MESH_FIGURES = {"build_ms": "ms to build", "bytes_per_triangle": "bytes a triangle"}

# The name by which --only asks for the figures of grid.cpp.
GRID = "grid"
GRID_FIGURES = {"build_ms": "ms to build", "bytes_per_cell": "bytes a cell"}

# The name by which --only asks for characters that collide. Both terrains have one character to 25 cells.
COLLIDING = "colliding"
TERRAIN_CELLS_BY_CHARACTERS = {1000: 158, 10_000: 500}

# A label, and the figures to compare.
Row = tuple[str, list[float]]


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\033[K{text}", end="", file=sys.stderr, flush=True)


def best_of(repeats: int, jobs: dict[str, Callable[[], Figures]]) -> dict[str, Figures]:
    """The lowest of each job's figures. Jobs take turns, so that a busy spell of the machine spoils none for good."""
    best: dict[str, Figures] = {name: {} for name in jobs}
    for repeat in range(repeats):
        for name, job in jobs.items():
            show_progress(f"round {repeat + 1} of {repeats}: {name}")
            best[name] = {figure: min(value, best[name].get(figure, value)) for figure, value in job().items()}
    return best


def print_table(title: str, columns: Sequence[str], rows: Iterable[Row]) -> None:
    """Two columns get a third, with the second over the first."""
    def print_line(label: str, cells: Iterable[str]) -> None:
        print(f"{label:<40}" + "".join(f"{cell:>14}" for cell in cells), flush=True)

    show_progress("")
    print()
    print_line(title, [*columns, "ratio"] if len(columns) == 2 else columns)
    for label, values in rows:
        ratio = [values[1] / values[0]] if len(values) == 2 else []
        print_line(f"  {label}", (f"{value:,.1f}" for value in values + ratio))


def hold_contest(contest: Contest, runs: list[str], with_peer: bool, crowds: Path, args: argparse.Namespace) -> None:
    show_progress("writing the runs")
    levels = ["--levels", args.levels] if args.levels else []
    output_of(sys.executable, MAKE_CROWDS, crowds, "--ticks", str(args.ticks), *levels, "--only", *runs)

    programs = args.build / "bin"

    def play_sidle(run: Path) -> Figures:
        figures = figures_of(programs / "sidle", "run", run)
        if run.stem in contest.mesh_runs:
            figures |= figures_of(programs / "sidle_bench_mesh", crowds / json.loads(run.read_text())["level"])
        return figures

    movers: dict[str, Callable[[Path], Figures]] = {"sidle": play_sidle}
    peers = [contest.peer] if with_peer else []
    floors = [contest.floor] if contest.floor and not args.no_peers else []
    movers |= {name: partial(figures_of, programs / f"sidle_bench_{name.lower()}") for name in peers + floors}
    best = best_of(args.repeats, {
        f"{run} in {mover}": partial(play, crowds / f"{run}.json") for run in runs for mover, play in movers.items()
    })

    def compare(run: str, figure: str, names: Iterable[str] = movers) -> list[float]:
        return [best[f"{run} in {name}"][figure] for name in names]

    def print_times(title: str, names: list[str]) -> None:
        times = {run: compare(run, "ns_per_move", names) for run in runs}
        mean = ("geometric mean", [geometric_mean(column) for column in zip(*times.values())])
        print_table(f"{title}, ns a move", names, [*times.items(), mean])

    print_times(f"{contest.title} crowds", ["sidle", *peers])
    for floor in floors:
        print_times(f"{contest.title} crowds over the floor", [floor, "sidle"])
    for run in (run for run in runs if run in contest.mesh_runs):
        rows = ((label, compare(run, figure)) for figure, label in MESH_FIGURES.items())
        print_table(f"The mesh of {run}", list(movers), rows)


def compare_moves(args: argparse.Namespace) -> None:
    times = best_of(args.repeats, {MOVES: partial(benchmark_times, args.build / "bin" / "sidle_bench_moves")})[MOVES]
    rows = ((label, [times[name] for name in pair]) for label, pair in MOVE_PAIRS.items())
    print_table("Single moves, ns", ["first", "second"], rows)


def measure_grid(args: argparse.Namespace) -> None:
    best = best_of(args.repeats, {GRID: partial(figures_of, args.build / "bin" / "sidle_bench_grid")})[GRID]
    print_table("A grid of 4,096 by 4,096", ["sidle"], ((label, [best[name]]) for name, label in GRID_FIGURES.items()))


def write_terrain_run(crowds: Path, characters: int, ticks: int) -> dict[bool, Path]:
    """The same run twice, by whether its characters collide."""
    folder = crowds / str(characters)
    output_of(sys.executable, MAKE_CROWDS, folder, "--only", "terrain", "--ticks", str(ticks),
              "--characters", str(characters), "--terrain-cells", str(TERRAIN_CELLS_BY_CHARACTERS[characters]))
    runs = {False: folder / "terrain.json", True: folder / "colliding.json"}
    runs[True].write_text(json.dumps(json.loads(runs[False].read_text()) | {"characters_collide": True}))
    return runs


def measure_colliding(crowds: Path, args: argparse.Namespace) -> None:
    show_progress("writing the runs")
    few, many = (write_terrain_run(crowds, count, args.ticks) for count in TERRAIN_CELLS_BY_CHARACTERS)
    runs = {"passing": many[False], "colliding": many[True], "few colliding": few[True]}
    best = best_of(args.repeats, {
        name: partial(figures_of, args.build / "bin" / "sidle", "run", run) for name, run in runs.items()
    })
    move = [best[name]["ns_per_move"] for name in ("passing", "colliding")]
    tick = [best[name]["ns_per_move"] * best[name]["moves"] / args.ticks / 1e3
            for name in ("few colliding", "colliding")]
    print_table("10,000 on terrain", ["passing", "colliding"], [("ns a move", move)])
    print_table("Colliding at one density", [f"{count:,}" for count in TERRAIN_CELLS_BY_CHARACTERS],
                [("µs a tick", tick)])


def parse_arguments() -> argparse.Namespace:
    generated = [run for contest in CONTESTS for run in contest.generated_runs]
    real = [run for contest in CONTESTS for run in contest.real_runs]
    names = [*generated, *real, COLLIDING, GRID, MOVES]
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--levels", type=Path, metavar="DIR", help="add the runs in DIR's dungeon.obj and nav_test.obj")
    parser.add_argument("--only", nargs="+", action="extend", choices=names, metavar="NAME",
                        help=f"measure just these, of: {', '.join(names)}")
    parser.add_argument("--repeats", type=int, default=3, metavar="N", help="take the best of N; by default 3")
    parser.add_argument("--ticks", type=int, default=600, metavar="N", help="the length of a run; by default 600")
    parser.add_argument("--no-peers", action="store_true", help="measure sidle alone, which is much quicker")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if min(args.repeats, args.ticks) < 1:
        parser.error("--repeats and --ticks must be at least 1")
    if args.levels and not args.levels.is_dir():
        parser.error(f"--levels: {args.levels} is not a folder")
    args.only = args.only or [name for name in names if args.levels or name not in real]
    if not args.levels and (lacking := [name for name in args.only if name in real]):
        parser.error(f"{lacking[0]} needs --levels")
    return args


def peer_is_ready(contest: Contest, build: Path) -> bool:
    obstacle = contest.fetch_peer(build)
    if obstacle:
        print(f"{contest.peer} is left out: {obstacle}.")
    return not obstacle


def main() -> None:
    args = parse_arguments()
    runs = {c: [run for run in c.real_runs + c.generated_runs if run in args.only] for c in CONTESTS}
    with_peer = {c: not args.no_peers and peer_is_ready(c, args.build) for c in CONTESTS if runs[c]}
    print(f"One thread of {processor()}; the best of {args.repeats}. Ratios are the second column over the first.")
    show_progress("building")
    compile_all(args.build)
    with tempfile.TemporaryDirectory() as crowds:
        for contest in with_peer:
            hold_contest(contest, runs[contest], with_peer[contest], Path(crowds), args)
        if COLLIDING in args.only:
            measure_colliding(Path(crowds), args)
    if GRID in args.only:
        measure_grid(args)
    if MOVES in args.only:
        compare_moves(args)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("\nbench: interrupted")
