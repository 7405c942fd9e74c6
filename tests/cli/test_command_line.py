"""The commands as a user meets them."""

import base64
import csv
import json
import os
import signal
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path
from xml.etree import ElementTree

from make_cases_2d import BOX, GROUND, go, tiled_map
from meshes import box, cage, quad, ramp, write_obj

FLOOR = quad((-10, 0, -5), (-10, 0, 5), (10, 0, 5), (10, 0, -5))
CAPSULE = {"shape": "capsule", "radius": 0.5, "height": 2}
ROW = {"tick": 30, "character": 0, "move": [3, 0, 0]}
RUN = {"level": "floor.obj", "tick_rate": 60, "ticks": 90, "gravity": 10, "character": CAPSULE,
       "spawns": [[0, 1.05, 0], [0, 1.05, 2]], "inputs": [ROW]}
SLAB = {"size": [4, 1, 4], "at": [0, 2.5, 0]}
SVG = "{http://www.w3.org/2000/svg}"


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        write_obj(self.folder / "floor.obj", FLOOR)
        self.write_run()

    def write_run(self, **fields):
        (self.folder / "run.json").write_text(json.dumps(RUN | fields))

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir() if path.is_file()}

    def call(self, *arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        return subprocess.run([os.environ["SIDLE"], *arguments], cwd=self.folder, encoding="utf-8", **options)

    def output(self, *arguments):
        result = self.call(*arguments)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def trace(self, run="run.json"):
        self.output("run", run, "--trace", "trace.csv")
        return list(csv.DictReader((self.folder / "trace.csv").read_text().splitlines()))

    def assert_refused(self, message, *arguments, code=1, **options):
        """One line on standard error, nothing else, and no file changed."""
        before = self.files()
        result = self.call(*arguments, **options)
        self.assertEqual((result.returncode, result.stdout), (code, ""), result.stderr)
        self.assertRegex(result.stderr, r"\Asidle: .*\n\Z")
        self.assertIn(message, result.stderr)
        self.assertEqual(self.files(), before)


class UsageTest(InFolder):
    def test_help_names_the_commands_and_their_options(self):
        self.assertRegex(self.output("--help"), r"(?s)run .*inspect ")
        self.assertRegex(self.output("run", "--help"), r"(?s)--trace.*--svg.*--simd.*scalar")
        self.assertRegex(self.output("--version"), r"^sidle \d+\.\d+\.\d+\n")

    def test_misuse_exits_with_2(self):
        self.assert_refused("name a command", code=2)
        self.assert_refused("walk", "walk", code=2)
        self.assert_refused("RUN is required", "run", code=2)
        self.assert_refused("--fast", "run", "run.json", "--fast", code=2)
        self.assert_refused("--trace: the path is empty", "run", "run.json", "--trace", "", code=2)

    def test_an_unknown_instruction_set_gets_the_choices(self):
        self.assert_refused('"mmx" is unknown; choose from best, scalar', "run", "run.json", "--simd", "mmx")

    @unittest.skipUnless(hasattr(os, "openpty"), "needs a terminal")
    def test_a_terminal_shows_progress(self):
        try:
            screen, terminal = os.openpty()
        except OSError:
            self.skipTest("there are no pseudo-terminals here, as in a bare chroot")
        self.addCleanup(os.close, screen)
        self.assertEqual(self.call("run", "run.json", stderr=terminal).returncode, 0)
        os.close(terminal)
        shown = b""
        while b"writing" not in shown:
            shown += os.read(screen, 4096)
        self.assertIn(b"tick 0 of 90 (0%)", shown)


class InspectTest(InFolder):
    def test_json_is_one_line(self):
        write_obj(self.folder / "a crate é.OBJ", box((1, 2, 3), (10, 1, 0)))
        (line,) = self.output("inspect", "a crate é.OBJ", "--json").splitlines()
        bounds = {"min": [9.5, 0, -1.5], "max": [10.5, 2, 1.5]}
        self.assertEqual(json.loads(line), {"triangles": 12, "area": 2 * (2 + 3 + 6), "bounds": bounds})

    def test_the_plain_form_is_a_table(self):
        self.assertEqual(self.output("inspect", "floor.obj").splitlines(),
                         ["triangles  2", "area       200", "bounds     (-10, 0, -5) to (10, 0, 5)",
                          "size       20 x 0 x 10"])

    def test_a_missing_level_is_named(self):
        self.assert_refused("cellar.obj", "inspect", "cellar.obj")


class MeshOptionsTest(InFolder):
    def test_a_mesh_in_map_coordinates_needs_an_origin(self):
        corners = [(-10, -5), (-10, 5), (10, 5), (10, -5)]
        vertices = "".join(f"v {x - 400_000.1} 30 {z + 6_100_000.2}\n" for x, z in corners)
        (self.folder / "floor.obj").write_text(vertices + "f 1 2 3 4")
        self.assert_refused("set the `origin` option", "inspect", "floor.obj")
        facts = json.loads(self.output("inspect", "--origin", "-400000.1,30,6100000.2", "floor.obj", "--json"))
        self.assertEqual(facts["bounds"], {"min": [-10, 0, -5], "max": [10, 0, 5]})
        self.write_run(origin=[-400_000.1, 30, 6_100_000.2])
        self.assertAlmostEqual(float(self.trace()[-1]["y"]), 1, delta=0.02)

    def test_only_the_command_line_lets_a_gltf_file_leave_its_folder(self):
        (self.folder / "a.bin").write_bytes(bytes([0, 0, 0, 0, 0, 9, 9, 0, 0]))
        (self.folder / "level").mkdir()
        (self.folder / "level/a.gltf").write_text(json.dumps({
            "asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "buffers": [{"uri": "../a.bin"}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": 9}]}))
        self.write_run(level="level/a.gltf")
        for command in (["inspect", "level/a.gltf"], ["run", "run.json"]):
            self.assert_refused("set the `root` option", *command)
            self.output(*command, "--root", ".")
        self.write_run(level="level/a.gltf", root=".")
        self.assert_refused("root: unknown field", "run", "run.json")


class PlayingTest(InFolder):
    def test_the_last_line_counts_the_moves(self):
        summary = json.loads(self.output("run", "run.json", "--simd", "scalar").splitlines()[-1])
        self.assertEqual(list(summary), ["moves", "ns_per_move", "slowest_tick_ns", "simd", "hash"])
        self.assertRegex(summary["hash"], "^[0-9a-f]{16}$")
        self.assertEqual((summary["moves"], summary["simd"]), (2 * 90, "scalar"))

    def test_the_trace_starts_at_the_spawns_and_has_a_row_for_each_character_and_tick(self):
        rows = self.trace()
        self.assertEqual(rows[1], {"tick": "0", "character": "1", "x": "0", "y": "1.05", "z": "2", "ground": "air"})
        self.assertEqual([(int(row["tick"]), int(row["character"])) for row in rows],
                         [(tick, character) for tick in range(91) for character in range(2)])

    def test_a_move_acts_after_its_tick_and_holds_for_its_character_alone(self):
        rows = self.trace()
        for tick, x in ((30, 0), (31, 3 / 60), (90, 3)):
            self.assertAlmostEqual(float(rows[2 * tick]["x"]), x, delta=1e-3)
        self.assertEqual((rows[-1]["x"], rows[-1]["ground"]), ("0", "ground"))

    def test_a_jump_acts_once(self):
        self.write_run(inputs=[ROW | {"jump": 2}])
        in_air = [int(row["tick"]) for row in self.trace()[60::2] if row["ground"] == "air"]
        self.assertEqual(in_air[0], 31)
        self.assertAlmostEqual(in_air[-1], 30 + 60 * 2 * 2 / 10, delta=2)

    def test_gravity_acts_against_up(self):
        self.write_run(up=[0, -3, 0], ticks=60, inputs=[])
        self.assertAlmostEqual(float(self.trace()[-1]["y"]), 1.05 + 10 / 2, delta=0.1)

    def test_a_platform_moves_by_its_rows_and_is_drawn(self):
        motion = [{"tick": 30, "velocity": [4, 0, 0]}, {"tick": 60, "spin_degrees": 180}]
        self.write_run(spawns=[[1, 4.02, 0]], inputs=[], platforms=[SLAB | {"motion": motion}])
        rows = self.trace()
        for tick, place in {30: (1, 0), 60: (3, 0), 90: (2, -1)}.items():
            for axis, expected in zip("xz", place):
                self.assertAlmostEqual(float(rows[tick][axis]), expected, places=4)
        self.output("run", "run.json", "--svg", "run.svg")
        self.assertRegex((self.folder / "run.svg").read_text(), '(?s)1 platform in purple.*class="platforms"')

    def test_a_one_way_platform_is_jumped_through_and_landed_on(self):
        jump = ROW | {"move": [0, 0, 0], "jump": 9}
        for one_way, height in {True: 4, False: 1}.items():
            self.write_run(ticks=200, inputs=[jump], platforms=[SLAB | {"one_way": one_way}])
            self.assertAlmostEqual(float(self.trace()[-2]["y"]), height, delta=0.02)

    def test_characters_block_each_other_only_if_asked_to(self):
        for collide, end in {False: 3, True: 1}.items():
            self.write_run(spawns=[[0, 1.05, 0], [2, 1.05, 0]], characters_collide=collide)
            self.assertAlmostEqual(float(self.trace()[-2]["x"]), end, delta=0.04)

    def test_no_ticks_make_no_moves(self):
        self.write_run(ticks=0)
        self.assertEqual(json.loads(self.output("run", "run.json", "--svg", "still.svg"))["ns_per_move"], 0)

    def test_fields_that_ask_for_nothing_change_nothing(self):
        expected = self.trace()
        self.write_run(version=1, ticks=90.0, up=[0, 1, 0], platforms=[], characters_collide=False,
                       referee={"any": ["thing"]}, inputs=[ROW | {"drop": True}, ROW | {"tick": 500}])
        self.assertEqual(self.trace(), expected)

    def test_a_file_from_windows_in_a_folder_with_accents_plays_the_same(self):
        expected = self.trace()
        (self.folder / "mes données" / "île").mkdir(parents=True)
        write_obj(self.folder / "mes données" / "île" / "rez de chaussée.obj", FLOOR)
        text = json.dumps(RUN | {"level": "île\\rez de chaussée.obj"}, indent=2, ensure_ascii=False)
        (self.folder / "mes données" / "été 1.JSON").write_text(text, encoding="utf-8-sig", newline="\r\n")
        self.assertEqual(self.trace("mes données/été 1.JSON"), expected)


class Run2dTest(InFolder):
    def write_map_run(self, rows, spawn, inputs=(), **fields):
        """The last row's top is at y = 160, and the box is 12 wide and 14 high."""
        (self.folder / "map.tmj").write_text(json.dumps(tiled_map(rows)))
        run = {"level": "map.tmj", "gravity": 900, "character": BOX, "spawns": [spawn], "inputs": inputs}
        self.write_run(**run | fields)

    def write_plain_run(self, side, is_solid, spawns):
        cells = [int(is_solid(x, y)) for y in range(side) for x in range(side)]
        level = {"width": side, "height": side, "tileWidth": 16, "tileHeight": 16, "layers": {"collision": cells}}
        (self.folder / "map.json").write_text(json.dumps(level))
        self.write_run(level="map.json", gravity=0, character={"shape": "circle", "radius": 6}, spawns=spawns,
                       inputs=[go(0, -60, 30)])

    def assert_ends_at(self, x, y):
        last = self.trace()[-1]
        self.assertEqual((round(float(last["x"]), 2), round(float(last["y"]), 2)), (x, y))

    def picture(self):
        self.output("run", "run.json", "--svg", "run.svg")
        return ElementTree.parse(self.folder / "run.svg").getroot()

    def test_the_trace_has_two_coordinates_and_y_is_down(self):
        self.write_map_run([GROUND], [24, 100])
        self.assertEqual(self.trace()[-1], {"tick": "90", "character": "0", "x": "24", "y": "153", "ground": "ground"})

    def test_a_circle_without_gravity_slides_along_the_edge_of_a_plain_map(self):
        self.write_plain_run(8, lambda x, y: x == 7, [[24, 24]])
        self.assert_ends_at(6, 24 + 45)

    def test_a_drop_acts_once(self):
        self.write_map_run(["===", "", "===", "", GROUND], [24, 89], [go(5, 0, drop=True)])
        self.assert_ends_at(24, 121)

    def test_corner_correction_takes_a_jump_round_a_corner(self):
        for reach, x in ((0, 20), (3, 22)):
            self.write_map_run(["#", "", GROUND], [20, 153], [go(5, 0, jump=300)],
                               character=BOX | {"corner_correction": reach})
            self.assert_ends_at(x, 153)

    def test_a_map_with_nothing_solid_plays_with_a_warning(self):
        self.write_map_run([], [24, 100])
        result = self.call("run", "run.json")
        self.assertEqual(result.returncode, 0)
        self.assertRegex(result.stderr, r"\Asidle: warning: .*terrain.*\n\Z")

    def test_a_bad_field_is_named_with_its_place(self):
        mistakes: list[tuple[dict, str]] = [
            ({"character": BOX | {"radius": 6}}, "character.radius: is not for a box"),
            ({"character": BOX | {"size": [12, 0]}}, "character.size[1]: expected a number from 0.000002"),
            ({"character": BOX | {"corner_correction": -1}}, "character.corner_correction: expected a number from 0"),
            ({"spawns": [[0, 0], [0, 0, 0]]}, "spawns[1]: expected an array of 2 numbers"),
            ({"up": [1, -1]}, "axis"),
            ({"level": "floor.obj"}, "floor.obj"),
        ]
        for fields, message in mistakes:
            with self.subTest(message):
                self.write_map_run([GROUND], [24, 100], **fields)
                self.assert_refused(message, "run", "run.json")

    def test_the_picture_merges_full_tiles_and_defines_each_other_tile_once(self):
        self.write_map_run(["   /##\\ ==", GROUND, GROUND], [24, 137])
        picture = self.picture()
        self.assertEqual(next(picture.iter(SVG + "path")).get("d").count("M"), 2)
        self.assertEqual(len(list(picture.iter(SVG + "use"))), 4)
        rising, falling, shelf = next(picture.iter(SVG + "defs"))
        peaks = [min(tuple(map(float, point.split(",")))[::-1] for point in ramp[0].get("points").split())
                 for ramp in (rising, falling)]
        self.assertEqual(peaks, [(0, round(16 * 1600 / 647, 1)), (0, 0)])  # the view has a border of 3.5
        self.assertRegex(shelf[1].get("d"), r"^M0.0,0.0 39.6,0.0M19.8,0.0 19.8,-8.0$")

    def test_the_picture_of_a_large_map_stays_small(self):
        self.write_plain_run(1000, lambda x, y: (x + y) % 2, [[8, 8], [15992, 15992]])
        self.assertEqual(len(list(self.picture().iter(SVG + "image"))), 1)
        self.assertLess((self.folder / "run.svg").stat().st_size, 100_000)


class ThreadsTest(InFolder):
    def assert_threads_change_nothing(self, **fields):
        """Returns the hash."""
        self.write_run(**fields)
        outcomes = set()
        for threads in "1", "2", "3", "8":
            summary = json.loads(self.output("run", "run.json", "--threads", threads, "--trace", "trace.csv"))
            outcomes.add((summary["hash"], (self.folder / "trace.csv").read_text()))
        self.assertEqual(len(outcomes), 1)
        return summary["hash"]

    def assert_crowds_agree(self, spawns, **fields):
        """All make for the middle, so that it matters whether they collide."""
        inputs = [{"tick": 0, "character": i, "move": [-part for part in spawn]} for i, spawn in enumerate(spawns)]
        fields |= {"spawns": spawns, "inputs": inputs, "ticks": 20}
        self.assertNotEqual(self.assert_threads_change_nothing(characters_collide=False, **fields),
                            self.assert_threads_change_nothing(characters_collide=True, **fields))

    def test_any_number_of_threads_gives_the_same_hash_and_trace_in_3d(self):
        self.assert_crowds_agree([[i % 25 * 0.5 - 6, 0.55, i // 25 * 0.5 - 4] for i in range(400)],
                                 character=CAPSULE | {"radius": 0.2, "height": 1})

    def test_any_number_of_threads_gives_the_same_hash_and_trace_in_2d(self):
        (self.folder / "room.json").write_text(json.dumps(
            {"width": 20, "height": 20, "tileWidth": 16, "tileHeight": 16, "layers": {"collision": [1] + [0] * 399}}))
        self.assert_crowds_agree([[24 + i % 20 * 14, 24 + i // 20 * 14] for i in range(400)], level="room.json",
                                 gravity=0, character={"shape": "circle", "radius": 6})

    def test_the_slowest_tick_lies_between_the_mean_and_the_sum(self):
        for threads in "1", "2":
            summary = json.loads(self.output("run", "run.json", "--threads", threads))
            least, most = [(summary["ns_per_move"] + rounding) * summary["moves"] for rounding in (-0.05, 0.05)]
            self.assertGreater(least, 0)
            self.assertTrue(least / RUN["ticks"] - 1 <= summary["slowest_tick_ns"] <= most + 1, summary)

    def test_a_bad_count_is_refused(self):
        for threads in "0", "-1", "257", "1.5", "many":
            self.assert_refused("--threads", "run", "run.json", f"--threads={threads}", code=2)


class BadRunFileTest(InFolder):
    def test_a_bad_field_is_named_with_its_place(self):
        mistakes: list[tuple[dict, str]] = [
            ({"tickrate": 60}, 'run.json: tickrate: unknown field; did you mean "tick_rate"?'),
            ({"character": CAPSULE | {"max_slope": 3}}, 'character.max_slope: unknown field; did you mean "max_slope_'),
            ({"inputs": [ROW, ROW | {"Jump": 1}]}, 'inputs[1].Jump: unknown field; did you mean "jump"?'),
            ({"inputs": [ROW | {"col\nour": 1}]}, "the fields here are tick, character, move, jump, drop"),
            ({"inputs": [{"tick": 0, "character": 0}]}, "[0].move: expected an array of 3 numbers, found nothing"),
            ({"inputs": [ROW] * 12 + [ROW | {"move": [1, 2]}]}, "inputs[12].move: expected an array of 3 numbers"),
            ({"inputs": [ROW | {"character": 2}]}, "inputs[0].character: expected a whole number from 0 to 1, found 2"),
            ({"inputs": [ROW, ROW | {"tick": 29}]}, "inputs[1].tick: expected at least 30"),
            ({"inputs": [ROW | {"drop": 1}]}, "inputs[0].drop: expected true or false, found 1"),
            ({"inputs": {}}, "inputs: expected an array, found an object"),
            ({"ticks": "90"}, 'ticks: expected a whole number from 0 to 10000000, found "90"'),
            ({"ticks": None}, "ticks: expected a whole number from 0 to 10000000, found null"),
            ({"character": None}, "character: expected an object, found null"),
            ({"ticks": 1.5}, "ticks: expected a whole number"),
            ({"ticks": 10_000_001}, "ticks: expected a whole number"),
            ({"tick_rate": 0}, "tick_rate: expected a number from 0.001 to 1000000, found 0"),
            ({"gravity": -9.81}, "gravity: expected a number from 0 to"),
            ({"up": [0, 0, 0]}, "up: must not be zero"),
            ({"spawns": []}, "spawns: expected an array of 1 to 1000000 positions"),
            ({"spawns": [[0, 1e39, 0]]}, "spawns[0][1]: expected a number"),
            ({"character": CAPSULE | {"height": 0.9}}, "character.height: expected at least twice the radius, 1,"),
            ({"character": CAPSULE | {"max_slope_degrees": 90}}, "expected a number from 0 to 89, found 90"),
            ({"character": CAPSULE | {"shape": "cone"}}, 'character.shape: expected "capsule"'),
            ({"level": ""}, "level: expected the path of a file"),
            ({"level": "cellar.obj"}, "cellar.obj"),
            ({"version": 2, "wind": 1}, "a run file of version 2, and this sidle reads version 1"),
            ({"spawns": [[0, 0]]}, 'character.shape: expected "box" or "circle" in a 2D run'),
            ({"character": CAPSULE | {"corner_correction": 1}}, "character.corner_correction: is not for a capsule"),
            ({"platforms": [SLAB | {"size": [1, 0, 1]}]}, "platforms[0].size[1]: expected a number"),
            ({"platforms": [SLAB | {"motion": [{"tick": 0, "spin": 1}]}]}, "motion[0].spin: unknown field"),
            ({"platforms": [SLAB | {"motion": [{"tick": 5}, {"tick": 4}]}]}, "motion[1].tick: expected at least 5"),
            ({"characters_collide": 1}, "characters_collide: expected true or false"),
        ]
        for fields, message in mistakes:
            with self.subTest(message):
                self.write_run(**fields)
                self.assert_refused(message, "run", "run.json")

    def test_broken_text_is_explained(self):
        for text, message in [
            (b"", "run.json: the file is empty"),
            (b"[]", "run.json: expected an object"),
            (b'{\n"ticks": 1,\n}', "run.json: line 3, column 1: not valid JSON"),
            (b'// a walk\n{}', "line 1, column 1: not valid JSON: it allows no comments"),
            (b'{"ticks": 1e999}', 'line 1, column 11: the number "1e999" is too large'),
            (b'{"level": "\xe9"}', "UTF-8"),
            ("{}".encode("utf-16"), "is UTF-16; save it as UTF-8"),
            (b'{"inputs": [{}, {"tick": 1, "tick": 2}]}', "inputs[1].tick: is given twice"),
            (b"[" * 100_000, "the nesting is deeper than the limit of 32"),
        ]:
            with self.subTest(message):
                (self.folder / "run.json").write_bytes(text)
                self.assert_refused(message, "run", "run.json")

    def test_what_is_no_run_file_is_named(self):
        self.assert_refused("walk.json: cannot be read", "run", "walk.json")
        self.assert_refused("is a folder", "run", ".")

    def test_a_huge_file_is_refused(self):
        (self.folder / "big").mkdir()
        with open(self.folder / "big" / "run.json", "wb") as file:
            file.truncate(129 << 20)
        self.assert_refused("larger than the limit of 128 MiB", "run", "big/run.json")


class OutputFilesTest(InFolder):
    def test_inputs_are_never_overwritten(self):
        (self.folder / "link").symlink_to("floor.obj")
        self.assert_refused("is the run file", "run", "run.json", "--trace", "./run.json")
        self.assert_refused("is the run's level", "run", "run.json", "--svg", "link")
        self.assert_refused("both the trace and the picture", "run", "run.json", "--svg", "out", "--trace", "./out")

    def test_a_place_that_cannot_be_written_is_refused_before_the_run(self):
        self.write_run(ticks=10_000_000, spawns=[[0, 2, 0]] * 1000)
        self.assert_refused("there is no folder", "run", "run.json", "--svg", "lost/run.svg", timeout=60)
        self.assert_refused("is a folder", "run", "run.json", "--trace", ".", timeout=60)

    @unittest.skipUnless(os.name == "posix", "needs a limit on file sizes")
    def test_a_failed_write_keeps_the_older_file(self):
        import resource

        def limit_file_size():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

        (self.folder / "trace.csv").write_text("precious")
        self.assert_refused("trace.csv: cannot be written: File too large", "run", "run.json", "--trace", "trace.csv",
                            preexec_fn=limit_file_size)

    @unittest.skipUnless(os.name == "posix", "needs pipes with names")
    def test_an_interrupted_run_keeps_the_older_file(self):
        self.write_run(ticks=10_000_000)
        (self.folder / "run.svg").write_text("precious")
        before = self.files()
        os.mkfifo(self.folder / "pipe")
        command = [os.environ["SIDLE"], "run", "run.json", "--svg", "run.svg", "--trace", "pipe"]
        with subprocess.Popen(command, cwd=self.folder, stderr=subprocess.PIPE, text=True) as process:
            with open(self.folder / "pipe") as pipe:
                self.assertEqual(pipe.readline(), "tick,character,x,y,z,ground\n")
                process.send_signal(signal.SIGINT)
                pipe.read()
            self.assertIn("interrupted at tick", process.communicate()[1])
        self.assertEqual((process.returncode, self.files()), (1, before))

    def test_an_output_is_written_through_a_link(self):
        (self.folder / "kept.csv").write_text("older")
        (self.folder / "trace.csv").symlink_to("kept.csv")
        self.trace()
        self.assertTrue((self.folder / "kept.csv").read_text().startswith("tick,"))


def png_pixels(data):
    """The rows of colours in a PNG file that has a palette and no filters."""
    chunks: dict[bytes, bytes] = {}
    at = 8
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        chunks[kind] = chunks.get(kind, b"") + data[at + 8:at + 8 + size]
        at += size + 12
    stride = struct.unpack_from(">I", chunks[b"IHDR"])[0] + 1
    palette = list(struct.iter_unpack("3B", chunks[b"PLTE"]))
    indices = zlib.decompress(chunks[b"IDAT"])
    return [[palette[i] for i in indices[start + 1:start + stride]] for start in range(0, len(indices), stride)]


class PictureTest(InFolder):
    def picture(self, mesh=FLOOR, level="floor.obj", **fields):
        write_obj(self.folder / level, mesh)
        self.write_run(level=level, **fields)
        self.output("run", "run.json", "--svg", "run.svg")
        return ElementTree.parse(self.folder / "run.svg").getroot()

    def colours(self, mesh):
        """A function from x and z to the colour there. The view is the floor with a border of half a metre."""
        address = next(self.picture(mesh).iter(SVG + "image")).get("{http://www.w3.org/1999/xlink}href")
        rows = png_pixels(base64.b64decode(address.split(",")[1], validate=True))
        return lambda x, z: rows[int((z + 5.5) * 1600 / 21)][int((x + 10.5) * 1600 / 21)]

    def test_a_path_is_drawn_to_the_scale_of_the_bar(self):
        picture = self.picture()
        points = next(picture.iter(SVG + "polyline")).get("points").split()
        start, end = (float(point.split(",")[0]) for point in (points[0], points[-1]))
        bar = list(picture.iter(SVG + "rect"))[1]
        self.assertIn("2 m", [text.text for text in picture.iter(SVG + "text")])
        self.assertAlmostEqual((end - start) / float(bar.get("width")), 3 / 2, delta=0.01)

    def test_floors_slopes_and_walls_are_told_apart_under_a_lid(self):
        level = FLOOR + box((2, 1, 2), (-5, 0.5, 0)) + ramp(-8, 2, 0, 60, 2) + cage((-10, -1, -5), (10, 9, 5))
        colour = self.colours(level)
        floor, table, steep, wall = colour(5, -3), colour(-5, 0), colour(-8, 0.5), colour(-4, 0)
        self.assertGreater(sum(table), sum(floor) + 50)
        self.assertGreater(steep[0], steep[2] + 50)
        self.assertLess(max(wall), 64)

    def test_the_top_of_a_pillar_is_no_lid(self):
        colour = self.colours(FLOOR + box((2, 9, 2), (-5, 4.5, 0)))
        self.assertGreater(sum(colour(-5, 0)), sum(colour(5, -3)) + 50)

    def test_a_level_name_stays_text(self):
        name = "<b>R&D é.obj"
        self.assertEqual(next(self.picture(level=name).iter(SVG + "text")).text, name)

    def test_a_large_crowd_is_cut_to_a_thousand_paths(self):
        picture = self.picture(spawns=[[0, 1.05, 0]] * 1200, ticks=2)
        self.assertEqual(len(list(picture.iter(SVG + "polyline"))), 1000)
