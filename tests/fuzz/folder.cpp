#include "folder.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <string>

#include "targets.hpp"

namespace sidle::fuzz {
namespace {

class PrivateFolder {
 public:
  PrivateFolder() {
    std::string name = std::filesystem::temp_directory_path() / "sidle-fuzz-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) fail("a temporary folder can be made");
    path_ = name;
  }
  PrivateFolder(const PrivateFolder&) = delete;
  PrivateFolder& operator=(const PrivateFolder&) = delete;
  ~PrivateFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  if (!(std::ofstream(path, std::ios::binary) << bytes)) fail("an input can be written");
}

std::filesystem::path unpack(std::string_view input, std::string_view name) {
  using namespace std::string_view_literals;
  constexpr std::string_view divider = "\n=====\n";
  static const PrivateFolder folder;
  for (const std::string_view part : {name, "a"sv, "b"sv, "c"sv}) {
    // Some file systems go to the disk when a file is overwritten.
    std::filesystem::remove(folder.path() / part);
    const std::string_view bytes = input.substr(0, input.find(divider));
    if (!bytes.empty() || part == name) write_file(folder.path() / part, bytes);
    input.remove_prefix(std::min(bytes.size() + divider.size(), input.size()));
  }
  return folder.path() / name;
}

}  // namespace sidle::fuzz
