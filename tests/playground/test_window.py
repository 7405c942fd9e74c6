"""sidle-playground in a real window, on an X server of each test's own, from a folder that is not the checkout."""

import os
import re
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

PLAYGROUND = os.environ["SIDLE_PLAYGROUND"]
SAMPLES = ["maze", "arena", "crates", "course", "village", "platformer", "horde"]
PATIENCE = 300  # seconds; only a hang takes this long
SMALL = ("--size", "800x480")


def floor(height):
    corners = "".join(f"v {x} {height} {z}\n" for x, z in [(-20, -20), (-20, 20), (20, 20), (20, -20)])
    return corners + "f 1 2 3 4\n"


def png_size(path):
    header = path.read_bytes()[:24]
    assert header.startswith(b"\x89PNG")
    return struct.unpack(">II", header[16:])


def write_png(path, rows):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 2, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + b"".join(map(bytes, row)) for row in rows))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b""))


def read_png(path):
    """The rows of a screenshot, each a list of colours."""
    width, height = png_size(path)
    data, packed = path.read_bytes()[8:], b""
    while data:
        length = struct.unpack(">I", data[:4])[0]
        packed += data[8:8 + length] if data[4:8] == b"IDAT" else b""
        data = data[12 + length:]
    data, stride = zlib.decompress(packed), 1 + 3 * width
    rows, above = [], bytearray(3 + 3 * width)
    for start in range(0, height * stride, stride):
        kind, row = data[start], bytearray(3) + data[start + 1:start + stride]
        for i in range(3, len(row)):
            near = row[i - 3], above[i], above[i - 3]
            paeth = min(near, key=lambda it: abs(near[0] + near[1] - near[2] - it)) if kind == 4 else 0
            row[i] = (row[i] + (0, near[0], near[1], (near[0] + near[1]) // 2, paeth)[kind]) % 256
        rows.append([tuple(row[i:i + 3]) for i in range(3, len(row), 3)])
        above = row
    return rows


def stop(process):
    process.terminate()
    try:
        process.communicate(timeout=PATIENCE)
    finally:
        process.kill()


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.environment = {name: value for name, value in os.environ.items()
                            if name not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")}
        # Mesa does not free all that it allocates.
        self.environment.update(ASAN_OPTIONS="detect_leaks=0", XDG_CACHE_HOME=str(self.folder))

    def play(self, *arguments):
        return subprocess.run([PLAYGROUND, *arguments], cwd=self.folder, env=self.environment, capture_output=True,
                              encoding="utf-8", timeout=PATIENCE)

    def assert_refused(self, status, words, *arguments):
        result = self.play(*arguments)
        self.assertEqual(result.returncode, status)
        self.assertRegex(result.stderr, rf"\Asidle-playground: [^\n]*{re.escape(words)}[^\n]*\n\Z")


class OnDisplay(InFolder):
    def setUp(self):
        super().setUp()
        # It picks a free display, and prints the number when it is ready.
        server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp",
                                   "-noreset"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.addCleanup(stop, server)
        self.environment.update(DISPLAY=f":{int(server.stdout.readline())}", SDL_VIDEODRIVER="x11")

    def xdotool(self, *words):
        return subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True, stdout=subprocess.PIPE,
                              text=True, timeout=PATIENCE).stdout.strip()

    def open(self, *arguments):
        """Starts paused, so that only the key N makes a tick, however slow the machine is."""
        self.process = subprocess.Popen([PLAYGROUND, *arguments, "--paused", *SMALL], cwd=self.folder,
                                        env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                        encoding="utf-8")
        self.addCleanup(stop, self.process)
        self.window = self.xdotool("search", "--sync", "--onlyvisible", "--name", "^sidle: ")
        self.xdotool("windowfocus", "--sync", self.window)

    def step(self, ticks, *held):
        # SDL takes a key that goes up and down within 2 ms for a repeat.
        for key in held:
            self.xdotool("keydown", key)
        self.xdotool("key", "--delay", 20, *["n"] * ticks)
        for key in held:
            self.xdotool("keyup", key)

    def wait_for_line(self, words):
        self.assertTrue(any(words in line for line in iter(self.process.stdout.readline, "")), f"no line has {words}")

    def quit(self):
        """Returns the last line, and the hero's position from it."""
        self.xdotool("key", "Escape")
        output = self.process.communicate(timeout=PATIENCE)[0]
        self.assertEqual(self.process.returncode, 0, output)
        line = output.splitlines()[-1]
        return line, [float(number) for number in re.search(r"; at ([^;]*)", line)[1].split(",")]

    def start_of(self, game):
        line = self.play(game, "--smoke-test", "--ticks", "0", *SMALL).stdout
        return [float(number) for number in re.search(r"; at ([^;]*)", line)[1].split(",")]


class PlaygroundSmokeTest(OnDisplay):
    def test_each_sample_passes_its_route_and_draws_a_picture_of_its_own(self):
        self.assertEqual(self.play("--list").stdout.split(), SAMPLES)
        for name in SAMPLES:
            with self.subTest(name):
                result = self.play(name, "--smoke-test", "--screenshot", f"{name}.png", *SMALL)
                self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
                self.assertTrue(result.stdout.startswith(f"{name}: "))
                self.assertEqual(png_size(self.folder / f"{name}.png"), (800, 480))
        self.assertEqual(len({path.read_bytes() for path in self.folder.glob("*.png")}), len(SAMPLES))

    def test_each_overlay_and_view_changes_the_picture(self):
        looks = [(), ("--view", "first"), ("--crowd",)]
        looks += [("--show", name) for name in ("shapes", "hidden", "contacts", "ground", "path")]
        pictures = set()
        for look in looks:
            view = () if "--view" in look else ("--view", "third")
            result = self.play("course", "--smoke-test", "--ticks", "30", "--screenshot", "a.png", *SMALL, *view, *look)
            self.assertEqual(result.returncode, 0, result.stderr)
            pictures.add((self.folder / "a.png").read_bytes())
        self.assertEqual(len(pictures), len(looks))

    def test_a_route_that_goes_wrong_fails(self):
        (self.folder / "cell.json").write_text(
            '{"width": 1, "height": 1, "tileWidth": 16, "tileHeight": 16, "layers": {"collision": [0]}}')
        result = self.play("cell.json", "--smoke-test", "--view", "top", *SMALL)
        self.assertEqual(result.returncode, 1)
        self.assertIn("FAILED", result.stdout)


class PlaygroundKeysTest(OnDisplay):
    def test_letters_and_arrows_move_the_player_four_units_a_tick(self):
        x, y = self.start_of("arena")
        self.open("arena")
        self.step(10, "d")
        self.step(5, "Up")
        line, position = self.quit()
        self.assertIn("arena: 15 ticks", line)
        self.assertEqual(position, [x + 10 * 4, y - 5 * 4])

    def test_a_digit_chooses_a_sample_and_r_resets_it(self):
        start = self.start_of("arena")
        self.open("village")
        self.xdotool("key", "2")
        self.step(10, "s")
        self.step(1, "r")
        line, position = self.quit()
        self.assertIn("arena: 11 ticks", line)
        self.assertEqual(position, start)

    def test_space_jumps_and_c_adds_a_crowd(self):
        height = self.start_of("course")[1]
        self.open("course")
        self.step(5)
        self.step(10, "space")
        self.xdotool("key", "c")
        line, position = self.quit()
        self.assertGreater(position[1], height + 0.3)
        self.assertIn("wanderers 1000", line)

    def test_escape_frees_a_captured_mouse_and_only_then_quits(self):
        self.open("course")
        self.xdotool("mousemove", "--window", self.window, 100, 100, "click", 1, "key", "Escape")
        self.step(3)
        self.assertIn("course: 3 ticks", self.quit()[0])

    def test_an_image_that_is_saved_reloads_a_map(self):
        (self.folder / "a.tmx").write_text(
            '<map width="2" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" tilewidth="8" tileheight="8">'
            '<image source="sheet.png"/></tileset><layer width="2" height="1"><data encoding="csv">1,1</data></layer>'
            '<objectgroup><object name="Player" x="4" y="4"/></objectgroup></map>')
        self.open("a.tmx", "--screenshot", "last.png")
        write_png(self.folder / "sheet.png", [[(1, 2, 3)] * 8] * 8)
        self.wait_for_line("loaded a.tmx")
        self.quit()
        self.assertEqual(read_png(self.folder / "last.png")[240][400], (1, 2, 3))

    def test_the_window_resizes(self):
        self.open("arena", "--screenshot", "last.png")
        self.xdotool("windowsize", "--sync", self.window, 700, 600)
        self.quit()
        self.assertEqual(png_size(self.folder / "last.png"), (700, 600))

    def test_a_level_is_reloaded_when_saved_and_a_broken_one_ends_nothing(self):
        level = self.folder / "my floor.obj"
        level.write_text(floor(0))
        self.open(level.name)
        level.write_text("v 0 0 0\nf 1 2 3\n")
        self.wait_for_line("sidle-playground: my floor.obj")
        level.write_text(floor(-1))
        self.wait_for_line("loaded my floor.obj")
        self.step(40)
        self.assertAlmostEqual(self.quit()[1][1], -1 + 1.8 / 2, delta=0.02)


class PlaygroundArtTest(InFolder):
    RED, GREEN, BLUE, WHITE, MAGENTA = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (255, 0, 255)

    def picture(self, tile, colour_at, layers):
        """Of a map of 9 by 6 tiles, as a function of a place in tiles. The sheet has magenta all round its tile 5."""
        write_png(self.folder / "sheet.png",
                  [[colour_at(x / tile - 1, y / tile - 1) if x // tile == y // tile == 1 else self.MAGENTA
                    for x in range(3 * tile)] for y in range(3 * tile)])
        size = f'tilewidth="{tile}" tileheight="{tile}"'
        text = "".join(f'<layer width="9" height="6" opacity="{opacity}"><data encoding="csv">'
                       f'{",".join(map(str, cells))}</data></layer>' for opacity, cells in layers)
        (self.folder / "a.tmx").write_text(
            f'<map width="9" height="6" {size}><tileset firstgid="1" {size} columns="3"><image source="sheet.png"/>'
            f'</tileset>{text}<objectgroup><object name="Player" x="{8.5 * tile}" y="{4.5 * tile}"/>'
            '</objectgroup></map>')
        result = self.play("a.tmx", "--smoke-test", "--ticks", "0", "--size", "480x320", "--screenshot", "a.png")
        self.assertEqual(result.returncode, 0, result.stderr)
        rows = read_png(self.folder / "a.png")
        points = 0.95 * 480 / 9  # in a tile
        return lambda x, y: rows[int(160 + (y - 3) * points)][int(240 + (x - 4.5) * points)]

    def test_no_seam_or_neighbour_shows_in_art_that_is_enlarged_or_shrunk(self):
        for tile in (7, 128):
            colour_at = self.picture(tile, lambda x, y: self.GREEN, [(1, [5] * 54)])
            self.assertEqual({colour_at(x / 60, y / 60) for x in range(2, 480) for y in range(130, 230)}, {self.GREEN})

    def test_flips_and_a_see_through_layer_are_drawn_as_in_the_editor(self):
        def quarters(x, y):
            return [[self.RED, self.GREEN], [self.BLUE, self.WHITE]][y >= 0.5][x >= 0.5]
        flips = [5, 5 | 1 << 31, 5 | 1 << 30, 5 | 1 << 29, 5]
        colour_at = self.picture(8, quarters, [(1, [0] * 27 + flips + [0] * 22), (0.4, [0] * 31 + [1] + [0] * 22)])
        upper_right = [colour_at(column + 0.75, 3.25) for column in range(5)]
        self.assertEqual(upper_right[:4], [self.GREEN, self.RED, self.WHITE, self.BLUE])
        for channel, share in zip(upper_right[4], (0.4, 0.6, 0.4)):
            self.assertAlmostEqual(channel, 255 * share, delta=1)


class PlaygroundCommandLineTest(InFolder):
    def test_without_a_display_it_says_so(self):
        self.assert_refused(1, "no display", "arena")

    def test_a_smoke_test_needs_no_display(self):
        result = self.play("arena", "--smoke-test", "--screenshot", "arena.png", *SMALL)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(png_size(self.folder / "arena.png"), (800, 480))

    def test_mistakes_get_one_line_that_names_the_cause(self):
        self.assert_refused(2, ", ".join(SAMPLES), "areena")
        self.assert_refused(1, "missing.tmx", "missing.tmx")
        self.assert_refused(2, "--smoke-test requires GAME", "--smoke-test")
        self.assert_refused(2, "--show", "arena", "--show", "all")
        self.assert_refused(1, "no/a.png: cannot be written", "arena", "--smoke-test", "--screenshot", "no/a.png")
        self.assert_refused(2, "'a.jpg' must end in .png", "arena", "--smoke-test", "--screenshot", "a.jpg")
        for size in ("800", "320x320", "800x", "800x600x2", "9000x600"):
            self.assert_refused(2, f"a width and a height, from 480x320 to 8192x8192, not '{size}'", "--size", size)

    def test_an_option_that_does_not_apply_is_named(self):
        result = self.play("arena", "--smoke-test", "--ticks", "0", "--view", "third", "--scale", "2", "--y-up",
                           "--level", "a", "--show", "ground,path", *SMALL)
        self.assertEqual(result.returncode, 0)
        self.assertEqual(re.findall(r"sidle-playground: (.*) does not apply to arena", result.stderr),
                         ["--scale", "--y-up", "--level", "--view third", "--show ground"])
        result = self.play("course", "--smoke-test", "--ticks", "0", "--view", "third", "--show", "ground", *SMALL)
        self.assertNotIn("does not apply", result.stderr)

    def test_help_names_the_samples_and_the_keys(self):
        text = self.play("--help").stdout
        for word in [*SAMPLES, "WASD", "--smoke-test"]:
            self.assertIn(word, text)
