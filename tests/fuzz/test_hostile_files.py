"""Files that are made to waste memory, to block, or to reach outside: each is refused by name, under a memory cap."""

import base64
import json
import os
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

MEMORY_CAP = 512 << 20
SIDLE = os.environ["SIDLE"]
# ASan reserves terabytes of addresses, so it runs without the cap.
IS_SANITIZED = b"__asan_init" in Path(SIDLE).read_bytes()
RUN = {"level": "floor.obj", "tick_rate": 60, "ticks": 1, "gravity": 10, "spawns": [[0, 1, 0]],
       "character": {"shape": "capsule", "radius": 0.5, "height": 2}}
LEVEL = {"identifier": "Cave", "pxWid": 16, "pxHei": 16}


def cap_memory():
    import resource
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def tmx(content, attributes=""):
    return f'<map width="1" height="1" tilewidth="16" tileheight="16" {attributes}>{content}</map>'


def objects(content):
    return tmx(f'<objectgroup name="Walls">{content}</objectgroup>')


def polygon(points):
    return '<object><polygon points="' + " ".join(f"{x},{y}" for x, y in points) + '"/></object>'


def packed_layer(side, cells):
    data = base64.b64encode(zlib.compress(cells)).decode()
    return f'<layer width="{side}" height="{side}"><data encoding="base64" compression="zlib">{data}</data></layer>'


def gltf(count, **members):
    """A strip of `count` vertices, which are all at the origin and so need no data."""
    return {"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
            "accessors": [{"componentType": 5126, "type": "VEC3", "count": count}], **members}


def gltf_in(uri):
    return gltf(3, accessors=[{"componentType": 5126, "type": "VEC3", "count": 3, "bufferView": 0}],
                bufferViews=[{"buffer": 0, "byteLength": 36}], buffers=[{"uri": uri}])


@unittest.skipUnless(os.name == "posix", "needs limits on memory, and pipes with names")
class Hostile(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        (self.folder / name).write_text(content if isinstance(content, str) else json.dumps(content))
        return name

    def assert_refused(self, message, name):
        command = [SIDLE, "run" if name == "run.json" else "inspect", name]
        result = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8", timeout=120,
                                preexec_fn=None if IS_SANITIZED else cap_memory)
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertIn(message, result.stderr)


class LimitsTest(Hostile):
    def test_a_huge_file_is_not_read(self):
        for name in ("a.obj", "a.glb", "a.tmx", "a.ldtk", "run.json"):
            with self.subTest(name):
                os.truncate(self.folder / self.write(name, ""), (1 << 30) + 1)
                self.assert_refused("limit", name)

    def test_a_file_that_is_referred_to_is_counted_before_it_is_read(self):
        os.truncate(self.folder / self.write("huge", ""), 1 << 30)
        self.write("a.tsx", "<tileset/>")
        tilesets = '<tileset firstgid="1" source="a.tsx"/><tileset firstgid="2" source="huge"/>'
        self.assert_refused("more bytes in its tilesets and templates", self.write("a.tmx", tmx(tilesets)))

    def test_json_and_xml_are_counted_before_they_are_parsed(self):
        self.assert_refused("deeper than the limit of 256", self.write("a.gltf", "[" * 1_000_000))
        self.assert_refused("more values than the limit", self.write("a.ldtk", "[" + "0," * 32_000_000))
        self.assert_refused("more tags and attributes than the limit", self.write("a.tmx", tmx("<a/>" * 16_000_000)))
        self.assert_refused("deeper than the limit of 64", self.write("a.tmx", tmx("<a>" * 99_999 + "</a>" * 99_999)))

    def test_all_layers_are_counted_before_one_is_filled(self):
        self.assert_refused("than the limit of 67108864", self.write("a.tmx", tmx(2 * packed_layer(8192, bytes(16)))))

    def test_compressed_walls_earn_their_memory(self):
        layer = packed_layer(6000, (1).to_bytes(4, "little") * 6000 ** 2).replace("<layer", '<layer name="Walls"')
        self.assert_refused("for the data that it holds", self.write("a.tmx", tmx('<tileset firstgid="1"/>' + layer)))

    def test_compressed_cells_stop_at_their_declared_size(self):
        self.assert_refused("beyond its declared size", self.write("a.tmx", tmx(packed_layer(2, bytes(10_000_000)))))
        self.assert_refused("there are 4 cells", self.write("a.tmx", tmx(packed_layer(8192, bytes(16)))))

    def test_encoded_cells_are_read_no_further_than_the_first_too_many(self):
        for encoding, cells in (("csv", "0,0,!"), ("base64", "AAAAAAAA!")):
            layer = f'<layer width="1" height="1"><data encoding="{encoding}">{cells}</data></layer>'
            self.assert_refused("more cells than the 1 that", self.write("a.tmx", tmx(layer)))

    def test_a_template_counts_each_time_it_is_used(self):
        note = f'<properties><property name="note" value="{"x" * 1_000_000}"/></properties>'
        self.write("a.tx", f"<template><object>{note}</object></template>")
        self.assert_refused("take more memory", self.write("a.tmx", objects('<object template="a.tx"/>' * 10_000)))

    def test_polygons_share_one_limit_on_their_cost(self):
        # All of its 4,000 edges cross 2,000 strips on average, so each copy costs 8 million steps.
        zigzag = [((-1) ** y * (y + 1), y) for y in range(4000)]
        self.write("a.tx", f"<template>{polygon(zigzag)}</template>")
        turned = "".join(f'<object template="a.tx" rotation="{i / 1000}"/>' for i in range(400))
        self.assert_refused("double back too often", self.write("a.tmx", objects(turned)))

    def test_a_concave_face_has_a_limit_on_its_cost(self):
        corners = 99_998
        vertices = "".join(f"v {i} 0 {i % 2 + 1}\n" for i in range(corners)) + f"v {corners} 0 0\nv 0 0 0\n"
        face = "f " + " ".join(str(i + 1) for i in range(corners + 2))
        self.assert_refused("too many concave corners", self.write("a.obj", vertices + face))

    def test_cheap_faces_save_no_steps_for_a_costly_one(self):
        # A face without an ear takes 2 * n * n steps: 84.5 million here. The corners before it would earn 8 million.
        faces = "f 1 1 1 1\n" * 10_000 + "f" + " 1" * 6_500
        self.assert_refused("line 10002: the faces have too many concave", self.write("a.obj", "v 0 0 0\n" + faces))

    def test_instances_are_counted_before_one_is_made(self):
        self.assert_refused("more triangles than", self.write("a.gltf", gltf(10_002, nodes=[{"mesh": 0}] * 5001)))

    def test_a_small_gltf_file_cannot_declare_much_data(self):
        self.assert_refused("for the data that the file holds", self.write("a.gltf", gltf(49_000_000)))

    def test_a_run_file_is_read_no_further_than_its_first_spawn_too_many(self):
        self.write("run.json", '{"spawns": [' + "[]," * 15_000_000)
        self.assert_refused("spawns: is longer than the limit of 1000000", "run.json")
        self.write("run.json", RUN | {"platforms": [{}] * 100_001})
        self.assert_refused("platforms: is longer than the limit of 100000", "run.json")


class ReferencesTest(Hostile):
    def assert_refused_everywhere(self, message, name):
        for referrer, content in [
            ("a.gltf", gltf_in(name)),
            ("a.tmx", tmx(f'<tileset firstgid="1" source="{name}"/>')),
            ("a.tmx", objects(f'<object template="{name}"/>')),
            ("a.ldtk", {"defs": {}, "levels": [LEVEL | {"externalRelPath": name}]}),
            ("run.json", RUN | {"level": name}),
            ("run.json", RUN | {"level": name, "spawns": [[0, 0]], "character": {"shape": "circle", "radius": 1}}),
        ]:
            with self.subTest(referrer=referrer, name=name):
                self.assert_refused(message, self.write(referrer, content))

    def test_a_pipe_is_never_opened(self):
        os.mkfifo(self.folder / "pipe.obj")
        (self.folder / "link.obj").symlink_to("pipe.obj")
        for name in ("pipe.obj", "link.obj"):
            self.assert_refused_everywhere("a device, a pipe or a socket", name)

    def test_a_folder_is_no_file(self):
        (self.folder / "folder.obj").mkdir()
        self.assert_refused_everywhere("a folder, not a file", "folder.obj")

    def test_a_url_or_a_network_path_is_refused_as_text(self):
        for name in ("https://levels.invalid/a.obj", "file://levels.invalid/a.obj", "//levels.invalid/share/a.obj",
                     r"\\levels.invalid\share\a.obj"):
            self.assert_refused_everywhere("never a URL or a network path", name)

    def test_escapes_do_not_hide_a_network_path(self):
        self.assert_refused("never a URL", self.write("a.gltf", gltf_in("%2F%5Clevels.invalid/a.bin")))
