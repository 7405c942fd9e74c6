#!/usr/bin/env python3
"""Writes the behaviour cases: one character, one small level, and bounds on what must happen."""

import argparse
import json
import math
from pathlib import Path

from make_crowds import CAPSULE
from meshes import Triangle, Vec, box, quad, ramp, turn, write_obj

REST = 0.9  # the centre's height over a flat floor
SLACK = 0.07  # the thickest skin that a controller may keep
FLOOR = box((80, 1, 80), (0, -0.5, 0))


def on(height: float) -> list[float]:
    return [height + REST - 0.005, height + REST + SLACK]


def go(tick: int, x: float, z: float, **more: float) -> dict:
    return {"tick": tick, "character": 0, "move": [x, 0, z], **more}


def span(first: int, last: int, **bounds: object) -> dict:
    return {"from": first, "to": last, **bounds}


def slope(degrees: float) -> list[Triangle]:
    """A wide slope through the origin that rises along +z, made of half-metre squares."""
    def point(i: int, k: int) -> Vec:
        return turn((i / 2, 0, k / 2), tilt=degrees)

    return [
        t for i in range(-30, 30) for k in range(-30, 30)
        for t in quad(point(i, k), point(i, k + 1), point(i + 1, k + 1), point(i + 1, k))
    ]


def over_slope(degrees: float) -> Vec:
    return (0, 0.55 + 0.40 / math.cos(math.radians(degrees)), 0)


def stairs(rise: float, tread: float, count: int) -> list[Triangle]:
    """From z = 2 up along +z to a long landing."""
    return [t for i in range(count) for t in box((20, rise, 30), (0, rise * (i + 0.5), 17 + tread * i))]


def ledge(height: float) -> list[Triangle]:
    return FLOOR + stairs(height, 0, 1)


def bevel(degrees: float, height: float) -> list[Triangle]:
    z = 2 + height / math.tan(math.radians(degrees))
    return FLOOR + quad((-9, 0, 2), (-9, height, z), (9, height, z), (9, 0, 2)) + quad(
        (-9, height, z), (-9, height, 30), (9, height, 30), (9, height, z))


def wall(at: Vec, yaw: float = 0, tilt: float = 0) -> list[Triangle]:
    return box((40, 12, 0.2), at, yaw, tilt)


class Cases:
    def __init__(self, out: Path, yaw: float) -> None:
        self.out, self.yaw = out, yaw
        (out / "levels").mkdir(parents=True, exist_ok=True)

    def add(self, name: str, mesh: list[Triangle], inputs: list[dict], *expect: dict, start: Vec = (0, 0.95, 0),
            ticks: int = 150, rate: int = 60, grace: int = 0, **character: float) -> None:
        """Bounds on x and z are in the case's own frame; the referee turns positions back by `yaw_degrees`."""
        write_obj(self.out / "levels" / f"{name}.obj",
                  [(turn(a, self.yaw), turn(b, self.yaw), turn(c, self.yaw)) for a, b, c in mesh])
        run = {
            "level": f"levels/{name}.obj",
            "tick_rate": rate,
            "ticks": ticks,
            "gravity": 9.81,
            "character": CAPSULE | character,
            "spawns": [turn(start, self.yaw)],
            "inputs": [row | {
                "move": turn(row["move"], self.yaw)
            } for row in inputs],
            "referee": {
                "expect": expect,
                "grace_ticks": grace,
                "yaw_degrees": self.yaw
            },
        }
        (self.out / f"{name}.json").write_text(json.dumps(run, indent=1))


def walls(cases: Cases) -> None:
    cases.add("wall-slide-keeps-tangent", FLOOR + wall((0, 0, 1.1)), [go(20, 3, 3)],
              span(60, 150, speed=[2.95, 3.05], z=[0.65 - SLACK, 0.655], ground="ground"))
    bricks = [t for i in range(-2, 20) for j in range(3) for t in box((1, 1, 1), (i, j + 0.5, 1.5))]
    cases.add("wall-of-bricks-has-no-seams", FLOOR + bricks, [go(20, 1, 4)], span(60, 150, speed=[0.98, 1.02], y=on(0)))
    slabs = [t for i in range(-1, 14) for k in range(-1, 14) for t in box((1, 1, 1), (i, -0.5, k))]
    cases.add("floor-of-slabs-has-no-seams", slabs, [go(20, 3, 2)],
              span(30, 150, speed=[3.58, 3.63], y=on(0), ground="ground"))
    for name, half in (("sharp", 10), ("right", 45), ("wide", 80)):
        cases.add(f"corner-{name}-comes-to-rest", FLOOR + wall((0, 0, 5), 90 - half) + wall((0, 0, 5), half - 90),
                  [go(20, 0.2, 5)], span(140, 200, speed=[0, 0.005], ground="ground"), ticks=200)
    cases.add("leaning-ceiling-comes-to-rest", FLOOR + box((20, 0.2, 20), (0, 2.2, 1), tilt=-15), [go(20, 0, 5)],
              span(90, 150, speed=[0, 0.005], y=on(0), ground="ground"))
    cases.add("leaning-ceiling-is-walked-along", FLOOR + box((20, 0.2, 20), (0, 2.2, 1), tilt=-15), [go(20, 2, 4)],
              span(90, 150, speed=[1.95, 2.05], y=on(0)))
    cases.add("dash-covers-its-distance", FLOOR, [go(20, 0, 300), go(25, 0, 0)], {"z": [24.9, 25.1], "y": on(0)})
    cases.add("dash-slides-along-a-wall", FLOOR + wall((0, 0, 1.1)), [go(20, 100, 100), go(30, 0, 0)],
              {"x": [16.4, 16.9]})
    door = box((10, 4, 0.2), (-5.42, 2, 3)) + box((10, 4, 0.2), (5.42, 2, 3))
    cases.add("door-is-entered-off-centre", FLOOR + door, [go(20, 0, 4)], {"z": [6, 9]}, start=(0.2, 0.95, 0))
    slit = box((10, 4, 0.2), (-5.33, 2, 3)) + box((10, 4, 0.2), (5.33, 2, 3))
    cases.add("slit-is-not-entered", FLOOR + slit, [go(20, 0, 8)], span(100, 150, z=[2.4, 2.9], speed=[0, 0.005]))
    sheet = quad((-20, -1, 3), (-20, 9, 3), (20, 9, 3), (20, -1, 3))
    cases.add("sheet-stops-a-bullet", FLOOR + sheet, [go(20, 0, 3000)], span(22, 150, z=[2.65 - SLACK, 2.655]))
    cases.add("sheet-stops-from-behind", FLOOR + sheet, [go(20, 0, -5)], {"z": [3.345, 3.35 + SLACK]},
              start=(0, 0.95, 6))


def slopes(cases: Cases) -> None:
    for degrees in (5, 30, 48):
        cases.add(f"slope-{degrees}-idle-stays-put", slope(degrees), [],
                  span(40, 300, speed=[0, 1e-4], z=[-0.02, 0.02], ground="ground"), start=over_slope(degrees),
                  ticks=300)
    for name, x, z in (("up", 0, 4), ("down", 0, -4), ("across", 4, 0)):
        straight = {"z": [-0.03, 0.03]} if x else {"x": [-0.01, 0.01]}
        cases.add(f"slope-{name}-keeps-speed", slope(35), [go(30, x, z)],
                  span(35, 150, speed=[3.9, 4.1], ground="ground", **straight), start=over_slope(35))
    cases.add("slope-stop-does-not-hop", slope(35), [go(30, 0, 8), go(60, 0, 0)],
              span(63, 150, speed=[0, 1e-4], ground="ground"), start=over_slope(35))
    cases.add("crest-is-not-a-launch", FLOOR + ramp(0, 6, 2, 40, 2) + box((6, 2, 30), (0, 1, 19.39)), [go(20, 0, 9)],
              span(20, 150, ground="ground"), {"y": on(2)})
    for degrees in (53, 70):
        steep = FLOOR + ramp(0, 40, 2, degrees, 6)
        cases.add(f"steep-{degrees}-is-not-climbed", steep, [go(20, 0, 6)], span(20, 150, y=[0.89, 1.0]),
                  span(90, 150, speed=[0, 0.005], ground="ground"))
        cases.add(f"steep-{degrees}-is-walked-along", steep, [go(20, 3, 3)],
                  span(90, 150, level_speed=[2.9, 3.1], y=[0.89, 1.0], ground="ground"))
    cases.add("steep-is-not-climbed-by-jumping", FLOOR + ramp(0, 40, 2, 60, 12),
              [go(t, 0, 6, jump=5) for t in range(20, 400, 5)], span(20, 400, y=[0.89, 2.4]), ticks=400)
    cases.add("steep-is-slid-down", slope(65), [], span(40, 60, ground="steep"), {"y": [-12, -2]}, start=over_slope(65),
              ticks=80)
    gully = box((0.2, 8, 30), (-1.1, 2, 0), roll=25) + box((0.2, 8, 30), (1.1, 2, 0), roll=-25)
    cases.add("gully-holds-and-lets-go", gully, [go(90, 0, 3), go(150, 0, 0, jump=5)],
              span(70, 90, speed=[0, 0.005], ground="ground"), span(100, 150, level_speed=[2.9, 3.1]),
              span(170, 175, y=[2.1, 3.2]), start=(0, 2, 0), ticks=180)


def steps(cases: Cases) -> None:
    for height in (0.02, 0.15, 0.29):
        cases.add(f"step-{height}-is-climbed", ledge(height), [go(20, 0, 4)], span(20, 150, ground="ground"), {
            "y": on(height),
            "z": [8, 8.8]
        })
    for height in (0.33, 0.6):
        cases.add(f"step-{height}-is-a-wall", ledge(height), [go(20, 0, 4)], span(20, 150, y=on(0)),
                  span(90, 150, speed=[0, 0.005]))
    cases.add("step-is-climbed-slowly", ledge(0.25), [go(20, 0, 0.3)], {"y": on(0.25), "z": [2.5, 3.0]}, ticks=600)
    cases.add("step-is-climbed-aslant", ledge(0.25), [go(20, 3.8, 1)], {
        "y": on(0.25),
        "z": [2.3, 3.1]
    }, start=(-5, 0.95, 0), ticks=200)
    cases.add("step-taller-than-radius", ledge(0.48), [go(20, 0, 4)], {"y": on(0.48), "z": [7.5, 8.8]}, step_height=0.5)
    cases.add("step-under-low-ceiling",
              ledge(0.1) + box((20, 0.2, 30), (0, 2.15, 10)), [go(20, 0, 4)], {
                  "y": on(0.1),
                  "z": [8, 8.8]
              })
    cases.add("step-without-headroom",
              ledge(0.25) + box((20, 0.2, 30), (0, 2.08, 10)), [go(20, 0, 4)],
              span(90, 150, z=[1.4, 2.0], speed=[0, 0.005]))
    for degrees in (55, 65):
        cases.add(f"bevel-{degrees}-is-climbed", bevel(degrees, 0.27), [go(20, 0, 4)], {"y": on(0.27), "z": [8, 8.8]})
        cases.add(f"bevel-{degrees}-is-climbed-slowly", bevel(degrees, 0.27), [go(20, 0, 0.3)], {
            "y": on(0.27),
            "z": [2.5, 3]
        }, ticks=600)
    cases.add("thin-sill-is-stepped-over", FLOOR + quad((-9, 0, 2), (-9, 0.2, 2), (9, 0.2, 2), (9, 0, 2)),
              [go(20, 0, 4)], {
                  "y": on(0),
                  "z": [8, 8.8]
              })
    treads = [t for i in range(9) for t in box((9, 0.04, 0.25), (0, 0.2 * i + 0.18, 2.125 + 0.3 * i))] + box(
        (9, 0.04, 30), (0, 1.98, 19.7))
    cases.add("open-stairs-are-climbed", FLOOR + treads, [go(20, 0, 4)], span(20, 150, ground="ground"), {
        "y": on(2),
        "z": [7, 8.8]
    })
    for rate in (20, 60, 500):
        cases.add(f"stairs-up-at-{rate}-hz", FLOOR + stairs(0.2, 0.3, 10), [go(rate // 2, 0, 4)],
                  span(rate // 2, 3 * rate, ground="ground"), {
                      "y": on(2),
                      "z": [8, 10.2]
                  }, ticks=3 * rate, rate=rate)
        cases.add(f"stairs-down-at-{rate}-hz", FLOOR + stairs(0.2, 0.3, 10), [go(rate // 2, 0, -4)],
                  span(rate // 2, 3 * rate, ground="ground"), {
                      "y": on(0),
                      "z": [-4.2, -2]
                  }, start=(0, 2.95, 6), ticks=3 * rate, rate=rate)
    cases.add("stairs-beside-a-wall", FLOOR + stairs(0.2, 0.3, 10) + wall((0.6, 0, 10), 90), [go(20, 2, 4)], {
        "y": on(2),
        "z": [6.5, 8.8]
    })
    cases.add("stairs-idle-stays-put", FLOOR + stairs(0.2, 0.3, 10), [go(20, 0, 4), go(70, 0, 0)],
              span(85, 150, speed=[0, 1e-4], ground="ground"))
    cases.add("drop-beyond-snap-is-a-fall", ledge(1.5), [go(20, 0, -4)], span(49, 60, ground="air", speed=[3.9, 6]),
              {"y": on(0)}, start=(0, 2.45, 3.4))


def jumps(cases: Cases) -> None:
    cases.add("jump-is-not-snapped-down", FLOOR, [go(20, 0, 0, jump=2)], span(31, 33, y=[1.07, 1.2], ground="air"), {
        "y": on(0),
        "ground": "ground"
    })
    cases.add("jump-along-a-wall-keeps-height", FLOOR + wall((0, 0, 0.55)), [go(20, 0, 5, jump=5)],
              span(49, 52, y=[2.1, 2.3]), {"y": on(0)})
    cases.add("tall-ledge-is-not-caught", ledge(1.8), [go(20, 0, 4), go(60, 0, 4, jump=5)], {"y": on(0)}, ticks=200)
    cases.add("ceiling-ends-a-jump", FLOOR + box((20, 0.2, 20), (0, 2.3, 0)), [go(20, 0, 0, jump=8)],
              span(45, 150, y=on(0), ground="ground"))
    cases.add("long-fall-lands-on-a-sheet", quad((-9, 0, -9), (-9, 0, 9), (9, 0, 9), (9, 0, -9)), [], {
        "y": on(0),
        "ground": "ground"
    }, start=(0, 2000, 0), ticks=220, rate=10)
    cases.add("start-sunk-in-the-floor", FLOOR, [], span(10, 150, y=on(0), x=[-0.01, 0.01], z=[-0.01, 0.01]),
              start=(0, 0.7, 0), grace=10)
    cases.add("start-sunk-in-a-corner", FLOOR + wall((0, 0, 0.3)) + wall((0.3, 0, 0), 90), [],
              span(10, 150, y=on(0), x=[-0.15 - SLACK, -0.145], z=[-0.15 - SLACK, -0.145]), start=(0, 0.8, 0), grace=10)
    cases.add("start-exactly-touching", FLOOR + wall((0, 0, 0.45)), [go(0, 4, 0)],
              span(5, 150, speed=[3.95, 4.05], y=on(0)), start=(0, 0.9, 0))
    slivers: list[Triangle] = [((0, 0, 1), (0, 0, 1), (0, 0, 1)), ((-1, 0, 2), (0, 0, 2), (1, 0, 2)),
                               ((-5, 0, 3), (0, 0, 3.000001), (5, 0, 3))]
    cases.add("degenerate-triangles-are-harmless", FLOOR + FLOOR + slivers, [go(20, 0, 4)],
              span(25, 150, speed=[3.95, 4.05], y=on(0)))
    cases.add("huge-triangles-are-smooth", box((8000, 1, 8000), (0, -0.5, 0)), [go(20, 3, 3)],
              span(25, 150, speed=[4.2, 4.29], y=on(0), ground="ground"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--yaw", type=float, default=0, help="turn every case about the vertical by this many degrees")
    args = parser.parse_args()
    cases = Cases(args.out, args.yaw)
    for group in (walls, slopes, steps, jumps):
        group(cases)


if __name__ == "__main__":
    main()
