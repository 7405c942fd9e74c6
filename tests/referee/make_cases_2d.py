#!/usr/bin/env python3
"""Writes the 2D behaviour cases on small Tiled maps, and the cases with moving platforms. Pixels, y down."""

import argparse
import json
from pathlib import Path

from make_cases_3d import FLOOR, span
from make_crowds import CAPSULE
from meshes import write_obj

BOX = {"shape": "box", "size": [12, 14], "max_slope_degrees": 45, "step_height": 0, "snap_distance": 8}
FULL_TILE = {"size": [16, 16]}
FLIP_X = 0x80000000
GIDS = {" ": 0, "#": 1, "/": 2, "\\": 2 | FLIP_X, "=": 3, "_": 4}
SQUARE = {"x": 0, "y": 0, "width": 16, "height": 16}
TILE_SHAPES: list[dict] = [
    SQUARE,
    {
        "x": 0,
        "y": 16,
        "width": 0,
        "height": 0,
        "polygon": [{
            "x": 0,
            "y": 0
        }, {
            "x": 16,
            "y": 0
        }, {
            "x": 16,
            "y": -16
        }]
    },
    SQUARE,
    {
        "x": 0,
        "y": 12,
        "width": 16,
        "height": 4
    },
]
GROUND = "#" * 40


def near(value: float, by: float = 0.01) -> list[float]:
    return [value - by, value + by]


def go(tick: int, x: float, y: float = 0, **more: object) -> dict:
    return {"tick": tick, "character": 0, "move": [x, y], **more}


def tiled_map(rows: list[str]) -> dict:
    """`rows` stand on the bottom of a 40 by 11 map, so the last row's top is at y = 160."""
    rows = [row.ljust(40) for row in [""] * (11 - len(rows)) + rows]
    tiles: list[dict] = [{
        "id": i,
        "objectgroup": {
            "type": "objectgroup",
            "name": "",
            "draworder": "index",
            "opacity": 1,
            "visible": True,
            "x": 0,
            "y": 0,
            "objects": [{
                "id": 1,
                "name": "",
                "rotation": 0,
                "visible": True,
                **shape
            }]
        }
    } for i, shape in enumerate(TILE_SHAPES)]
    tiles[2]["properties"] = [{"name": "one_way", "type": "bool", "value": True}]
    size = {"tilewidth": 16, "tileheight": 16}
    layer = {
        "type": "tilelayer",
        "id": 1,
        "name": "terrain",
        "width": 40,
        "height": 11,
        "x": 0,
        "y": 0,
        "opacity": 1,
        "visible": True,
        "data": [GIDS[c] for row in rows for c in row]
    }
    return {
        "type": "map",
        "version": "1.10",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        "width": 40,
        "height": 11,
        **size, "layers": [layer],
        "tilesets": [{
            "firstgid": 1,
            "name": "shapes",
            "columns": 0,
            "tilecount": 4,
            **size, "tiles": tiles
        }]
    }


class Cases:
    def __init__(self, out: Path) -> None:
        self.out = out
        (out / "levels").mkdir(parents=True, exist_ok=True)

    def write(self, name: str, expect: tuple[dict, ...], run: dict) -> None:
        run = {"tick_rate": 60, "ticks": 150, **run, "referee": {"rules": False, "expect": expect}}
        (self.out / f"{name}.json").write_text(json.dumps(run, indent=1))

    def add(self, name: str, rows: list[str], start: list[float], inputs: list[dict], *expect: dict,
            body: dict | None = None, **more: object) -> None:
        (self.out / "levels" / f"{name}.tmj").write_text(json.dumps(tiled_map(rows)))
        self.write(
            name, expect, {
                "level": f"levels/{name}.tmj",
                "gravity": 900,
                "character": BOX | (body or {}),
                "spawns": [start],
                "inputs": inputs,
                **more
            })

    def add_3d(self, name: str, platform: dict, start: list[float], inputs: list[dict], *expect: dict,
               **more: object) -> None:
        write_obj(self.out / "levels" / "floor.obj", FLOOR)
        self.write(
            name, expect, {
                "level": "levels/floor.obj",
                "gravity": 9.81,
                "character": CAPSULE,
                "spawns": [start],
                "inputs": inputs,
                "platforms": [platform],
                **more
            })


def tiles(cases: Cases) -> None:
    cases.add("tile-floor-has-no-seams", [GROUND], [24, 153], [go(0, 120)],
              span(2, 150, speed=near(120, 0.05), y=near(153), ground="ground"))
    cases.add("tile-ceiling-has-no-seams", [GROUND, "", ""], [24, 151], [go(0, 120, -60)],
              span(1, 150, speed=near(120, 0.05), y=near(151)), gravity=0)
    cases.add("tile-wall-does-not-catch-a-jump", ["   #"] * 10 + [GROUND], [42, 153],
              [go(0, 120, character=1), go(5, 120, jump=300)], span(24, 26, y=near(103, 3.5), x=near(42)),
              span(7, 42, ground="air"), {"y": near(153)}, span(1, 15, character=1, ground="air"),
              span(25, 150, character=1,
                   y=near(153)), spawns=[[42, 153], [42, 105]])  # the second starts with its feet level with a seam
    cases.add("tile-exact-shaft-is-entered", ["## ##"] * 5 + [GROUND], [40, 40], [], {
        "x": near(40, 0),
        "y": near(152, 0)
    }, body=FULL_TILE)
    cases.add("tile-exact-corridor-is-walked", [GROUND, " " * 20 + "#", GROUND], [24, 152], [go(0, 960, 300)],
              span(1, 150, y=near(152, 0)), {"x": near(312, 0)}, body=FULL_TILE, gravity=0)
    cases.add("tile-ledge-touched-by-nothing", ["   ###", "", "", GROUND], [42, 60], [], {
        "x": near(42, 0),
        "y": near(153)
    })
    cases.add("tile-ledge-holds-a-sliver", ["   ###", "", "", GROUND], [42.1, 60], [],
              span(40, 150, y=near(105), ground="ground"))
    cases.add("tile-wall-stops-a-bullet", [" " * 30 + "#", GROUND], [24, 153], [go(5, 1e6)],
              span(6, 150, x=near(474), y=near(153)))
    diagonal = [" " * (10 - row) + "#" for row in range(11)]
    cases.add("tile-diagonal-is-sealed", diagonal, [72, 72],
              [go(0, 3000, 3000), go(0, 3000, 3000, character=1)], span(1, 150, x=[60, 96], y=[60, 96]),
              span(1, 150, character=1, x=near(95), y=near(79)), body={"size": [2, 2]}, gravity=0,
              spawns=[[72, 72],
                      [88, 72]])  # the first aims at a tile's corner, the second at the point where two tiles meet
    cases.add("tile-start-sunk", [GROUND], [24, 155], [go(0, 120)], span(3, 150, y=near(153), speed=near(120, 0.05)))
    cases.add("tile-step-is-climbed", ["     " + "_" * 35, GROUND], [24, 153], [go(0, 120)],
              span(2, 150, ground="ground"), {
                  "y": near(149),
                  "x": [318, 324.1]
              }, body={"step_height": 4.1})
    cases.add("tile-step-is-a-wall", ["     _____", GROUND], [24, 153], [go(0, 120)], {
        "y": near(153),
        "x": near(74)
    }, body={"step_height": 3.9})


def ramps(cases: Cases) -> None:
    hill = ["      /##\\", "     /####\\", "    /######\\", GROUND]
    for speed in (30, 120, 600):
        ticks = 15000 // speed
        cases.add(f"ramp-hill-at-{speed}", hill, [24, 153], [go(0, speed)],
                  span(2, ticks, ground="ground", speed=[0.9 * speed, 1.02 * speed]), {
                      "y": near(153),
                      "x": [228, 240]
                  }, ticks=ticks)
    cases.add("ramp-leftwards", hill, [230, 153], [go(0, -120)], span(2, 125, ground="ground"), {
        "y": near(153),
        "x": [14, 26]
    }, ticks=125)
    cases.add("ramp-with-nothing-beneath", ["      /" + "#" * 20, "     /", "    /", GROUND], [24, 153], [go(0, 120)],
              span(2, 150, ground="ground"), {
                  "y": near(105),
                  "x": [298, 310]
              })
    cases.add("ramp-landing-does-not-slide", hill, [82, 20], [], span(1, 150, x=near(82)),
              span(60, 150, y=near(129, 0.1), speed=[0, 0], ground="ground"))
    cases.add("ramp-into-a-wall", ["      #", "      #", "     /#", "    /##", GROUND], [24, 153],
              [go(0, 120), go(120, 120, jump=200)], span(70, 120, speed=[0, 0.01], x=near(90), ground="ground"),
              span(122, 135, ground="air"))
    cases.add("ramp-peak-holds", ["    /\\", GROUND], [80, 20], [],
              span(60, 150, x=near(80), y=near(137, 0.1), ground="ground"))
    cases.add("ramp-jump-leaves-the-ground", hill, [24, 153], [go(0, 120), go(25, 120, jump=220)],
              span(26, 32, ground="air"))


def one_way(cases: Cases) -> None:
    shelf = ["  ====", "", GROUND]
    cases.add("one-way-is-jumped-through", shelf, [64, 153], [go(5, 0, jump=300)],
              span(70, 150, y=near(121), ground="ground"))
    cases.add("one-way-short-jump-falls-back", shelf, [64, 153], [go(5, 0, jump=220)], span(7, 31, ground="air"),
              {"y": near(153)})
    cases.add("one-way-is-walked-through", ["    ====", GROUND], [24, 153], [go(0, 120)],
              span(2, 150, speed=near(120, 0.05), y=near(153)))
    cases.add("one-way-stack-is-dropped-through", ["  ===="] * 3 + [GROUND], [64, 60],
              [go(40, 0, drop=True), go(80, 0, drop=True)], span(35, 40, y=near(105)), span(70, 80, y=near(121)),
              span(110, 150, y=near(137), ground="ground"))
    cases.add("one-way-edge-always-catches", shelf, [26.1, 100], [go(t, 0, jump=150) for t in range(30, 600, 30)],
              span(20, 600, y=[100, 121.01]), ticks=600)


def platforms(cases: Cases) -> None:
    def shuttle(*velocity: float, leg: int = 30) -> list[dict]:
        legs = [{"tick": 10 + leg * i, "velocity": [v * (-1)**i for v in velocity]} for i in range(4)]
        return legs + [{"tick": 10 + leg * 4, "velocity": [0] * len(velocity)}]

    slab: dict = {"size": [48, 8], "at": [200, 104]}
    cases.add("platform-carries-without-lag", [GROUND], [200, 93], [],
              span(11, 130, speed=near(200, 0.1), y=near(93), ground="ground"), span(40, 40, x=near(300, 0.02)),
              {"x": near(200, 0.02)}, platforms=[slab | {
                  "motion": shuttle(200, 0)
              }])
    lifts: dict[str, dict] = {"lift": {}, "one-way-lift": {"one_way": True}}
    for name, kind in lifts.items():
        cases.add(f"platform-{name}-keeps-its-rider", [GROUND], [200, 137], [], span(2, 150, ground="ground"),
                  span(11, 58, speed=near(600, 0.1)), span(22, 22, y=near(17, 0.02)), {"y": near(137, 0.02)},
                  platforms=[slab | kind | {
                      "at": [200, 148],
                      "motion": shuttle(0, -600, leg=12)
                  }])
    pusher = {"size": [16, 64], "at": [100, 128], "motion": [{"tick": 0, "velocity": [60, 0]}]}
    cases.add("platform-pushes-an-idle-body", [GROUND], [140, 153], [], {
        "x": near(264, 0.02),
        "y": near(153)
    }, platforms=[pusher])
    cases.add("characters-block-without-shoving", [GROUND], [24, 153], [go(0, 120)], {"x": near(88)},
              span(1, 150, character=1, x=near(100, 0)), spawns=[[24, 153], [100, 153]], characters_collide=True)

    disc, rest = {"size": [8, 0.2, 8], "at": [0, 1.9, 0]}, [2.895, 2.97]
    cases.add_3d("platform-3d-turntable", disc | {"motion": [{
        "tick": 30,
        "spin_degrees": 90
    }]}, [3, 2.92, 0], [], span(90, 90, x=near(0, 0.003), z=near(-3, 0.003)), span(30, 2430, y=rest, ground="ground"), {
        "x": near(3, 0.003),
        "z": near(0, 0.003)
    }, ticks=2430)
    cases.add_3d("platform-3d-fast-lift", disc | {"motion": shuttle(0, 30, 0)}, [0, 2.91, 0], [],
                 span(8, 150, ground="ground"), span(40, 40, y=[17.895, 17.97]), {"y": rest})
    sinking = disc | {"at": [0, 19.9, 0], "motion": [{"tick": 10, "velocity": [0, -3, 0]}]}
    cases.add_3d("platform-3d-jump-off-a-sinking-lift", sinking, [0, 20.91, 0], [{
        "tick": 30,
        "character": 0,
        "move": [0, 0, 0],
        "jump": 3
    }], span(8, 30, ground="ground"), span(32, 60, ground="air"), {
        "ground": "ground",
        "y": [13.895, 13.97]
    })


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    cases = Cases(parser.parse_args().out)
    for group in (tiles, ramps, one_way, platforms):
        group(cases)


if __name__ == "__main__":
    main()
