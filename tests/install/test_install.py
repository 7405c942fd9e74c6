"""A game takes sidle from this build, installed or packed. matrix.py has the ways that need a build of their own."""

import json
import os
import shutil
import tempfile
import unittest
from pathlib import Path

from check_manual import LINK, broken_links
from games import LOADED, ROOT, WALKED, Failed, Game, build, install, play_c_game, publish, run

MESH_LIBRARIES = "draco|meshopt"
MAP_LIBRARIES = "pugixml|zstd"


def without(*packages):
    return {f"CMAKE_DISABLE_FIND_PACKAGE_{package}": "ON" for package in packages}


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="sidle ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()
        self.game = Game(self.folder)

    def assert_configure_fails(self, settings, message):
        shutil.rmtree(self.game.build, ignore_errors=True)
        with self.assertRaisesRegex(Failed, message.replace(" ", r"\s+")):
            self.game.configure(settings)

    def assert_a_map_loads_without_the_libraries_for_meshes(self, prefix):
        self.game.configure({"CMAKE_PREFIX_PATH": prefix, "COMPONENTS": "maps"} | without("draco", "meshoptimizer"))
        self.assert_loads_without("game_with_maps", MESH_LIBRARIES)

    def assert_loads_without(self, program, libraries):
        commands = run("cmake", "--build", self.game.build, "--target", program, "--verbose")
        self.assertIn(f"-o {program} ", commands)
        self.assertNotRegex(commands, libraries)
        self.game.expect(LOADED, self.game.build / program)

    def assert_programs_run(self, prefix):
        example = prefix / "share/sidle/assets/courtyard.json"
        self.assertGreater(json.loads(run(prefix / "bin/sidle", "run", example, cwd="/"))["moves"], 0)
        if os.environ["SIDLE_HAS_PLAYGROUND"] == "1":
            picture = self.folder / f"{prefix.name}.png"
            run(prefix / "bin/sidle-playground", "village", "--smoke-test", "--ticks", "5", "--size", "800x480",
                "--screenshot", picture, cwd="/", env={"DISPLAY": "", "WAYLAND_DISPLAY": ""})
            self.assertEqual(picture.read_bytes()[1:4], b"PNG")


class InstalledTest(InFolder):
    def setUp(self):
        super().setUp()
        self.prefix = self.folder / "prefix"
        install(os.environ["SIDLE_BUILD"], self.prefix)

    def test_find_package_gives_the_core_and_the_loaders(self):
        self.game.configure({"CMAKE_PREFIX_PATH": self.prefix})
        build(self.game.build)
        self.game.expect(WALKED, self.game.build / "game")
        self.game.expect(LOADED, self.game.build / "game_with_levels")

    def test_the_core_is_found_without_what_the_loaders_need(self):
        settings = {"CMAKE_PREFIX_PATH": self.prefix, "CMAKE_DISABLE_FIND_PACKAGE_draco": "ON"}
        self.game.configure(settings)
        self.assertNotIn("game_with_levels", (self.game.build / "build.ninja").read_text())
        self.assert_configure_fails(settings | {"COMPONENTS": "levels"}, "sidle::levels needs draco")

    def test_pkg_config_gives_the_core_and_the_loaders(self):
        self.game.play_with_pkg_config(self.prefix, "sidle", "walk.cpp", WALKED)
        self.game.play_with_pkg_config(self.prefix, "sidle-levels", "load.cpp", LOADED)
        self.game.play_with_pkg_config(self.prefix, "sidle-levels", "load_map.cpp", LOADED)

    def test_a_game_with_maps_alone_needs_no_draco_or_meshoptimizer(self):
        self.assert_a_map_loads_without_the_libraries_for_meshes(self.prefix)
        flags = self.game.play_with_pkg_config(self.prefix, "sidle-maps", "load_map.cpp", LOADED)
        self.assertNotRegex(flags, MESH_LIBRARIES)

    def test_a_game_with_meshes_alone_needs_no_pugixml_or_zstd(self):
        self.game.configure({"CMAKE_PREFIX_PATH": self.prefix, "COMPONENTS": "meshes"} | without("pugixml", "zstd"))
        self.assert_loads_without("game_with_meshes", MAP_LIBRARIES)
        flags = self.game.play_with_pkg_config(self.prefix, "sidle-meshes", "load.cpp", LOADED)
        self.assertNotRegex(flags, MAP_LIBRARIES)

    def test_a_game_in_plain_c_needs_no_cxx_compiler(self):
        play_c_game(self.folder, self.prefix)

    def test_the_programs_run(self):
        self.assert_programs_run(self.prefix)

    def test_the_manual_has_all_that_it_links_to(self):
        pages = {page: page.read_text("utf-8") for page in (self.prefix / "share/doc/sidle").rglob("*.md")}
        self.assertIn("platformer.cpp", [Path(link).name for text in pages.values() for link in LINK.findall(text)])
        for page, text in pages.items():
            self.assertEqual(list(broken_links(page, text)), [], page)

    def test_every_header_is_there_and_no_file_points_back(self):
        self.assertEqual(sorted(os.listdir(self.prefix / "include/sidle")), sorted(os.listdir(ROOT / "include/sidle")))
        for path in [*self.prefix.rglob("*.cmake"), *self.prefix.rglob("*.pc")]:
            self.assertNotIn(f"{ROOT}/", path.read_text(), path)


class EmbeddedTest(InFolder):
    def assert_only_the_core_comes(self, settings):
        self.game.configure(settings | {"CMAKE_EXPORT_COMPILE_COMMANDS": "ON"})
        commands = json.loads((self.game.build / "compile_commands.json").read_text())
        (own,) = [entry["command"] for entry in commands if entry["file"].endswith("/game/walk.cpp")]
        self.assertRegex(own, r"-std=gnu\+\+2[0a]")
        self.assertNotRegex(own, r" -D| -O|-ffp|-fno-(fast|math|tree|semantic)|-Wshadow|/src\b")
        targets = {entry["command"].split("CMakeFiles/")[1].split(".dir/")[0] for entry in commands}
        self.assertEqual(targets, {"walk", "sidle"})
        self.assertIn("Total Tests: 0", run("ctest", "-N", cwd=self.game.build))
        run("cmake", "--install", self.game.build, "--prefix", self.folder / "prefix")
        self.assertFalse((self.folder / "prefix").exists())

    def test_add_subdirectory_brings_the_core_and_no_flags(self):
        self.assert_only_the_core_comes({"FROM_FOLDER": ROOT})

    def test_fetch_content_brings_the_core_and_no_flags(self):
        self.assert_only_the_core_comes(publish(self.folder / "sidle.git"))

    def test_the_loader_of_maps_comes_without_draco_or_meshoptimizer(self):
        self.game.configure({"FROM_FOLDER": ROOT, "SIDLE_MAPS": "ON"} | without("draco", "meshoptimizer"))
        rules = (self.game.build / "build.ninja").read_text()
        self.assertIn("game_with_maps", rules)
        self.assertNotRegex(rules, f"game_with_meshes|lib({MESH_LIBRARIES})")

    def test_without_highway_it_says_what_to_install(self):
        self.assert_configure_fails({"FROM_FOLDER": ROOT, "CMAKE_DISABLE_FIND_PACKAGE_hwy": "ON"},
                                    "apt-get install libhwy-dev")
        self.assert_configure_fails({"FROM_FOLDER": ROOT, "SIDLE_HIGHWAY_HEADERS": self.folder}, "no hwy/highway.h")

    def test_the_vcpkg_manifest_and_the_c_header_have_this_version(self):
        manifest = json.loads((ROOT / "vcpkg.json").read_text())
        self.assertEqual(run(os.environ["SIDLE"], "--version"), f"{manifest['name']} {manifest['version']}\n")
        major, minor, patch = map(int, manifest["version"].split("."))
        self.assertIn(f"#define SIDLE_VERSION {major * 10000 + minor * 100 + patch}\n",
                      (ROOT / "include/sidle/c/base.h").read_text())


class PackagesTest(InFolder):
    def pack(self, generator, pattern):
        run("cpack", "-G", generator, "-B", self.folder, cwd=os.environ["SIDLE_BUILD"])
        (package,) = self.folder.glob(pattern)
        return package

    def assert_works(self, prefix):
        self.assert_programs_run(prefix)
        self.game.configure({"CMAKE_PREFIX_PATH": prefix})
        run("cmake", "--build", self.game.build, "--target", "game_with_levels")
        self.game.expect(LOADED, self.game.build / "game_with_levels")
        self.assert_a_map_loads_without_the_libraries_for_meshes(prefix)

    def test_the_archive_works_where_it_is_unpacked(self):
        shutil.unpack_archive(self.pack("TGZ", "sidle-*.tar.gz"), self.folder / "unpacked")
        (prefix,) = (self.folder / "unpacked").iterdir()
        self.assert_works(prefix)

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "a .deb needs dpkg's tools")
    def test_the_deb_names_its_libraries_and_works(self):
        package = self.pack("DEB", "sidle_*.deb")
        depends = run("dpkg-deb", "--field", package, "Depends")
        self.assertRegex(depends, r"libdraco.*libhwy.*libtbb")
        self.assertEqual("libegl1" in depends, os.environ["SIDLE_HAS_PLAYGROUND"] == "1")
        run("dpkg-deb", "--extract", package, self.folder / "unpacked")
        self.assert_works(self.folder / "unpacked/usr")
