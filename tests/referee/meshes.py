"""Triangle soups for run files: building them, reading and writing OBJ, finding free spots."""

import math
import random
from collections import defaultdict
from pathlib import Path

Vec = tuple[float, float, float]
Triangle = tuple[Vec, Vec, Vec]


def add(a: Vec, b: Vec, scale: float = 1) -> Vec:
    return (a[0] + b[0] * scale, a[1] + b[1] * scale, a[2] + b[2] * scale)


def dot(a: Vec, b: Vec) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vec, b: Vec) -> Vec:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def normal(t: Triangle) -> Vec:
    return cross(add(t[1], t[0], -1), add(t[2], t[0], -1))


def turn(p: Vec, yaw: float = 0, tilt: float = 0, roll: float = 0) -> Vec:
    """Roll about z, then tilt about x (+z rises), then yaw about y; in degrees."""
    x, y, z = p
    c, s = math.cos(math.radians(roll)), math.sin(math.radians(roll))
    x, y = c * x - s * y, s * x + c * y
    c, s = math.cos(math.radians(tilt)), math.sin(math.radians(tilt))
    y, z = c * y + s * z, c * z - s * y
    c, s = math.cos(math.radians(yaw)), math.sin(math.radians(yaw))
    return (c * x + s * z, y, c * z - s * x)


def quad(a: Vec, b: Vec, c: Vec, d: Vec) -> list[Triangle]:
    return [(a, b, c), (a, c, d)]


def box(size: Vec, at: Vec, yaw: float = 0, tilt: float = 0, roll: float = 0) -> list[Triangle]:
    corners = [
        add(at, turn((x * size[0], y * size[1], z * size[2]), yaw, tilt, roll)) for x in (-0.5, 0.5)
        for y in (-0.5, 0.5) for z in (-0.5, 0.5)
    ]
    faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    return [t for face in faces for t in quad(*(corners[i] for i in face))]


def ramp(x: float, width: float, z: float, degrees: float, rise: float) -> list[Triangle]:
    """A slab whose top rises along +z from the floor at z."""
    run, thickness, a = rise / math.tan(math.radians(degrees)), 0.2, math.radians(degrees)
    at = (x, rise / 2 - math.cos(a) * thickness / 2, z + run / 2 + math.sin(a) * thickness / 2)
    return box((width, thickness, math.hypot(rise, run)), at, tilt=degrees)


def cage(lo: Vec, hi: Vec) -> list[Triangle]:
    """A sealed room of paper-thin walls that face inwards."""
    centre = add(lo, add(hi, lo, -1), 0.5)
    return [(a, c, b) for a, b, c in box(add(hi, lo, -1), centre)]


def bounds(mesh: list[Triangle]) -> tuple[Vec, Vec]:
    x, y, z = zip(*(v for t in mesh for v in t))
    return (min(x), min(y), min(z)), (max(x), max(y), max(z))


def read_obj(path: Path) -> list[Triangle]:
    vertices: list[Vec] = []
    mesh: list[Triangle] = []
    for kind, *words in filter(None, map(str.split, path.read_text(errors="replace").splitlines())):
        if kind == "v":
            vertices.append((float(words[0]), float(words[1]), float(words[2])))
        elif kind == "f":
            face = [vertices[i - 1 if i > 0 else i] for i in (int(w.split("/")[0]) for w in words)]
            mesh += [(face[0], b, c) for b, c in zip(face[1:], face[2:])]
    return mesh


def write_obj(path: Path, mesh: list[Triangle]) -> None:
    index: dict[str, int] = {}
    faces = [[index.setdefault("v %.6f %.6f %.6f\n" % v, len(index) + 1) for v in t] for t in mesh]
    path.write_text("".join(index) + "".join("f %d %d %d\n" % tuple(f) for f in faces))


def distance(p: Vec, t: Triangle) -> float:
    n = normal(t)
    edges = [(a, add(b, a, -1)) for a, b in zip(t, t[1:] + t[:1])]
    if dot(n, n) > 1e-18 and all(dot(cross(e, add(p, a, -1)), n) >= 0 for a, e in edges):
        return abs(dot(add(p, t[0], -1), n)) / math.sqrt(dot(n, n))
    return min(math.dist(p, add(a, e, min(1, max(0, dot(add(p, a, -1), e) / (dot(e, e) or 1))))) for a, e in edges)


def under_back_face(p: Vec, mesh: list[Triangle]) -> bool:
    """Is the first thing above p seen from behind, as from inside a solid?"""
    hits = []
    for t in mesh:
        n = normal(t)
        if abs(n[1]) > 1e-12:
            rise = dot(add(t[0], p, -1), n) / n[1]
            if rise > 0 and distance(add(p, (0, rise, 0)), t) < 1e-6:
                hits.append((rise, n[1] > 0))
    return bool(hits) and min(hits)[1]


def free_spots(mesh: list[Triangle], floor: list[Triangle], count: int, rng: random.Random) -> list[Vec]:
    """Centres just above `floor` where a 0.35 by 1.8 capsule touches nothing in `mesh`."""
    columns = defaultdict(list)
    for t in mesh:
        x, _, z = zip(*t)
        for i in range(math.floor(min(x) - 0.45), math.floor(max(x) + 0.45) + 1):
            for k in range(math.floor(min(z) - 0.45), math.floor(max(z) + 0.45) + 1):
                columns[i, k].append(t)
    normals = [normal(t) for t in floor]
    areas = [n[1] if n[1] > 0.8 * math.sqrt(dot(n, n)) else 0 for n in normals]
    spots: list[Vec] = []
    tries = 0
    while len(spots) < count:
        if not any(areas) or (tries := tries + 1) > 50:
            raise SystemExit("too little floor with room for a character: is the level in metres, with y up?")
        for a, b, c in rng.choices(floor, areas, k=count):
            u, v = sorted((rng.random(), rng.random()))
            p = add(add(add((0, 1.1, 0), a, u), b, v - u), c, 1 - v)
            near = columns[math.floor(p[0]), math.floor(p[2])]
            clear = all(distance(add(p, (0, y, 0)), t) > 0.43 for y in (-0.55, -0.27, 0, 0.27, 0.55) for t in near)
            if clear and len(spots) < count and not under_back_face(p, near):
                spots.append((round(p[0], 3), round(p[1], 3), round(p[2], 3)))
    return spots
