"""A world of 1,000 rooms in each format, with about as much art as the editors' samples have."""

import json
import random
from collections.abc import Callable
from functools import partial
from pathlib import Path

ROOMS, ACROSS = 1000, 37
WIDTH, HEIGHT, TILE = 30, 20, 16
KINDS = 256


def walls(room: int) -> list[int]:
    """A door on each side, and some blocks above the floor."""
    blocks = random.Random(room)

    def is_wall(x: int, y: int) -> bool:
        if x in (0, WIDTH - 1):
            return not HEIGHT - 5 <= y < HEIGHT - 1
        return y in (0, HEIGHT - 1) or (y < HEIGHT - 4 and blocks.random() < 0.2)

    return [int(is_wall(x, y)) for y in range(HEIGHT) for x in range(WIDTH)]


def looks(room: int) -> list[int]:
    kinds = random.Random(room)
    return [kinds.randrange(1, KINDS) if wall else 0 for wall in walls(room)]


def corner(room: int) -> tuple[int, int]:
    return room % ACROSS * WIDTH * TILE, room // ACROSS * HEIGHT * TILE


def ldtk_level(room: int) -> dict[str, object]:
    layer = {"__cWid": WIDTH, "__cHei": HEIGHT, "__gridSize": TILE, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0}
    tiles = [{"px": [i % WIDTH * TILE, i // WIDTH * TILE], "src": [t % 16 * TILE, t // 16 * TILE], "f": 0, "t": t,
              "d": [7, i], "a": 1} for i, t in enumerate(looks(room)) if t]
    coins = [{"__identifier": "Coin", "__grid": [i, 3], "__pivot": [0, 0], "__tags": [], "iid": f"coin-{room}-{i}",
              "width": 8, "height": 8, "defUid": 4, "px": [TILE * i, 48], "fieldInstances": []} for i in range(5)]
    return {"identifier": f"Room_{room}", "iid": f"room-{room}", "worldX": corner(room)[0], "worldY": corner(room)[1],
            "worldDepth": 0, "pxWid": WIDTH * TILE, "pxHei": HEIGHT * TILE, "fieldInstances": [], "layerInstances": [
                {**layer, "__identifier": "Things", "__type": "Entities", "layerDefUid": 2, "entityInstances": coins},
                {**layer, "__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 1, "__tilesetDefUid": 3,
                 "intGridCsv": walls(room), "autoLayerTiles": tiles}]}


def ldtk_world(folder: Path, separate: bool) -> Path:
    folder.mkdir()
    levels = [ldtk_level(room) for room in range(ROOMS)]
    for room, level in enumerate(levels if separate else []):
        (folder / f"{room}.ldtkl").write_text(json.dumps(level))
        level.update(layerInstances=None, externalRelPath=f"{room}.ldtkl")
    definitions = {"layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "wall"}]}, {"uid": 2}],
                   "tilesets": [{"uid": 3, "tileGridSize": TILE, "__cWid": 16, "__cHei": 16, "relPath": "art.png"}]}
    path = folder / "world.ldtk"
    path.write_text(json.dumps({"worldLayout": "GridVania", "defs": definitions, "levels": levels}))
    return path


def tmx(room: int) -> str:
    size = f'width="{WIDTH}" height="{HEIGHT}"'
    layers = "".join(f'<layer name="{name}" {size}><data encoding="csv">{",".join(map(str, cells))}</data></layer>'
                     for name, cells in (("Art", looks(room)), ("Collision", walls(room))))
    coins = "".join(f'<object id="{i}" name="Coin" x="{TILE * i}" y="48" width="8" height="8"/>' for i in range(5))
    return (f'<map orientation="orthogonal" {size} tilewidth="{TILE}" tileheight="{TILE}">'
            f'<tileset firstgid="1" source="art.tsx"/>{layers}<objectgroup name="Things">{coins}</objectgroup></map>')


def tmj(room: int) -> str:
    size = {"width": WIDTH, "height": HEIGHT}
    layers: list[dict[str, object]] = [{"type": "tilelayer", "name": name, **size, "data": cells}
                                       for name, cells in (("Art", looks(room)), ("Collision", walls(room)))]
    coins = [{"id": i, "name": "Coin", "x": TILE * i, "y": 48, "width": 8, "height": 8} for i in range(5)]
    return json.dumps({"orientation": "orthogonal", **size, "tilewidth": TILE, "tileheight": TILE,
                       "tilesets": [{"firstgid": 1, "source": "art.tsx"}],
                       "layers": [*layers, {"type": "objectgroup", "name": "Things", "objects": coins}]})


def tiled_world(folder: Path, suffix: str) -> Path:
    folder.mkdir()
    tiles = "".join(f'<tile id="{i}"><properties><property name="sound" value="stone"/></properties></tile>'
                    for i in range(0, KINDS, 4))
    (folder / "art.tsx").write_text(f'<tileset name="art" tilewidth="{TILE}" tileheight="{TILE}" tilecount="{KINDS}">'
                                    f'<image source="art.png" width="256" height="256"/>{tiles}</tileset>')
    for room in range(ROOMS):
        (folder / f"{room}{suffix}").write_text(tmx(room) if suffix == ".tmx" else tmj(room))
    maps = [{"fileName": f"{room}{suffix}", "x": corner(room)[0], "y": corner(room)[1]} for room in range(ROOMS)]
    path = folder / "rooms.world"
    path.write_text(json.dumps({"type": "world", "maps": maps}))
    return path


def tiled_room(world: Path) -> Path:
    """The middle one."""
    return world.with_name(f"{ROOMS // 2}.tmx")


# Each writes its files into a new folder, and gives the path of the world.
WORLDS: dict[str, Callable[[Path], Path]] = {
    "LDtk, one file": partial(ldtk_world, separate=False),
    "LDtk, a file for each level": partial(ldtk_world, separate=True),
    "Tiled, JSON": partial(tiled_world, suffix=".tmj"),
    "Tiled, XML": partial(tiled_world, suffix=".tmx"),
}
