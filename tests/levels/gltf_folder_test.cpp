#include "levels/gltf_file.hpp"

namespace sidle {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

const std::string outside =
    "this lies outside the file's folder; to allow it, set the `root` option to a folder that holds it";

// The file is level/a.gltf. The triangle's bytes are in level/own.bin, private.bin and level-2/b.bin.
class GltfFolder : public Gltf {
 protected:
  void SetUp() override {
    Gltf::SetUp();
    for (const char* name : {"level/own.bin", "private.bin", "level-2/b.bin"}) write(name, binary());
  }

  fs::path naming(const std::string& uri) {
    set("buffers", R"([{"uri": ")" + uri + R"("}])");
    return write("level/a.gltf", json());
  }

  std::string absolute(std::string_view name) const { return path(name).generic_string(); }

  // It has the glTF file under every name that ends so, and the triangle's bytes under all others.
  FileReader archive() {
    return [this](const std::string& name) { return asked.emplace_back(name).ends_with(".gltf") ? json() : binary(); };
  }

  std::vector<std::string> asked;
};

TEST_F(GltfFolder, NoSpellingLeavesTheFolderOrTellsWhatIsOutThere) {
  for (const std::string name : {"private.bin", "gone.bin", "level-2/b.bin", "level-2", "private.bin/a"}) {
    for (const std::string& way :
         std::vector<std::string>{"../", "..\\\\", "%2e%2E%2f", "..%5C", "gone/../../", "C:/", absolute("")}) {
      EXPECT_THAT(refusal(naming(way + name)), EndsWith(outside)) << way + name;
    }
    for (const std::string scheme : {"file:", "FILE://", "file%3A"}) {
      EXPECT_THAT(refusal(naming(scheme + absolute(name))), HasSubstr("never a URL")) << scheme;
    }
  }
}

TEST_F(GltfFolder, AnySpellingOfAFileWithinItIsRead) {
  for (const std::string& uri : std::vector<std::string>{"../level/own.bin", absolute("level/own.bin")}) {
    EXPECT_EQ(area(load(naming(uri))), 3) << uri;
  }
}

TEST_F(GltfFolder, ARootAddsItsFolderAndNoMore) {
  EXPECT_EQ(area(load(naming("../private.bin"), {.root = path("")})), 3);
  EXPECT_EQ(area(load(naming("../level-2/b.bin"), {.root = path("level/../level-2/")})), 3);
  EXPECT_EQ(area(load(naming("own.bin"), {.root = path("level-2")})), 3);
  EXPECT_THAT(refusal(naming("../private.bin"), {.root = path("level-2")}), EndsWith(outside));
}

#if __has_include(<unistd.h>)
TEST_F(GltfFolder, NoLinkLeavesTheFolderOrTellsWhatIsOutThere) {
  fs::create_symlink("..", path("level/up"));
  EXPECT_THAT(refusal(naming("up/private.bin")), EndsWith(outside));
  EXPECT_THAT(refusal(naming("up")), EndsWith(outside));
  for (const std::string& target :
       std::vector<std::string>{"../private.bin", "../gone.bin", "up/gone.bin", absolute("private.bin"),
                                "../level-2/../level/own.bin", "../gone/../level/own.bin"}) {
    fs::remove(path("level/link.bin"));
    fs::create_symlink(target, path("level/link.bin"));
    EXPECT_THAT(refusal(naming("link.bin")), EndsWith(outside)) << target;
  }
  EXPECT_EQ(area(load(naming("up/private.bin"), {.root = path("")})), 3);
}

TEST_F(GltfFolder, LinksWithinTheFolderAndToItAreFollowed) {
  fs::create_symlink("level", path("alias"));
  fs::create_symlink(path("alias/own.bin"), path("level/link.bin"));
  naming("link.bin");
  EXPECT_EQ(area(load(path("alias/a.gltf"))), 3);
  fs::create_symlink("loop.bin", path("level/loop.bin"));
  EXPECT_THAT(refusal(naming("loop.bin")), HasSubstr("more links on the way than the limit of 40"));
}
#endif

TEST_F(GltfFolder, AReaderGetsEveryFileByItsPlainName) {
  naming(R"(data\\..\\my%20town.bin)");
  EXPECT_EQ(area(load("./maps/a.gltf", {.read_file = archive()})), 3);
  EXPECT_EQ(area(parse_mesh(json(), "a.gltf", {.read_file = archive()})), 3);
  EXPECT_THAT(asked, ElementsAre("maps/a.gltf", "maps/my town.bin", "my town.bin"));
}

TEST_F(GltfFolder, AReaderIsAskedForNothingOutside) {
  for (const std::string uri : {"../b.bin", "%2E%2E\\\\b.bin", "/b.bin", "./C:/b.bin", "data/../../b.bin"}) {
    naming(uri);
    for (const char* file : {"a.gltf", "maps/a.gltf", "../a.gltf", "/maps/a.gltf"}) {
      EXPECT_THAT(parse_mesh(json(), file, {.read_file = archive()}).error().message, EndsWith(outside)) << uri << file;
    }
  }
  naming("../b.bin");
  EXPECT_TRUE(parse_mesh(json(), "maps/a.gltf", {.root = ".", .read_file = archive()}));
  EXPECT_THAT(asked, ElementsAre("b.bin"));
}

TEST_F(GltfFolder, WhatAReaderLacksIsNotTakenFromTheDisk) {
  const MeshOptions options = {.read_file = [](const std::string&) { return std::nullopt; }};
  const fs::path file = naming("own.bin");
  EXPECT_EQ(refusal(file, options), "there is no such file");
  EXPECT_THAT(parse_mesh(json(), file, options).error().message, EndsWith("\"own.bin\": there is no such file"));
  EXPECT_EQ(area(parse_mesh(json(), path("level/unwritten.gltf"))), 3);
}

TEST_F(GltfFolder, AnUploadWithABareNameReadsNothingFromTheWorkingFolder) {
  const fs::path before = fs::current_path();
  fs::current_path(naming("own.bin").parent_path());
  EXPECT_THAT(parse_mesh(json(), "upload.gltf").error().message, EndsWith("give its path, `root` or `read_file`"));
  EXPECT_EQ(area(parse_mesh(json(), "upload.gltf", {.root = "."})), 3);
  fs::current_path(before);
}

}  // namespace
}  // namespace sidle
