#include "levels/mesh/obj.hpp"

#include <charconv>
#include <map>

#include "levels/finite.hpp"
#include "levels/mesh/obj_words.hpp"
#include "levels/mesh/triangulator.hpp"
#include "levels/number.hpp"

namespace sidle::levels {
namespace {

constexpr std::uint32_t max_face_corners = 100'000;

std::string line_name(std::size_t line) { return "line " + std::to_string(line); }

std::string_view without_plus(std::string_view number) {
  return number.starts_with('+') && !number.starts_with("+-") ? number.substr(1) : number;
}

struct Coordinate {
  double exact = 0;
  float rounded = 0;
};

Coordinate parse_coordinate(std::string_view word, double origin) {
  if (word.empty()) throw Refusal("a vertex needs three coordinates");
  const std::string_view digits = without_plus(word);
  const std::optional<double> value = parse_number<double>(digits);
  if (!value) {
    const bool has_comma = word.find(',') != std::string_view::npos;
    throw Refusal(in_quotes(word) + " is not a number" + (has_comma ? "; write a decimal point and no commas" : ""));
  }
  const double exact = *value - origin;
  // Going by way of the double rounds twice, which can miss the nearest float.
  const float rounded = origin == 0 ? parse_number<float>(digits).value_or(0) : narrow(exact);
  if (!is_finite(rounded)) throw Refusal(in_quotes(word) + " is not a finite coordinate");
  return {.exact = exact, .rounded = rounded};
}

// The first number of "vertex/texture/normal".
std::int32_t parse_vertex_number(std::string_view word) {
  const std::string_view digits = without_plus(word);
  const char* const end = digits.data() + digits.size();
  std::int32_t number = 0;
  const auto [stop, error] = std::from_chars(digits.data(), end, number);
  if (error != std::errc{} || (stop != end && *stop != '/')) throw Refusal(in_quotes(word) + " is not a vertex number");
  if (number == 0) throw Refusal("there is no vertex 0; vertices count from 1");
  return number;
}

// A "v" or "f" that is in capitals, has lost the space after it, or follows an invisible character.
bool is_mangled(std::string_view keyword) {
  if (keyword.size() < 2) return keyword == "V" || keyword == "F";
  if (static_cast<unsigned char>(keyword[0]) >= 0x80) return keyword.ends_with('v') || keyword.ends_with('f');
  return (keyword[0] == 'v' || keyword[0] == 'f') && (keyword[1] < 'a' || keyword[1] > 'z');
}

// All but the first are the patches of older versions of the format.
bool is_free_form_surface(std::string_view keyword) {
  return keyword == "surf" || keyword == "bsp" || keyword == "bzp" || keyword == "cdp";
}

class ObjReader {
 public:
  ObjReader(std::string_view text, const MeshOptions& options)
      : words_(text), admission_(options.collides), origin_(options.origin) {}

  Soup read() && {
    try {
      for (; !words_.finished(); words_.next_line()) read_statement();
    } catch (const Refusal& refusal) {
      throw Refusal(line_name(words_.line()), refusal.what());
    }
    triangulate_faces();
    if (soup_.vertices.empty()) throw Refusal("the file has no vertices");
    return std::move(soup_);
  }

 private:
  // A face may use vertices from further down the file, so it waits until all are read.
  struct Face {
    std::uint32_t corner_count = 0;
    std::uint32_t material = no_material;
    std::size_t line = 0;
  };

  void read_statement() {
    const std::string_view keyword = words_.word();
    if (keyword == "v") return read_vertex();
    if (keyword == "f" || keyword == "fo") return read_face();
    if (keyword == "o") return begin_object(words_.name());
    if (keyword == "g") return begin_group(words_.name());
    if (keyword == "usemtl") return use_material(words_.name());
    if (keyword == "call") throw Refusal("other files are not called; export the mesh as one file");
    if (is_free_form_surface(keyword) && admission_.admit(part_, soup_)) {
      throw Refusal("free-form surfaces are not read; export the mesh as polygons");
    }
    check_keyword(keyword);
    words_.skip();
  }

  // Other statements say nothing about collision. But to skip a mangled "v" would shift every later vertex number.
  static void check_keyword(std::string_view keyword) {
    if (keyword.find('\0') != std::string_view::npos) throw Refusal("this is binary data, not OBJ text");
    if (is_mangled(keyword)) throw Refusal(in_quotes(keyword) + " is not a keyword");
  }

  void read_vertex() {
    const Coordinate x = parse_coordinate(words_.word(), origin_[0]);
    const Coordinate y = parse_coordinate(words_.word(), origin_[1]);
    const Coordinate z = parse_coordinate(words_.word(), origin_[2]);
    check_soup_size(triangle_count_, soup_.vertices.size() + 1);
    soup_.add_vertex({x.rounded, y.rounded, z.rounded}, {x.exact, y.exact, z.exact});
  }

  void read_face() {
    if (!admission_.admit(part_, soup_)) return;
    std::uint32_t count = 0;
    for (std::string_view word = words_.word(); !word.empty(); word = words_.word()) {
      if (count == max_face_corners) {
        throw Refusal("the face has more corners than the limit of " + std::to_string(max_face_corners));
      }
      if (++count >= 3) check_soup_size(++triangle_count_, soup_.vertices.size());
      corners_.push_back(vertex_index(parse_vertex_number(word)));
    }
    // Some exporters write loose edges and points as faces.
    if (count < 3) {
      corners_.erase(corners_.end() - count, corners_.end());
      return;
    }
    faces_.push_back({.corner_count = count, .material = material_, .line = words_.line()});
  }

  std::uint32_t vertex_index(std::int32_t number) const {
    const std::int64_t index = number > 0 ? number - 1 : static_cast<std::int64_t>(soup_.vertices.size()) + number;
    if (index < 0) throw Refusal("vertex " + std::to_string(number) + " lies before the first vertex");
    return static_cast<std::uint32_t>(index);
  }

  void begin_object(std::string_view name) {
    object_ = name;
    begin_group({});
  }

  void begin_group(std::string_view name) { part_ = name.empty() ? object_ : name; }

  void use_material(std::string_view name) {
    const auto unused = static_cast<std::uint32_t>(materials_.size() + 1);
    material_ = name.empty() ? no_material : materials_.try_emplace(name, unused).first->second;
  }

  void triangulate_faces() {
    soup_.indices.reserve(3 * triangle_count_);
    soup_.materials.reserve(triangle_count_);
    Triangulator triangulator(soup_.vertices);
    std::span<const std::uint32_t> corners = corners_;
    for (const Face& face : faces_) {
      try {
        check_indices(corners.first(face.corner_count));
        triangulator.append(corners.first(face.corner_count), soup_.indices);
      } catch (const Refusal& refusal) {
        throw Refusal(line_name(face.line), refusal.what());
      }
      soup_.materials.resize(soup_.indices.size() / 3, face.material);
      corners = corners.subspan(face.corner_count);
    }
  }

  void check_indices(std::span<const std::uint32_t> polygon) const {
    for (const std::uint32_t index : polygon) {
      if (index < soup_.vertices.size()) continue;
      throw Refusal("there is no vertex " + std::to_string(index + 1) + "; the file has " +
                    std::to_string(soup_.vertices.size()));
    }
  }

  ObjWords words_;
  Admission admission_;
  Point origin_;
  Soup soup_;
  std::vector<Face> faces_;
  std::vector<std::uint32_t> corners_;
  std::size_t triangle_count_ = 0;
  std::map<std::string_view, std::uint32_t> materials_;
  std::uint32_t material_ = no_material;
  std::string_view object_;
  std::string_view part_;
};

}  // namespace

Soup read_obj(std::string_view text, const MeshOptions& options) { return ObjReader(text, options).read(); }

}  // namespace sidle::levels
