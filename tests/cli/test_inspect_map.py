"""`sidle inspect` on 2D maps."""

import json
from xml.etree import ElementTree

from test_command_line import SVG, InFolder

TILESET = """<tileset firstgid="1" tilewidth="16" tileheight="16">
  <tile id="1"><objectgroup><object x="0" y="0" width="32" height="8"/></objectgroup></tile></tileset>"""


def tile_layer(name, cells, more=""):
    return f'<layer name="{name}" width="4" height="3" {more}><data encoding="csv">{cells}</data></layer>'


GROUND = tile_layer("ground", "1,1,1,1, 1,1,1,1, 0,0,0,0")
WALLS = tile_layer("Walls", "1,0,0,0, 1,0,0,0, 1,0,0,0")


class InspectMapTest(InFolder):
    def write_map(self, layers):
        (self.folder / "map.tmx").write_text(
            f'<map width="4" height="3" tilewidth="16" tileheight="16">{TILESET}{layers}</map>')

    def inspect(self, *options):
        return json.loads(self.output("inspect", "map.tmx", "--json", *options))

    def rows_under(self, shape):
        self.write_map(f'<objectgroup name="Collision">{shape}</objectgroup>')
        return self.inspect()["rows"]

    def test_it_says_what_is_solid_and_why(self):
        self.write_map(GROUND + WALLS)
        self.assertEqual(self.output("inspect", "map.tmx").splitlines(), [
            "size         4 x 3 cells of 16 x 16 pixels",
            "solid cells  3",
            'layer        "ground": 8 tiles, none solid',
            'layer        "Walls": 3 tiles, 3 solid because of the layer\'s name'])

    def test_an_isometric_tile_counts_for_the_cell_that_it_stands_on(self):
        house = '<tile id="0"><objectgroup><object width="32" height="64"/></objectgroup></tile>'
        (self.folder / "map.tmx").write_text(
            '<map orientation="isometric" width="4" height="3" tilewidth="32" tileheight="16">'
            f'<tileset firstgid="1" name="town" tilewidth="32" tileheight="64"><image source="a.png"/>{house}</tileset>'
            f'{tile_layer("houses", "0,0,0,0, 0,0,0,0, 0,0,0,1")}</map>')
        facts = self.inspect("--svg", "map.svg")
        self.assertEqual(facts["rows"], ["....", "....", "...#"])
        self.assertEqual(facts["isometric"], {"tile_size": [32, 16], "origin": [48, 0]})
        self.assertEqual(facts["tilesets"], [{"name": "town", "image": "a.png"}])
        self.assertIn("4 x 3 isometric cells of 32 x 16 pixels", (self.folder / "map.svg").read_text())

    def test_it_counts_the_zones_of_each_layer(self):
        self.write_map(WALLS + tile_layer("Ladders", "0,0,0,0, 0,1,0,0, 0,1,0,0") + '<objectgroup name="things">'
                       '<object type="water" x="32" width="8" height="8"/>'
                       '<object type="lava" x="48" width="8" height="8"/></objectgroup>')
        facts = self.inspect()
        self.assertEqual([layer["zones"] for layer in facts["layers"]], [{}, {"ladder": 2}, {"hazard": 1, "water": 1}])
        self.assertEqual(facts["solid_cells"], 3)
        self.assertIn("2 objects, none solid; zones: 1 hazard, 1 water", self.output("inspect", "map.tmx"))

    def test_layers_can_be_chosen_and_a_cell_counts_once(self):
        self.write_map(GROUND + WALLS)
        self.assertEqual(self.inspect("--solid-layer", "ground")["solid_cells"], 8 + 1)
        self.assertEqual(self.inspect("--solid-layer", "ground", "--layer", "GROUND")["solid_cells"], 8)
        self.assertIn("solid cells  3", self.output("inspect", "--layer", "ground", "--layer", "walls", "map.tmx"))
        self.assert_refused('the layers are "ground", "Walls"', "inspect", "map.tmx", "--layer", "rock")

    def test_a_shape_counts_the_cells_that_it_overlaps_and_not_those_that_it_touches(self):
        self.assertEqual(self.rows_under('<object x="16" y="16" width="33" height="16"/>'), ["....", ".###", "...."])
        self.assertEqual(self.rows_under('<object x="0" y="48"><polygon points="0,0 48,-48 48,0"/></object>'),
                         ["..#.", ".##.", "###."])
        self.assertEqual(self.rows_under('<object x="13" y="13" width="22" height="22"><ellipse/></object>'),
                         [".#..", "###.", ".#.."])
        self.assertEqual(self.rows_under('<object x="8" y="8"><polyline points="0,0 900,0"/></object>'),
                         ["####", "....", "...."])
        self.assertEqual(self.rows_under('<object x="-99" y="-99" width="999" height="999"/>'), ["####"] * 3)

    def test_a_tile_shape_may_reach_into_the_next_cell_and_flips(self):
        self.write_map(tile_layer("deco", f"2,0,0,0, 0,0,0,{2 | 1 << 31}, 0,0,0,0"))
        self.assertEqual(self.inspect()["rows"], ["##..", "..##", "...."])

    def test_cells_move_with_the_solid_layer(self):
        self.write_map(tile_layer("Walls", "1,0,0,0, 0,0,0,0, 0,0,0,1", 'offsetx="8" offsety="8"'))
        self.assertEqual(self.inspect()["rows"], ["#...", "....", "...#"])

    def test_a_map_with_nothing_solid_gets_a_warning_that_says_how_to_choose(self):
        self.write_map(GROUND)
        result = self.call("inspect", "map.tmx", "--json")
        self.assertEqual((result.returncode, json.loads(result.stdout)["solid_cells"]), (0, 0))
        self.assertRegex(result.stderr, r'\Asidle: warning: map.tmx: nothing is solid.*"ground".*--solid-layer.*\n\Z')

    def test_names_stay_text_in_json_and_in_the_picture(self):
        self.write_map(WALLS + '<objectgroup><object name="&lt;a&gt; &quot;é" x="40" y="8"/></objectgroup>')
        spawn, = self.inspect("--svg", "map.svg")["objects"]
        self.assertEqual((spawn["name"], spawn["position"]), ('<a> "é', [40, 8]))
        self.assertIn('<a> "é', [text.text for text in ElementTree.parse(self.folder / "map.svg").iter(SVG + "text")])

    def test_a_project_can_be_named(self):
        crate = {"type": "class", "name": "Crate", "useAs": ["object"], "members": [{"name": "solid", "value": True}]}
        (self.folder / "types.json").write_text(json.dumps({"propertyTypes": [crate]}))
        self.write_map('<objectgroup><object type="Crate" width="16" height="16"/></objectgroup>')
        self.assertEqual(self.inspect("--project", "types.json")["rows"][0], "#...")

    def test_a_vast_map_is_counted_but_has_no_rows(self):
        chunks = "".join(f'<chunk x="{at}" y="{at}" width="1" height="1">1</chunk>' for at in (0, 9000))
        self.write_map(f'<layer name="Walls"><data encoding="csv">{chunks}</data></layer>')
        path = self.folder / "map.tmx"
        path.write_text(path.read_text().replace("<map", '<map infinite="1"'))
        self.assertEqual([self.inspect()[key] for key in ("solid_cells", "rows")], [2, None])

    def test_the_map_is_never_overwritten_and_a_mesh_takes_no_map_options(self):
        self.write_map(WALLS)
        self.assert_refused("is not overwritten", "inspect", "map.tmx", "--svg", "map.tmx")
        self.assert_refused("are for maps", "inspect", "floor.obj", "--layer", "a")
        self.assert_refused("must end in .tmx", "inspect", "map.png")

    def test_a_mesh_without_triangles_gets_a_warning(self):
        (self.folder / "line.obj").write_text("v 0 0 0\nv 1 0 0\nl 1 2\n")
        result = self.call("inspect", "line.obj", "--json")
        self.assertEqual(result.returncode, 0)
        self.assertEqual(result.stderr, "sidle: warning: line.obj: the file has no triangles\n")
        self.assertEqual([json.loads(result.stdout)[key] for key in ("triangles", "area")], [0, 0])


class InspectWorldTest(InFolder):
    def test_levels_are_listed_and_a_missing_one_is_told(self):
        (self.folder / "map.tmx").write_text('<map width="4" height="3" tilewidth="16" tileheight="16"/>')
        maps = [{"fileName": "map.tmx", "x": -64, "y": 0}, {"fileName": 'gone "1".tmx', "x": 0, "y": 8}]
        (self.folder / "all.world").write_text(json.dumps({"maps": maps}))
        first, second = json.loads(self.call("inspect", "all.world", "--world", "--json").stdout)["levels"]
        self.assertEqual((first["name"], first["position"], first["depth"]), ("map.tmx", [-64, 0], 0))
        self.assertEqual((first["neighbours"], first["error"], second["name"]), ([1], None, 'gone "1".tmx'))
        self.assertIn("no such file", second["error"])
        self.assertIn('"map.tmx": 64 x 48 pixels at (-64, 0), depth 0', self.call("inspect", "all.world").stdout)

    def inspect(self, world, *options):
        (self.folder / "all.world").write_text(json.dumps(world))
        result = self.call("inspect", "all.world", "--json", *options)
        self.assertEqual(result.returncode, 0)
        report = json.loads(result.stdout)
        warnings = report["warnings"] + [line for level in report["levels"] for line in level["warnings"]]
        self.assertEqual(len(result.stderr.splitlines()), len(warnings))
        for warning in warnings:
            self.assertIn(warning, result.stderr)
        return report

    def write_rooms(self, layers):
        for name in ("m0_0.tmx", "m1_0.tmx"):
            (self.folder / name).write_text(
                f'<map width="4" height="3" tilewidth="16" tileheight="16">{TILESET}{layers}</map>')

    def test_the_warnings_of_levels_are_shown(self):
        self.write_rooms(WALLS + '<objectgroup name="Ways"><object id="3" type="stairs_up"/></objectgroup>')
        for option in ("--layer", "--solid-layer"):
            (level,) = self.inspect({"maps": [{"fileName": "m0_0.tmx"}]}, option, "Rock")["levels"]
            absent, *_, stairs = level["warnings"]
            self.assertIn('there is no layer "Rock"', absent)
            self.assertIn("object 3: stairs_up leads to no floor", stairs)

    def test_mistakes_in_a_world_get_warnings(self):
        self.write_rooms(WALLS)
        pattern = {"regexp": r"m(\d)_(\d)", "multiplierX": 64}
        first, second = {"fileName": "m0_0.tmx"}, {"fileName": "m1_0.tmx", "x": 48}
        for fine in ({"patterns": [pattern, pattern]}, {"maps": [first, second], "patterns": [pattern]}):
            self.assertEqual(self.inspect(fine)["warnings"], [])
        for world, cause in (({"patterns": [pattern, {"regexp": "(x)(y)"}]}, '"(x)(y)" matches no file'),
                             ({"patterns": [{"regexp": pattern["regexp"]}]}, '"m1_0.tmx" lies on top of "m0_0.tmx"'),
                             ({"maps": [first, {"fileName": "./m0_0.tmx"}]}, "listed twice")):
            (warning,) = self.inspect(world)["warnings"]
            self.assertIn(cause, warning)
