#include <algorithm>
#include <array>
#include <cmath>

#include "levels/level_folder.hpp"

namespace sidle {
namespace {

using testing::ElementsAre;
using Outline = std::vector<std::array<int, 2>>;

const std::string rectangle = "v 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\n";

std::string polygon(const Outline& outline, int first_axis = 0) {
  std::string text;
  std::string face = "f";
  for (std::size_t i = 0; i < outline.size(); ++i) {
    std::array<int, 3> point = {outline[i][0] + 5000, outline[i][1] - 5000, 7};
    std::rotate(point.begin(), point.begin() + first_axis, point.end());
    text += "v " + std::to_string(point[0]) + ' ' + std::to_string(point[1]) + ' ' + std::to_string(point[2]) + '\n';
    face += ' ' + std::to_string(i + 1);
  }
  return text + face;
}

class Obj : public LevelFolder {
 protected:
  Mesh read(const std::string& text, const MeshOptions& options = {}) { return load(write("a.obj", text), options); }
  std::string fault(const std::string& text, const MeshOptions& options = {}) {
    return refusal(write("a.obj", text), options);
  }

  void expect_area_from_every_start(Outline outline, float expected) {
    for (int winding = 0; winding < 2; ++winding) {
      for (std::size_t start = 0; start < outline.size(); ++start) {
        const Mesh mesh = read(polygon(outline, static_cast<int>(start % 3)));
        EXPECT_EQ(mesh.triangle_count(), outline.size() - 2);
        EXPECT_EQ(area(mesh), expected);
        EXPECT_EQ(dot(facing_area(mesh), Vec3{1, 1, 1}), winding == 0 ? expected : -expected);
        std::rotate(outline.begin(), outline.begin() + 1, outline.end());
      }
      std::reverse(outline.begin(), outline.end());
    }
  }
};

TEST_F(Obj, AConvexFaceBecomesAFan) {
  EXPECT_THAT(read(rectangle + "f 1 2 3 4").triangles(),
              ElementsAre(Triangle{{{0, 0, 0}, {2, 0, 0}, {2, 3, 0}}}, Triangle{{{0, 0, 0}, {2, 3, 0}, {0, 3, 0}}}));
}

TEST_F(Obj, EveryWayToWriteAFaceGivesTheSameOne) {
  for (const char* face : {"f 1/1 2/2 3/3 4/4", "f 1//1 2//1 3//1 4//1", "f 1/9/9 2/9/9 3/9/9 4/9/9", "f -4 -3 -2 -1",
                           "\tf\f 1\t2 +3 4 # a quad", "f 1 2 \\\r\n 3\\\n4"}) {
    EXPECT_EQ(facing_area(read(rectangle + face)), (Vec3{0, 0, 6})) << face;
  }
}

TEST_F(Obj, LinesMayEndInAnyWayAndOtherStatementsAreSkipped) {
  const std::string text =
      "mtllib gone.mtl\rv 0 0 0 1\r\nvn 0 0 1\nvt 0 0\n\nv +2. 0 0 .5 .5 .5\rv 0 3E0 1e-60\ns off\nl 1 2\n";
  EXPECT_EQ(area(read(text + "f 1 2 3\r")), 3);
  EXPECT_EQ(fault(text + "f 1 2 x"), "line 10: \"x\" is not a vertex number");
}

TEST_F(Obj, LooseEdgesAndPointsThatAreWrittenAsFacesAreSkipped) {
  EXPECT_THAT(read(rectangle + "f 3 4\nf 4\nf\nf 1 2 3\nf 1/1 4/1").triangles(),
              ElementsAre(Triangle{{{0, 0, 0}, {2, 0, 0}, {2, 3, 0}}}));
}

TEST_F(Obj, ACoordinateIsTheNearestFloat) {
  // Just above the middle of 1 and the next float. The nearest double is that middle, which would round down.
  EXPECT_EQ(read("v 1.00000005960464477539062501 0 0\nf 1 1 1").bounds().max.x, std::nextafter(1.f, 2.f));
}

TEST_F(Obj, AFreeFormSurfaceThatTheFilterLeavesOutIsNoError) {
  const auto collides = [](std::string_view name) { return name != "vase"; };
  EXPECT_EQ(area(read(rectangle + "f 1 2 3\ng vase\nsurf 0 1 0 1 1 2 3 4", {.collides = collides})), 3);
}

TEST_F(Obj, NegativeNumbersCountBackFromTheFaceAndPositiveOnesMayLookAhead) {
  EXPECT_EQ(area(read(rectangle + "f -4 -3 -2\nf 1 2 5\nv 0 10 0")), 3 + 10);
}

TEST_F(Obj, TheSideOfAStaircaseGainsNoSurface) {
  expect_area_from_every_start({{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 2}, {1, 2}, {1, 1}, {0, 1}}, 1 + 2 + 3);
}

TEST_F(Obj, AWindowThatIsReachedByASlitStaysOpen) {
  expect_area_from_every_start({{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}},
                               16 - 4);
}

TEST_F(Obj, RepeatedAndCollinearCornersChangeNoArea) {
  expect_area_from_every_start({{0, 0}, {1, 0}, {2, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}}, 3);
  expect_area_from_every_start({{0, 0}, {1, 1}, {3, 3}, {2, 2}}, 0);
}

TEST_F(Obj, RandomSkylinesHaveTheAreaOfTheirColumns) {
  std::mt19937 random(1);
  for (int round = 0; round < 20; ++round) {
    constexpr int columns = 8;
    Outline outline = {{0, 0}, {columns, 0}};
    int sum = 0;
    for (int x = columns; x > 0; --x) {
      const int height = 1 + static_cast<int>(random() % 4);
      outline.insert(outline.end(), {{x, height}, {x - 1, height}});
      sum += height;
    }
    expect_area_from_every_start(outline, static_cast<float>(sum));
  }
}

TEST_F(Obj, AFaceHasALimitOnItsCorners) {
  std::string face = "f";
  for (int corner = 0; corner <= 100'000; ++corner) face += " 1";
  EXPECT_EQ(fault(rectangle + face), "line 5: the face has more corners than the limit of 100000");
}

TEST_F(Obj, MaterialsCountFromOneInTheOrderOfFirstUse) {
  const std::string text = rectangle + "f 1 2 3\nusemtl Material #7\nf 1 2 3 4\nusemtl Material #2\nf 1 2 3\n" +
                           "usemtl Material #7 \nf 1 2 3";
  EXPECT_THAT(materials(read(text)), ElementsAre(0, 1, 1, 2, 1));
}

TEST_F(Obj, TheFilterGetsTheInnermostNameAndLeavesMaterialNumbersAlone) {
  const std::string text =
      rectangle + "f 1 2 3\no Great hall\nusemtl a\nf 1 2 3\ng floor\nusemtl b\nf 1 2 3\ng\nf 1 2 3";
  std::vector<std::string> names;
  const auto collides = [&](std::string_view name) { return names.emplace_back(name) == "floor"; };
  EXPECT_THAT(materials(read(text, {.collides = collides})), ElementsAre(2));
  EXPECT_THAT(names, ElementsAre("", "Great hall", "floor"));
}

TEST_F(Obj, ABackslashContinuesAnyStatementButNoCommentOrPath) {
  const std::string text =
      "mtllib a.mtl \\\n f2.mtl\n# drawn \\\nmtllib D:\\art\\\n" + rectangle + "g west \\\r\n  wing\nf 1 2 3";
  std::vector<std::string> names;
  EXPECT_EQ(area(read(text, {.collides = [&](std::string_view name) { return !names.emplace_back(name).empty(); }})),
            3);
  EXPECT_THAT(names, ElementsAre("west wing"));
}

TEST_F(Obj, BareGroupsShareTheAnswerForTheirObject) {
  const std::string text = rectangle + "o hall\ng\nf 1 2 3\ng rug\nf 1 2 3\ng\nf 1 2 3\no yard\ng\nf 1 2 3";
  std::vector<std::string> names;
  const auto collides = [&](std::string_view name) { return names.emplace_back(name) == "hall"; };
  EXPECT_EQ(read(text, {.collides = collides}).triangle_count(), 2U);
  EXPECT_THAT(names, ElementsAre("hall", "rug", "yard"));
}

TEST_F(Obj, AFilterThatLeavesNothingIsAnError) {
  EXPECT_EQ(fault(rectangle + "o wall\nf 1 2 3", {.collides = [](std::string_view) { return false; }}),
            "the filter leaves no triangles; one name that it turned down is \"wall\"");
}

TEST_F(Obj, ABrokenStatementIsNamedWithItsLine) {
  EXPECT_EQ(fault(rectangle + "f 1 2 5\nf 1 2 3"), "line 5: there is no vertex 5; the file has 4");
  EXPECT_EQ(fault(rectangle + "f 0 1 2"), "line 5: there is no vertex 0; vertices count from 1");
  EXPECT_EQ(fault(rectangle + "f 1 2 -5"), "line 5: vertex -5 lies before the first vertex");
  EXPECT_EQ(fault(rectangle + "f 1 2 4294967297"), "line 5: \"4294967297\" is not a vertex number");
  EXPECT_EQ(fault("v 1 2\n3"), "line 1: a vertex needs three coordinates");
  EXPECT_EQ(fault("v 1,5 2 3"), "line 1: \"1,5\" is not a number; write a decimal point and no commas");
  EXPECT_EQ(fault("v 1 nan 3"), "line 1: \"nan\" is not a finite coordinate");
  EXPECT_EQ(fault("v 1 1e39 3"), "line 1: \"1e39\" is not a finite coordinate");
  EXPECT_EQ(fault("v1 2 3"), "line 1: \"v1\" is not a keyword");
  EXPECT_EQ(fault("\xC2\xA0v 1 2 3"), "line 1: \"\xC2\xA0v\" is not a keyword");
  EXPECT_EQ(fault("surf 0 1 0 1"), "line 1: free-form surfaces are not read; export the mesh as polygons");
  EXPECT_EQ(fault("bzp 1 2 3"), "line 1: free-form surfaces are not read; export the mesh as polygons");
  EXPECT_EQ(fault("call wing.obj"), "line 1: other files are not called; export the mesh as one file");
  EXPECT_EQ(fault("v 0 0 -1.#IND00"), "line 1: \"-1.#IND00\" is not a number");
  EXPECT_EQ(fault({"PK\0\0", 4}), "line 1: this is binary data, not OBJ text");
}

}  // namespace
}  // namespace sidle
