"""Measurements of sidle alone. Each study yields its tables."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from contests import IN_2D, IN_3D, SIDE_VIEW, with_mean
from level_files import LEVEL_FILES
from programs import benchmark_times
from sitting import STEERED, Sitting, colliding
from tables import Table
from world_files import WORLDS, tiled_room, tiled_world

# The benchmarks of moves.cpp.
MOVES = {
    "fly/metre": "1 m in the air",
    "fly/kilometre": "1 km in the air",
    "walk/metre": "1 m on a wide floor",
    "walk/kilometre": "1 km on a wide floor",
    "triangles/few": "on 2 triangles",
    "triangles/many": "on 20,000 triangles",
    "hills/mesh": "on hills, as a mesh",
    "hills/field": "on hills, as a height field",
    "colliders/few": "among 100 colliders",
    "colliders/many": "among 100,000 colliders",
    "tiles/few": "on 16 by 16 tiles",
    "tiles/many": "on 4,096 by 4,096 tiles",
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

HEAP_CHARACTERS, HEAP_COLUMNS, HEAP_ROWS, TILE = 1000, 40, 32, 16

# Each has one character to 25 cells.
TERRAIN_CELLS_BY_CHARACTERS = {1000: 158, 10_000: 500}


def terrain_with(sitting: Sitting, characters: int) -> Path:
    return sitting.crowd_run("terrain", ["--characters", str(characters), "--ticks", str(short_ticks(sitting, 3)),
                                         "--terrain-cells", str(TERRAIN_CELLS_BY_CHARACTERS[characters])])


def short_ticks(sitting: Sitting, divisor: int) -> int:
    """Large crowds play fewer ticks."""
    return max(1, sitting.ticks // divisor)


def heap_run(sitting: Sitting) -> Path:
    """The side view in an empty room, which starts with a character in each of its lower cells."""
    options = ["--steered", "--characters", str(HEAP_CHARACTERS), "--ticks", str(short_ticks(sitting, 3))]
    side_view = json.loads(sitting.crowd_run(SIDE_VIEW, options).read_text())
    room, run = sitting.scratch / "room.json", sitting.scratch / "heap.json"
    room.write_text(json.dumps({"width": HEAP_COLUMNS, "height": HEAP_ROWS, "tileWidth": TILE, "tileHeight": TILE,
                                "layers": {"collision": [0] * (HEAP_COLUMNS * HEAP_ROWS)}}))
    cells = (divmod(character, HEAP_COLUMNS) for character in range(HEAP_CHARACTERS))
    spawns = [[(column + 0.5) * TILE, (HEAP_ROWS - row - 0.5) * TILE] for row, column in cells]
    run.write_text(json.dumps(side_view | {"level": room.name, "spawns": spawns}))
    return run


def heap(sitting: Sitting) -> Iterator[Table]:
    run = heap_run(sitting)
    best = sitting.best_of({
        "passing through each other": sitting.play(run),
        "blocking each other, in a heap": sitting.play(colliding(run)),
    })
    yield Table(f"{HEAP_CHARACTERS:,} boxes in one room, under gravity", ["ns a move"],
                [(name, [figures["ns_per_move"]]) for name, figures in best.items()])


def large_crowds(sitting: Sitting) -> Iterator[Table]:
    few, many = (terrain_with(sitting, count) for count in TERRAIN_CELLS_BY_CHARACTERS)
    runs = {
        "1,000 that block each other": colliding(few),
        "10,000 that block each other": colliding(many),
        "10,000 that pass through each other": many,
    }
    best = sitting.best_of({
        (name, threads): sitting.play(run, "--threads", threads) for name, run in runs.items() for threads in ("1", "2")
    })
    move = {name: figures["ns_per_move"] for name, figures in best.items()}
    yield Table("Capsules on terrain, ns a move", ["one thread", "two threads"],
                [(name, [move[name, "1"], move[name, "2"]]) for name in runs])


def horde(sitting: Sitting) -> Iterator[Table]:
    ticks = str(short_ticks(sitting, 10))
    runs = {
        "3,000 without masses": ("3000", "none", "1"),
        "3,000 with masses": ("3000", "masses", "1"),
        "3,000 with masses, on two threads": ("3000", "masses", "2"),
        "30,000 with masses": ("30000", "masses", "1"),
        "30 with masses": ("30", "masses", "1"),
    }
    best = sitting.best_of({(name, dimension): sitting.job("horde", dimension, *run, ticks)
                            for name, run in runs.items() for dimension in "23"})

    def row(label: str, name: str, figure: str) -> tuple[str, list[float]]:
        return label, [best[name, dimension][figure] for dimension in "23"]

    yield Table("A packed horde, ns a move", ["2D", "3D"], [row(name, name, "ns_per_move") for name in list(runs)[:-1]])
    yield Table("A short sweep in the horde, ns", ["2D", "3D"],
                [row(f"among {count}", f"{count} with masses", "ns_per_query") for count in ("30", "30,000")])


def slowest_ticks(sitting: Sitting) -> Iterator[Table]:
    runs = IN_3D.generated_runs + IN_2D.generated_runs
    best = sitting.best_of({run: sitting.play(sitting.crowd_run(run, STEERED)) for run in runs})
    yield Table("Ticks, µs", ["mean", "slowest"],
                [(run, [played["ns_per_move"] * played["moves"] / sitting.ticks / 1e3, played["slowest_tick_ns"] / 1e3])
                 for run, played in best.items()], ratio="times as slow")


def vector_instructions(sitting: Sitting) -> Iterator[Table]:
    runs, sets = IN_3D.generated_runs, ("best", "scalar")
    best = sitting.best_of({
        (run, simd): sitting.play(sitting.crowd_run(run, STEERED), "--simd", simd) for run in runs for simd in sets
    })
    yield Table("Instructions, ns a move", ["vector", "scalar"],
                with_mean([(run, [best[run, simd]["ns_per_move"] for simd in sets]) for run in runs]),
                ratio="times as slow")


def scale(sitting: Sitting) -> Iterator[Table]:
    run, ticks = sitting.crowd_run("terrain"), str(short_ticks(sitting, 6))
    best = sitting.best_of({
        "10,000 on 500,000 triangles": sitting.job("scale", run, "1", "10000", ticks),
        "100,000 on 500,000 triangles": sitting.job("scale", run, "1", "100000", ticks),
        "10,000 on 5 million triangles": sitting.job("scale", run, "10", "10000", ticks),
    })
    yield Table("Characters on terrain", ["ns a move"],
                [(name, [figures["ns_per_move"]]) for name, figures in best.items()])


def rollback(sitting: Sitting) -> Iterator[Table]:
    best = sitting.best_of({"rollback": sitting.job("rollback", sitting.crowd_run("rubble"))})["rollback"]
    yield Table("1,000 characters in rubble", ["µs"],
                [(call, [best[f"{call}_us"]]) for call in ("save", "restore", "tick")])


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
        yield Table(title, ["this size", "ten times the size"],
                    [(file.label, [best[file, 1][figure], best[file, 10][figure]]) for file in LEVEL_FILES],
                    ratio="growth")


def worlds(sitting: Sitting) -> Iterator[Table]:
    paths = {label: write(sitting.scratch / f"world-{number}") for number, (label, write) in enumerate(WORLDS.items())}
    best = sitting.best_of({(label, work): sitting.job("worlds", work, path)
                            for label, path in paths.items() for work in ("parse", "load", "read")})
    yield Table("A world of 1,000 rooms, ms", ["parsing its files", "loading all levels"],
                [(label, [best[label, work]["ms"] for work in ("parse", "load")]) for label in paths], ratio="ratio")
    tiled = {label: path for label, path in paths.items() if path.suffix == ".world"}
    alone = sitting.best_of({label: sitting.job("worlds", "maps", path) for label, path in tiled.items()})
    yield Table("A world of 1,000 rooms, ms", ["`load_map` of each file", "loading all levels"],
                [(label, [alone[label]["ms"], best[label, "load"]["ms"]]) for label in tiled], ratio="ratio")
    yield Table("A world of 1,000 rooms, MB", ["no level", "with `read_file`", "all levels", "all dropped"],
                [(label, [best[label, "load"]["listed_mb"], best[label, "read"]["listed_mb"],
                          best[label, "load"]["loaded_mb"], best[label, "load"]["dropped_mb"]]) for label in paths])
    world = tiled_world(sitting.scratch / "world-moves", ".tmx")
    views = {"seen from above": "float", "under gravity": "walk"}
    took = sitting.best_of({(label, path): sitting.job("worlds", work, path)
                            for label, work in views.items() for path in (tiled_room(world), world)})
    yield Table("A move, ns", ["in one room", "among 1,000"],
                [(label, [took[label, path]["ns_per_move"] for path in (tiled_room(world), world)]) for label in views],
                ratio="ratio")


def moves(sitting: Sitting) -> Iterator[Table]:
    times = sitting.best_of({"moves": partial(benchmark_times, sitting.program("moves"))})["moves"]
    yield Table("A single move", ["ns"], [(label, [times[name]]) for name, label in MOVES.items()])


# By the names that --only takes.
STUDIES: dict[str, Callable[[Sitting], Iterator[Table]]] = {
    "heap": heap,
    "horde": horde,
    "threads": large_crowds,
    "rollback": rollback,
    "ticks": slowest_ticks,
    "simd": vector_instructions,
    "scale": scale,
    "streaming": streaming,
    "grid": grid,
    "loading": loading,
    "worlds": worlds,
    "moves": moves,
}
MANUAL_STUDIES = ("heap", "horde", "threads", "rollback")  # those that docs/performance.md shows
