"""Files of each format, whose content is `times` that of a usual one."""

import base64
import json
import struct
from collections.abc import Callable
from dataclasses import dataclass

SIDE = 250  # of a usual map, in cells; a usual mesh has 100 rows of them
OBJECTS = 2000


def cells(times: int) -> list[int]:
    return [i * i % 7 for i in range(SIDE * SIDE * times)]


def hills(rows: int) -> tuple[list[tuple[int, float, int]], list[tuple[int, int, int, int]]]:
    """Vertices and quads."""
    across = SIDE + 1
    vertices = [(x, x * z % 11 / 8, z) for z in range(rows + 1) for x in range(across)]
    firsts = (z * across + x for z in range(rows) for x in range(SIDE))
    return vertices, [(i, i + across, i + across + 1, i + 1) for i in firsts]


def obj(times: int) -> str:
    vertices, quads = hills(100 * times)
    return ("".join(f"v {x} {y} {z}\n" for x, y, z in vertices)
            + "".join(f"f {a + 1} {b + 1} {c + 1} {d + 1}\n" for a, b, c, d in quads))


def gltf(rows: int, nodes: int) -> str:
    vertices, quads = hills(rows)
    positions = b"".join(struct.pack("<3f", *vertex) for vertex in vertices)
    indices = b"".join(struct.pack("<6I", a, b, c, a, c, d) for a, b, c, d in quads)
    return json.dumps({
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0, "translation": [0, 0, rows * node]} for node in range(nodes)],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": len(vertices)},
                      {"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": 6 * len(quads)}],
        "bufferViews": [{"buffer": 0, "byteLength": len(positions)},
                        {"buffer": 0, "byteOffset": len(positions), "byteLength": len(indices)}],
        "buffers": [{"uri": "data:;base64," + base64.b64encode(positions + indices).decode()}]})


def tiled(times: int) -> str:
    size = f'width="{SIDE}" height="{SIDE * times}"'
    objects = "".join(f'<object x="{i % 50 * 80}" y="{i // 50 * 80}"><polygon points="0,0 40,0 40,30 20,10 0,30"/>'
                      "</object>" for i in range(OBJECTS * times))
    return (f'<map {size} tilewidth="16" tileheight="16"><tileset firstgid="1"/><layer name="Walls" {size}>'
            f'<data encoding="csv">{",".join(map(str, cells(times)))}</data></layer>'
            f'<objectgroup name="Solid">{objects}</objectgroup></map>')


def ldtk(times: int) -> str:
    layer = {"__cWid": SIDE, "__cHei": SIDE * times, "__gridSize": 16, "layerDefUid": 1}
    entities = [{"__identifier": "Coin", "px": [i % 50 * 80, i // 50 * 80], "width": 8, "height": 8}
                for i in range(OBJECTS * times)]
    layers: list[dict[str, object]] = [
        {**layer, "__identifier": "Things", "__type": "Entities", "entityInstances": entities},
        {**layer, "__identifier": "Walls", "__type": "IntGrid", "intGridCsv": cells(times)}]
    level = {"identifier": "Cave", "pxWid": 16 * SIDE, "pxHei": 16 * SIDE * times, "layerInstances": layers}
    return json.dumps({"defs": {"layers": [{"uid": 1}]}, "levels": [level]})


def plain(times: int) -> str:
    return json.dumps({"width": SIDE, "height": SIDE * times, "tileWidth": 16, "tileHeight": 16,
                       "layers": {"ground": cells(times), "collision": cells(times)}})


def run(times: int) -> str:
    characters = range(1000 * times)
    rows = [{"tick": 60 * turn, "character": i, "move": [turn, 0, 1.5]} for turn in range(10) for i in characters]
    return json.dumps({"level": "a.obj", "tick_rate": 60, "ticks": 600, "gravity": 10, "inputs": rows,
                       "character": {"shape": "capsule", "radius": 0.5, "height": 2},
                       "spawns": [[i, 1, 0] for i in characters]})


@dataclass(frozen=True)
class LevelFile:
    label: str
    reader: str  # as loading.cpp names it
    suffix: str
    text: Callable[[int], str]


LEVEL_FILES = (
    LevelFile("OBJ, 50,000 triangles", "mesh", ".obj", obj),
    LevelFile("glTF, 50,000 triangles", "mesh", ".gltf", lambda times: gltf(100 * times, 1)),
    LevelFile("glTF, 100 instances of 500 triangles", "mesh", ".gltf", lambda times: gltf(1, 100 * times)),
    LevelFile("Tiled, 62,500 cells and 2,000 polygons", "map", ".tmx", tiled),
    LevelFile("LDtk, 62,500 cells and 2,000 entities", "map", ".ldtk", ldtk),
    LevelFile("plain map, 125,000 cells", "map", ".json", plain),
    LevelFile("run file, 10,000 inputs", "run", ".json", run),
)
