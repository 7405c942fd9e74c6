"""Measurements of sidle alone. Each study yields its tables."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from level_files import LEVEL_FILES
from programs import benchmark_times
from sitting import Sitting, colliding
from tables import Table

# The benchmarks of moves.cpp.
MOVE_PAIRS = {
    "in the air: 1 m, 1 km": ("fly/metre", "fly/kilometre"),
    "on a wide floor: 1 m, 1 km": ("walk/metre", "walk/kilometre"),
    "on 2 triangles, on 20,000": ("triangles/few", "triangles/many"),
    "on a mesh, on the same height field": ("hills/mesh", "hills/field"),
    "among 100 colliders, among 100,000": ("colliders/few", "colliders/many"),
    "on 16 by 16 tiles, on 4,096 by 4,096": ("tiles/few", "tiles/many"),
}
GRID_FIGURES = {
    "tiles_ms": "tiles: ms to build",
    "tiles_bytes": "tiles: bytes a cell",
    "heights_ms": "heights: ms to build",
    "heights_bytes": "heights: bytes a sample",
}
STREAMING_FIGURES = {
    "add_us": "add",
    "remove_us": "remove",
    "plain_tick_us": "a tick of the standing crowd",
    "next_tick_us": "the tick after an add",
    "build_us": "build, on any thread",
    "free_us": "free, on any thread",
}

# Each has one character to 25 cells.
TERRAIN_CELLS_BY_CHARACTERS = {1000: 158, 10_000: 500}


def terrain_with(sitting: Sitting, characters: int) -> Path:
    return sitting.crowd_run("terrain", ["--characters", str(characters), "--ticks", str(short_ticks(sitting, 3)),
                                         "--terrain-cells", str(TERRAIN_CELLS_BY_CHARACTERS[characters])])


def short_ticks(sitting: Sitting, divisor: int) -> int:
    """Large crowds play fewer ticks."""
    return max(1, sitting.ticks // divisor)


def large_crowds(sitting: Sitting) -> Iterator[Table]:
    few, many = (terrain_with(sitting, count) for count in TERRAIN_CELLS_BY_CHARACTERS)
    best = sitting.best_of({
        "passing": sitting.play(many),
        "passing on two": sitting.play(many, "--threads", "2"),
        "colliding": sitting.play(colliding(many)),
        "colliding on two": sitting.play(colliding(many), "--threads", "2"),
        "few colliding": sitting.play(colliding(few)),
    })
    move = {name: figures["ns_per_move"] for name, figures in best.items()}
    yield Table("10,000 on terrain, ns a move", ["two threads", "one thread"],
                [(name, [move[f"{name} on two"], move[name]]) for name in ("passing", "colliding")])
    yield Table("Colliding at one density", [f"{count:,}" for count in TERRAIN_CELLS_BY_CHARACTERS],
                [("ns a move", [move["few colliding"], move["colliding"]])])


def scale(sitting: Sitting) -> Iterator[Table]:
    run, ticks = sitting.crowd_run("terrain"), str(short_ticks(sitting, 6))
    best = sitting.best_of({
        "base": sitting.job("scale", run, "1", "10000", ticks),
        "100,000 characters": sitting.job("scale", run, "1", "100000", ticks),
        "5 million triangles": sitting.job("scale", run, "10", "10000", ticks),
    })
    base = best.pop("base")["ns_per_move"]
    yield Table("10,000 on 500,000 triangles, ns a move", ["as is", "ten times"],
                [(name, [base, figures["ns_per_move"]]) for name, figures in best.items()])


def rollback(sitting: Sitting) -> Iterator[Table]:
    best = sitting.best_of({"rollback": sitting.job("rollback", sitting.crowd_run("rubble"))})["rollback"]
    save, restore, tick = best["save_us"], best["restore_us"], best["tick_us"]
    yield Table("Snapshots of rubble, µs", ["snapshot", "tick"],
                [("save", [save, tick]), ("restore", [restore, tick]), ("both", [save + restore, tick])])


def streaming(sitting: Sitting) -> Iterator[Table]:
    best = sitting.best_of({"streaming": sitting.job("streaming", sitting.crowd_run("terrain"))})["streaming"]
    yield Table("Streaming 500,000 triangles", ["µs"],
                [(label, [best[name]]) for name, label in STREAMING_FIGURES.items()])


def grid(sitting: Sitting) -> Iterator[Table]:
    best = sitting.best_of({"grid": sitting.job("grid")})["grid"]
    yield Table("Grids of 4,096 by 4,096", ["sidle"], [(label, [best[name]]) for name, label in GRID_FIGURES.items()])


def loading(sitting: Sitting) -> Iterator[Table]:
    jobs = {}
    for number, file in enumerate(LEVEL_FILES):
        for times in (1, 10):
            path = sitting.scratch / f"loading-{number}-{times}{file.suffix}"
            path.write_text(file.text(times))
            jobs[file, times] = sitting.job("loading", file.reader, path)
    best = sitting.best_of(jobs)
    for figure, title in (("ms", "Reading a file, ms"), ("megabytes", "Reading a file, MB at the peak")):
        yield Table(title, ["as is", "ten times"],
                    [(file.label, [best[file, 1][figure], best[file, 10][figure]]) for file in LEVEL_FILES])


def moves(sitting: Sitting) -> Iterator[Table]:
    times = sitting.best_of({"moves": partial(benchmark_times, sitting.program("moves"))})["moves"]
    yield Table("Single moves, ns", ["first", "second"],
                [(label, [times[name] for name in pair]) for label, pair in MOVE_PAIRS.items()])


# By the names that --only takes.
STUDIES: dict[str, Callable[[Sitting], Iterator[Table]]] = {
    "threads": large_crowds,
    "scale": scale,
    "rollback": rollback,
    "streaming": streaming,
    "grid": grid,
    "loading": loading,
    "moves": moves,
}
