#!/usr/bin/env python3
"""Writes the crowd runs: many characters wandering through a level. They serve as soak tests and as benchmarks."""

import argparse
import json
import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from meshes import Triangle, Vec, add, bounds, box, cage, free_spots, quad, ramp, read_obj, write_obj

CAPSULE = {
    "shape": "capsule",
    "radius": 0.35,
    "height": 1.8,
    "max_slope_degrees": 50,
    "step_height": 0.3,
    "snap_distance": 0.3
}
TERRAIN_CELLS = 500
STEADY, RESTLESS = (30, 120), (1, 6)  # ticks for which a heading is held
TILE_SHAPES: list[dict] = [{"shape": "box", "size": [12, 12]}, {"shape": "circle", "radius": 6}]
TILE_PACES = [("", (60, 240), STEADY), ("-dash", (600, 6000), STEADY), ("-restless", (600, 6000), RESTLESS)]
SIDE_VIEW_BOX = {"shape": "box", "size": [12, 14], "max_slope_degrees": 50, "step_height": 2, "snap_distance": 6}
REAL_LEVELS = ("dungeon.obj", "nav_test.obj")


@dataclass(frozen=True)
class View:
    """How a kind of game moves its characters."""

    gravity: float
    move: Callable[[float, float], list[float]]  # the velocity for a heading in radians and a speed
    jump_speed: float = 0
    jump_chance: float = 0  # at each new heading
    sway: float = 0.15  # of a steered heading, in radians

    def maybe_jump(self, rng: random.Random) -> dict:
        return {"jump": self.jump_speed} if self.jump_chance and rng.random() < self.jump_chance else {}


def in_plane(heading: float, speed: float) -> list[float]:
    return [round(speed * math.cos(heading), 3), round(speed * math.sin(heading), 3)]


def on_ground(heading: float, speed: float) -> list[float]:
    x, z = in_plane(heading, speed)
    return [x, 0, z]


def left_or_right(heading: float, speed: float) -> list[float]:
    return [round(math.copysign(speed, math.cos(heading)), 3), 0]


IN_3D = View(9.81, on_ground, jump_speed=5, jump_chance=0.15)
FROM_ABOVE = View(0, in_plane)
FROM_THE_SIDE = View(900, left_or_right, jump_speed=300, jump_chance=0.5, sway=0)


def course() -> list[Triangle]:
    mesh = box((24, 1, 24), (0, -0.5, 4)) + box((5, 2, 3.3), (1, 1, 10.65)) + box((3, 0.15, 6), (7, 0.075, 3))
    for i in range(10):
        mesh += box((3, 0.2 * (i + 1), 0.3), (0, 0.1 * (i + 1), 6.15 + 0.3 * i))
    for i in range(4):
        mesh += box((2, 0.5 * (i + 1), 0.75), (2.5, 0.25 * (i + 1), 6.375 + 0.75 * i))
    for x, degrees in ((-4, 20), (-7, 40), (-10, 70)):
        mesh += ramp(x, 2.5, 4, degrees, 2)
    return mesh


def rubble(rng: random.Random) -> list[Triangle]:
    mesh = box((60, 1, 60), (0, -0.5, 0))
    for _ in range(900):
        size = (rng.uniform(0.02, 3), rng.uniform(0.05, 2), rng.uniform(0.2, 3))
        at = (rng.uniform(-29, 29), rng.uniform(-0.2, 0.8), rng.uniform(-29, 29))
        mesh += box(size, at, rng.uniform(0, 360), *(rng.choice((0, rng.uniform(-60, 60))) for _ in "xz"))
    return mesh


def sheets(lo: Vec, hi: Vec, spacing: int) -> list[Triangle]:
    """Paper-thin walls from side to side of the box, at every multiple of `spacing` along x and z."""
    def places(axis: int) -> range:
        return range(math.ceil(lo[axis] / spacing) * spacing, math.ceil(hi[axis]), spacing)
    (west, bottom, north), (east, top, south) = lo, hi
    mesh: list[Triangle] = []
    for x in places(0):
        mesh += quad((x, bottom, north), (x, top, north), (x, top, south), (x, bottom, south))
    for z in places(2):
        mesh += quad((west, bottom, z), (west, top, z), (east, top, z), (east, bottom, z))
    return mesh


def terrain(rng: random.Random, cells: int) -> list[Triangle]:
    waves = [(rng.gauss(0, 1) / size, rng.gauss(0, 1) / size, rng.uniform(0, 7), 0.2 * size)
             for size in (20, 11, 6, 3, 1.5, 0.7)]
    points = [[(i / 2, sum(h * math.sin(a * i / 2 + b * k / 2 + phase) for a, b, phase, h in waves), k / 2)
               for k in range(cells + 1)] for i in range(cells + 1)]
    return [
        t for i in range(cells) for k in range(cells)
        for t in quad(points[i][k], points[i][k + 1], points[i + 1][k + 1], points[i + 1][k])
    ]


def wander(rng: random.Random, count: int, ticks: int, speeds: tuple[float, float], holds: tuple[int, int],
           view: View) -> list[dict]:
    """A new heading after each hold of some ticks, half of them on the eight key directions; some rests, some jumps."""
    inputs: list[dict] = []
    for character in range(count):
        tick = 0
        while tick < ticks:
            angle = rng.choice((rng.uniform(0, math.tau), rng.randrange(8) * math.tau / 8))
            speed = 0 if rng.random() < 0.1 else rng.uniform(*speeds)
            inputs.append({"tick": tick, "character": character, "move": view.move(angle, speed)}
                          | view.maybe_jump(rng))
            tick += rng.randint(*holds)
    return sorted(inputs, key=lambda row: row["tick"])


def steer(rng: random.Random, count: int, ticks: int, speeds: tuple[float, float], holds: tuple[int, int],
          view: View) -> list[dict]:
    """As with a stick or a steering rule: nobody rests, and heading and speed sway a little in every tick."""
    inputs: list[dict] = []
    for character in range(count):
        hold_ends, phase = 0, rng.uniform(0, math.tau)
        for tick in range(ticks):
            jump = {}
            if tick >= hold_ends:
                hold_ends, heading, speed = tick + rng.randint(*holds), rng.uniform(0, math.tau), rng.uniform(*speeds)
                jump = view.maybe_jump(rng)
            move = view.move(heading + view.sway * math.sin(phase + tick / 9),
                             speed * (1 + 0.05 * math.cos(phase + tick / 7)))
            inputs.append({"tick": tick, "character": character, "move": move} | jump)
    return sorted(inputs, key=lambda row: row["tick"])


@dataclass(frozen=True)
class Writer:
    out: Path
    seed: int
    count: int
    ticks: int
    steered: bool = False

    def rng(self, name: str) -> random.Random:
        return random.Random(f"{self.seed} {name}")

    def run(self, name: str, speeds: tuple[float, float], holds: tuple[int, int], view: View, **fields: object) -> None:
        make_inputs = steer if self.steered else wander
        inputs = make_inputs(self.rng(name + " inputs"), self.count, self.ticks, speeds, holds, view)
        run = {"tick_rate": 60, "ticks": self.ticks, "gravity": view.gravity, **fields, "inputs": inputs}
        (self.out / f"{name}.json").write_text(json.dumps(run))

    def mesh_run(self, name: str, mesh: list[Triangle], speeds: tuple[float, float] = (2, 7), offset: Vec = (0, 0, 0),
                 holds: tuple[int, int] = STEADY, cell_size: int = 0) -> None:
        mesh = [(add(a, offset), add(b, offset), add(c, offset)) for a, b, c in mesh]
        lo, hi = bounds(mesh)
        lo, hi = add(lo, (0.01, -0.5, 0.01)), add(hi, (-0.01, 8, -0.01))
        caged = mesh + cage(lo, hi) + (sheets(lo, hi, cell_size) if cell_size else [])
        inside = [t for t in mesh if all(lo[i] - 0.02 <= v[i] <= hi[i] + 0.02 for v in t for i in (0, 2))]
        write_obj(self.out / "levels" / f"{name}.obj", caged)
        spawns = free_spots(caged, inside, self.count, self.rng(name))
        self.run(name, speeds, holds, IN_3D, level=f"levels/{name}.obj", character=CAPSULE, spawns=spawns,
                 referee={
                     "cage": [lo, hi],
                     "cell_size": cell_size
                 })

    def obj_run(self, name: str, path: Path) -> None:
        self.mesh_run(name, read_obj(path))

    def tile_run(self, name: str, shape: dict, speeds: tuple[float, float], holds: tuple[int, int],
                 view: View = FROM_ABOVE, side: int = 256) -> None:
        """Sealed rooms with walls one tile thick, strewn with pillars and wall stubs."""
        rng = self.rng("tiles")
        cells = [int(c % 16 == 0 or r % 16 == 0) for r in range(side) for c in range(side)]
        for _ in range(side * side // 16):
            at, stride = rng.randrange(side * side), rng.choice((1, side, side + 1))
            for i in range(rng.randint(1, 4)):
                cells[(at + i * stride) % len(cells)] = 1
        level = {"width": side, "height": side, "tileWidth": 16, "tileHeight": 16, "layers": {"collision": cells}}
        (self.out / "levels" / "tiles.json").write_text(json.dumps(level))
        free = rng.choices([i for i, cell in enumerate(cells) if not cell], k=self.count)
        spawns = [[i % side * 16 + 8, i // side * 16 + 8] for i in free]
        self.run(name, speeds, holds, view, level="levels/tiles.json", character=shape, spawns=spawns)


def generated_runs(writer: Writer, terrain_cells: int = TERRAIN_CELLS) -> dict[str, Callable[[], None]]:
    def heaps() -> list[Triangle]:
        return rubble(writer.rng("rubble"))

    runs: dict[str, Callable[[], None]] = {
        "course": lambda: writer.mesh_run("course", course()),
        "rubble": lambda: writer.mesh_run("rubble", heaps()),
        "rubble-dash": lambda: writer.mesh_run("rubble-dash", heaps(), speeds=(20, 300)),
        "cells-restless": lambda: writer.mesh_run("cells-restless", heaps(), (5, 100), holds=RESTLESS, cell_size=7),
        "rubble-far": lambda: writer.mesh_run("rubble-far", heaps(), offset=(4000, 100, -4000)),
        "terrain": lambda: writer.mesh_run("terrain", terrain(writer.rng("terrain"), terrain_cells)),
    }
    for shape in TILE_SHAPES:
        for suffix, speeds, holds in TILE_PACES:
            name = f"tiles-{shape['shape']}{suffix}"
            runs[name] = partial(writer.tile_run, name, shape, speeds, holds)
    if writer.steered:
        runs["side-view"] = partial(writer.tile_run, "side-view", SIDE_VIEW_BOX, (60, 240), STEADY, FROM_THE_SIDE)
    return runs


def real_levels(folder: Path) -> list[Path]:
    for place in (folder, folder / "mesh"):
        if all((place / name).is_file() for name in REAL_LEVELS):
            return [place / name for name in REAL_LEVELS]
    raise SystemExit(f"neither {folder} nor {folder / 'mesh'} has {' and '.join(REAL_LEVELS)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("meshes", type=Path, nargs="*", help="OBJ levels to make runs of, instead of the standard set")
    parser.add_argument("--levels", type=Path, metavar="DIR", help="add runs in DIR's dungeon.obj and nav_test.obj")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="write just these runs")
    parser.add_argument("--steered", action="store_true",
                        help="change every input in every tick, so that nobody sleeps; adds the run side-view")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--characters", type=int, default=1000)
    parser.add_argument("--ticks", type=int, default=600)
    parser.add_argument("--terrain-cells", type=int, default=TERRAIN_CELLS, help="along a side, half a metre each")
    args = parser.parse_args()
    writer = Writer(args.out, args.seed, args.characters, args.ticks, args.steered)

    runs = {} if args.meshes else generated_runs(writer, args.terrain_cells)
    for path in args.meshes + (real_levels(args.levels) if args.levels else []):
        name = path.name.split(".")[0]
        runs[name] = partial(writer.obj_run, name, path)
    if unknown := [name for name in args.only or [] if name not in runs]:
        parser.error(f"no run is called {unknown[0]}; choose from {', '.join(runs)}")
    (args.out / "levels").mkdir(parents=True, exist_ok=True)
    for name in args.only or runs:
        runs[name]()


if __name__ == "__main__":
    main()
