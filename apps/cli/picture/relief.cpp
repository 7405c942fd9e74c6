#include "picture/relief.hpp"

#include <limits>

#include <sidle/rotation.hpp>

namespace sidle::cli {
namespace {

// The palette holds the plain inks, and then each tone in each shade. The last tone is that of steep faces.
enum Ink : std::uint8_t { paper_ink, wall_ink, step_ink, first_tone_ink };
constexpr int floor_tones = 24;
constexpr int steep_tone = floor_tones;
constexpr int shades = 10;
constexpr float darkest_shade = 0.7f;

constexpr float nothing = std::numeric_limits<float>::lowest();
constexpr float wall_normal_rise = 0.34f;  // within 20 degrees of upright
constexpr Vec3 to_the_sun{-0.4f, 0.82f, -0.4f};

// The highest face over a pixel.
struct Top {
  float height = nothing;
  std::uint8_t shade = 0;
  bool steep = false;
};

Colour mixed(Colour from, Colour to, float share) {
  Colour colour;
  for (std::size_t i = 0; i < colour.size(); ++i) {
    colour[i] = static_cast<std::uint8_t>(std::lround(std::lerp(from[i], to[i], share)));
  }
  return colour;
}

std::vector<Colour> make_palette() {
  std::vector<Colour> palette{paper_colour, wall_colour, step_colour};
  for (int tone = 0; tone <= steep_tone; ++tone) {
    const Colour lit = tone == steep_tone ? steep_colour : floor_colour(static_cast<float>(tone) / (floor_tones - 1));
    for (int shade = 0; shade < shades; ++shade) {
      palette.push_back(
          mixed(wall_colour, lit, std::lerp(darkest_shade, 1.f, static_cast<float>(shade) / (shades - 1))));
    }
  }
  return palette;
}

// Which of `count` equal bands from 0 to 1 the share lies in.
int band_of(float share, int count) {
  return share > 0 ? std::min(count - 1, static_cast<int>(std::min(share, 1.f) * static_cast<float>(count))) : 0;
}

Vec3 upward_normal(const Triangle& triangle) {
  const Vec3 normal = normalized(cross(normalized(triangle[1] - triangle[0]), normalized(triangle[2] - triangle[0])));
  return normal.y < 0 ? -normal : normal;
}

std::vector<Top> find_tops(std::span<const Triangle> level, const Grid& grid, Gait gait) {
  const float walkable_rise = sin_cos(radians(gait.max_slope_degrees)).cos;
  std::vector<Top> tops(grid.size());
  for (const Triangle& triangle : level) {
    const Vec3 normal = upward_normal(triangle);
    const auto shade = static_cast<std::uint8_t>(band_of(dot(normal, to_the_sun), shades));
    grid.cover_triangle(triangle, [&](std::size_t pixel, float height) {
      if (height > tops[pixel].height) tops[pixel] = {height, shade, normal.y < walkable_rise};
    });
  }
  return tops;
}

void measure_floors(std::span<const Top> tops, Relief& relief) {
  bool first = true;
  for (const Top& top : tops) {
    if (top.height == nothing || top.steep) continue;
    relief.lowest = first ? top.height : std::min(relief.lowest, top.height);
    relief.highest = first ? top.height : std::max(relief.highest, top.height);
    first = false;
  }
}

std::uint8_t ink_of(Top top, const Relief& relief) {
  if (top.height == nothing) return paper_ink;
  const float range = relief.highest - relief.lowest;
  const int tone = top.steep ? steep_tone : band_of(range > 0 ? (top.height - relief.lowest) / range : 0, floor_tones);
  return static_cast<std::uint8_t>(first_tone_ink + tone * shades + top.shade);
}

// An upright face covers no pixel, so its edges are drawn where they rise above the faces around them.
void draw_wall(const Triangle& wall, const Grid& grid, std::span<const Top> tops, Gait gait, Image& image) {
  const float foot = std::min({wall[0].y, wall[1].y, wall[2].y});
  const auto least_rise = static_cast<float>(0.1 / grid.pixels_per_unit());
  for (std::size_t corner = 0; corner < wall.size(); ++corner) {
    grid.cover_edge(wall[corner], wall[(corner + 1) % wall.size()], [&](std::size_t pixel, float height) {
      const float rise = height - std::max(tops[pixel].height, foot);
      if (rise < least_rise || image.pixels[pixel] == wall_ink) return;
      image.pixels[pixel] = rise > gait.step_height ? wall_ink : step_ink;
    });
  }
}

}  // namespace

Colour floor_colour(float share) {
  constexpr Colour low{168, 200, 196};
  constexpr Colour middle{222, 228, 190};
  constexpr Colour high{255, 244, 220};
  return share < 0.5f ? mixed(low, middle, 2 * share) : mixed(middle, high, 2 * share - 1);
}

Relief draw_relief(std::span<const Triangle> level, const Grid& grid, Gait gait) {
  const std::vector<Top> tops = find_tops(level, grid, gait);
  Relief relief{.image = {.columns = grid.columns(), .rows = grid.rows(), .palette = make_palette()}};
  measure_floors(tops, relief);
  for (const Top top : tops) relief.image.pixels.push_back(ink_of(top, relief));
  for (const Triangle& triangle : level) {
    if (upward_normal(triangle).y < wall_normal_rise) draw_wall(triangle, grid, tops, gait, relief.image);
  }
  return relief;
}

}  // namespace sidle::cli
