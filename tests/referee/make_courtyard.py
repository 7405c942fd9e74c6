#!/usr/bin/env python3
"""Writes assets/courtyard.obj and assets/courtyard.json: a small level, and six characters that tour it."""

import json
import math
import random
from pathlib import Path

from make_crowds import CAPSULE
from meshes import Triangle, box, quad, write_obj

ASSETS = Path(__file__).resolve().parents[2] / "assets"
TICK_RATE, TICKS, SPEED = 60, 720, 4
TERRACE = 2.0  # its height

# A start, then legs of (heading in degrees from +x towards +z, seconds, and optionally a jump speed).
TOURS: list[tuple[tuple[float, float], list[tuple[float, ...]]]] = [
    ((-2, 9.5), [(-75, 1.2), (-100, 1.6), (-80, 1.9), (180, 3.05), (90, 3.2), (30, 1)]),  # stairs, then the ramp
    ((-14, 10), [(-5, 1.5), (25, 3), (-20, 2), (-60, 2.2), (-120, 1.5), (170, 1.5)]),  # along the wall, over rubble
    ((14, 2), [(-130, 1.3), (-100, 1.2), (-160, 1.3), (120, 1.2), (185, 3), (100, 2)]),  # against the bank
    ((-14.5, 5), [(-90, 3.6), (-10, 3), (20, 2.2), (70, 0.9, 5), (40, 1.5)]),  # up the ramp, and off the terrace
    ((-9, 5), [(-20, 1.3), (10, 2.5), (45, 2), (-30, 1.2), (-90, 3), (-170, 1.8)]),  # over the fountain steps
    ((13, 10), [(-150, 2), (178, 4.6), (-70, 2.8), (-20, 1.5), (60, 1)]),  # past the colonnade, over the mound
]


def block(west: float, east: float, north: float, south: float, height: float) -> list[Triangle]:
    return box((east - west, height, south - north), ((west + east) / 2, height / 2, (north + south) / 2))


def drum(x: float, z: float, radii: tuple[float, float], height: float, sides: int = 8) -> list[Triangle]:
    """Stands on the floor, with one radius at its foot and another at its top."""
    turns = [(i + 0.5) * math.tau / sides for i in range(sides)]
    foot, top = ([(x + r * math.cos(a), y, z + r * math.sin(a)) for a in turns] for r, y in zip(radii, (0, height)))
    mesh = [t for i in range(sides) for t in quad(foot[i], foot[i - 1], top[i - 1], top[i])]
    return mesh + [(top[0], top[i], top[i - 1]) for i in range(2, sides)]


def courtyard() -> list[Triangle]:
    mesh = quad((-16, 0, -12), (-16, 0, 12), (16, 0, 12), (16, 0, -12))
    for side in (-1, 1):
        mesh += box((33.2, 4, 0.6), (0, 2, side * 12.3)) + box((0.6, 4, 24), (side * 16.3, 2, 0))

    mesh += block(-16, 16, -12, -7, TERRACE)
    for i in range(9):
        mesh += block(-3, 3, -7 + 0.4 * i, -6.6 + 0.4 * i, TERRACE - 0.2 * (i + 1))
    mesh += quad((-16, TERRACE, -7), (-16, 0, 1), (-12, 0, 1), (-12, TERRACE, -7))
    mesh += [((-12, TERRACE, -7), (-12, 0, 1), (-12, 0, -7))]
    mesh += quad((6, TERRACE, -7), (7, 0, -5.8), (16, 0, -5.8), (16, TERRACE, -7))
    mesh += [((6, TERRACE, -7), (5, 0, -7), (7, 0, -5.8))]

    mesh += drum(0, 2.5, (3, 3), 0.18, sides=16) + drum(0, 2.5, (2.4, 2.4), 0.36, sides=16)
    mesh += drum(0, 2.5, (1.3, 0.7), 1.6, sides=16) + drum(-7.5, -2.5, (3, 1), 0.9, sides=12)
    for x in range(-13, -2, 2):
        mesh += drum(x, 8, (0.45, 0.45), 3.5)

    rng = random.Random(4)
    for _ in range(26):
        size = (rng.uniform(0.4, 1.6), rng.uniform(0.15, 0.6), rng.uniform(0.4, 1.1))
        at = (rng.uniform(5.5, 14.5), 0.05, rng.uniform(3, 9))
        mesh += box(size, at, rng.uniform(0, 180), rng.uniform(-18, 18))
    return mesh


def inputs() -> list[dict]:
    rows: list[dict] = []
    for character, (_, legs) in enumerate(TOURS):
        tick = 0
        for degrees, seconds, *jump in legs:
            x, z = (round(SPEED * part(math.radians(degrees)), 2) for part in (math.cos, math.sin))
            rows.append({"tick": tick, "character": character, "move": [x, 0, z]} | ({"jump": jump[0]} if jump else {}))
            tick += round(seconds * TICK_RATE)
        rows.append({"tick": tick, "character": character, "move": [0, 0, 0]})
    return sorted(rows, key=lambda row: row["tick"])


def main() -> None:
    write_obj(ASSETS / "courtyard.obj", courtyard())
    fields = {"version": 1, "level": "courtyard.obj", "tick_rate": TICK_RATE, "ticks": TICKS, "gravity": 9.81,
              "character": CAPSULE, "spawns": [[x, 0.95, z] for (x, z), _ in TOURS]}
    head = "".join(f'  "{name}": {json.dumps(value)},\n' for name, value in fields.items())
    rows = ",\n".join(f"    {json.dumps(row)}" for row in inputs())
    (ASSETS / "courtyard.json").write_text(f'{{\n{head}  "inputs": [\n{rows}\n  ]\n}}\n')


if __name__ == "__main__":
    main()
