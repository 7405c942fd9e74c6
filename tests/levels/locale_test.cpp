// The test compiles its locales with glibc's `localedef`.
#include <clocale>
#include <cstdlib>

#include "levels/map_folder.hpp"

#ifdef __GLIBC__
namespace sidle {
namespace {

class Locale : public MapFolder {
 protected:
  void use_locale(const std::string& name) const {
    const std::string command = "localedef -f UTF-8 -i " + name + " '" + path(name).string() + "'";
    ASSERT_EQ(std::system(command.c_str()), 0) << "it needs the sources of the locales; Debian has them in `locales`";
    setenv("LOCPATH", path(name).parent_path().c_str(), 1);
    const char* const chosen = std::setlocale(LC_NUMERIC, name.c_str());
    unsetenv("LOCPATH");
    ASSERT_NE(chosen, nullptr);
    ASSERT_STRNE(std::localeconv()->decimal_point, ".");
  }

  void TearDown() override {
    std::setlocale(LC_NUMERIC, "C");
    MapFolder::TearDown();
  }
};

// German has a comma, and Pashto a character of two bytes.
TEST_F(Locale, ItsDecimalPointChangesNoNumberInJson) {
  for (const std::string name : {"de_DE", "ps_AF"}) {
    ASSERT_NO_FATAL_FAILURE(use_locale(name));
    const Map map = read(R"({"width": 1, "height": 1, "tileWidth": 12.75, "tileHeight": 0.35e1, "layers": {}})");
    EXPECT_EQ(map.tile_size, (Vec2{12.75f, 3.5f})) << name;
    EXPECT_THAT(fault("[1.5e999]"), testing::HasSubstr("the number \"1.5e999\" is too large")) << name;
  }
}

}  // namespace
}  // namespace sidle
#endif
