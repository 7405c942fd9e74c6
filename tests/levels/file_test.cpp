#if __has_include(<unistd.h>)
#include <sys/stat.h>
#endif

#include <limits>

#include "levels/base64.hpp"
#include "levels/level_folder.hpp"
#include "levels/refusal.hpp"

namespace sidle {
namespace {

using MeshFile = LevelFolder;
using testing::ElementsAre;

const std::string triangle = "v 1 2 3\nv 5 2 3\nv 1 4 3\nf 1 2 3\n";

TEST_F(MeshFile, NamesMayHaveCapitalsSpacesAndAccents) {
  EXPECT_EQ(area(load(write("mes niveaux/Ch\xC3\xA2teau 1.OBJ", triangle))), 4);
}

TEST_F(MeshFile, AByteOrderMarkChangesNothing) { EXPECT_EQ(area(load(write("a.obj", "\xEF\xBB\xBF" + triangle))), 4); }

TEST_F(MeshFile, Utf16IsRefusedWithTheRemedy) {
  for (const std::string name : {"a.obj", "a.gltf"}) {
    for (const std::string& bytes : in_utf16(triangle)) {
      EXPECT_EQ(refusal(write(name, bytes)), "the file is UTF-16; save it as UTF-8");
    }
  }
}

TEST_F(MeshFile, ZUpTurnsWithoutMirroringAndScaleMultiplies) {
  EXPECT_THAT(load(write("a.obj", triangle), {.scale = 2, .z_up = true}).triangles(),
              ElementsAre(Triangle{{{2, 6, -4}, {10, 6, -4}, {2, 6, -8}}}));
}

TEST_F(MeshFile, TheScaleMustBePositive) {
  for (const float scale : {0.f, -1.f, std::numeric_limits<float>::quiet_NaN()}) {
    EXPECT_EQ(refusal(write("a.obj", triangle), {.scale = scale}), "the scale must be finite and above 0");
  }
}

TEST_F(MeshFile, TheOriginIsInTheFilesOwnUnitsAndAxes) {
  EXPECT_THAT(load(write("a.obj", triangle), {.scale = 2, .z_up = true, .origin = {1, 2, 3}}).triangles(),
              ElementsAre(Triangle{{{0, 0, 0}, {8, 0, 0}, {0, 0, -4}}}));
  EXPECT_EQ(refusal(path("a.obj"), {.origin = {0, std::numeric_limits<double>::infinity(), 0}}),
            "the origin must be finite");
}

TEST_F(MeshFile, OneInMapCoordinatesIsRefusedUntilTheOriginIsNearIt) {
  const std::string ramp =
      "v 400000 0 6100000\nv 400000.3 0 6100000\nv 400000.3 0.3 6100000.4\nv 400000 0.3 6100000.4\n";
  write("a.obj", ramp + "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3 4\nf 5 6 7");
  const auto advice = testing::EndsWith("set the `origin` option to a point near it, such as 400000,0,6100000");
  EXPECT_THAT(refusal(path("a.obj")), advice);
  EXPECT_THAT(refusal(path("a.obj"), {.origin = {400'000, 0, 0}}), advice);
  EXPECT_FLOAT_EQ(area(load(write("a.obj", ramp + "f 1 2 3 4"), {.origin = {400'000, 0, 6'100'000}})), 0.3f * 0.5f);
}

TEST_F(MeshFile, OneThatFloatsHoldWellEnoughNeedsNoOrigin) {
  const std::string millimetres = "v 4000000.1 0 0\nv 4000020.1 0 0\nv 4000000.1 20 0\nf 1 2 3\n";
  EXPECT_EQ(load(write("a.obj", millimetres), {.scale = 0.001f}).triangle_count(), 1U);
  EXPECT_EQ(area(load(write("exact.obj", "v 4000000 0 0\nv 4000001 0 0\nv 4000000 2 0\nf 1 2 3"))), 1);
  EXPECT_EQ(load(write("vast.obj", "v 4000000.1 0 0\nv 4100000.1 0 0\nv 4000000 90000 0\nf 1 2 3")).triangle_count(),
            1U);
  EXPECT_EQ(load(write("backdrop.obj", millimetres + "v 1 2 3\nv 5 2 3\nv 1 4 3\nf 4 5 6\nf 6 5 4")).triangle_count(),
            3U);
}

TEST_F(MeshFile, OneInMemoryIsReadAsItsNameSays) {
  EXPECT_EQ(area(parse_mesh(triangle, "a.OBJ")), 4);
  EXPECT_EQ(parse_mesh("v 1", "a.obj").error().message, "a.obj: line 1: a vertex needs three coordinates");
  EXPECT_EQ(parse_mesh(triangle, "a").error().message, "a: the name of a mesh file must end in .obj, .gltf or .glb");
}

TEST_F(MeshFile, OneOfLinesAloneIsAnEmptyMesh) {
  EXPECT_EQ(load(write("lines.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n")).triangle_count(), 0U);
}

TEST_F(MeshFile, WhatIsNotAMeshFileIsNamedForWhatItIs) {
  std::filesystem::create_directory(path("folder.obj"));
  EXPECT_EQ(refusal(path("folder.obj")), "this is a folder, not a file");
  EXPECT_EQ(refusal(path("missing.glb")), "there is no such file");
  EXPECT_EQ(refusal(write("a.fbx", triangle)), "the name of a mesh file must end in .obj, .gltf or .glb");
  EXPECT_EQ(refusal(write("empty.obj", "")), "the file has no vertices");
  EXPECT_EQ(refusal(write("note.obj", "# to do\n")), "the file has no vertices");
  EXPECT_THAT(refusal(write("a.glb", "version https://git-lfs.github.com/spec/v1\n")), testing::HasSubstr("Git LFS"));
}

#if __has_include(<unistd.h>)
TEST_F(MeshFile, APipeIsRefusedWithoutWaitingForAWriter) {
  ASSERT_EQ(mkfifo(path("pipe.obj").c_str(), S_IRUSR | S_IWUSR), 0);
  EXPECT_EQ(refusal(path("pipe.obj")), "this is a device, a pipe or a socket, not a file");
}

TEST_F(MeshFile, AFilePastTheSizeLimitIsRefused) {
  std::filesystem::resize_file(write("sparse.obj", ""), max_level_bytes + 1);
  EXPECT_EQ(refusal(path("sparse.obj")), "the file has 1073741825 bytes; the limit is 1073741824");
}
#endif

TEST_F(MeshFile, AnExceptionFromTheFilterBecomesAnError) {
  const auto collides = [](std::string_view) -> bool { throw std::runtime_error("two\nlines"); };
  EXPECT_EQ(refusal(write("a.obj", triangle), {.collides = collides}), "two?lines");
}

TEST(Text, ControlCharactersAndStrayBytesDoNotReachAMessage) {
  EXPECT_EQ(levels::printable("\x1B[0m \xC3\xA9 \xE9 \xC3"), "?[0m \xC3\xA9 ? ?");
}

TEST(Text, NorDoTwoByteControlsOverlongFormsSurrogatesOrWhatLiesBeyondUnicode) {
  for (const std::string text : {"\xC2\x85", "\xC2\x9B", "\xC1\xBF", "\xE0\x80\x8A", "\xE0\x9F\xBF", "\xED\xA0\x80",
                                 "\xF0\x8F\xBF\xBF", "\xF4\x90\x80\x80"}) {
    EXPECT_EQ(levels::printable(text), "?");
  }
  for (const std::string text : {"\xC2\xA0", "\xE0\xA0\x80", "\xED\x9F\xBF", "\xF0\x90\x80\x80", "\xF4\x8F\xBF\xBF"}) {
    EXPECT_EQ(levels::printable(text), text);
  }
}

TEST(Base64, PaddingAndWhiteSpaceAreOptional) {
  EXPECT_EQ(levels::decode_base64("c2lkbGU="), "sidle");
  EXPECT_EQ(levels::decode_base64("\n c2lk\r\nbGU"), "sidle");
  EXPECT_EQ(levels::decode_base64("+/8="), "\xFB\xFF");
  EXPECT_THROW(levels::decode_base64("c2=k"), levels::Refusal);
  EXPECT_THROW(levels::decode_base64("c2lkb"), levels::Refusal);
}

}  // namespace
}  // namespace sidle
