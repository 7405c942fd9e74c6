#include "levels/map/layer_grid.hpp"

#include <algorithm>
#include <exception>
#include <limits>
#include <utility>

#include "levels/map/gid.hpp"
#include "levels/refusal.hpp"

namespace sidle::levels {
namespace {

// A grid takes its memory in square chunks, wherever one has a tile.
constexpr std::int32_t grid_chunk_side = 16;
constexpr std::size_t memory_of_a_grid_chunk = 600;
constexpr std::size_t memory_of_a_kind = 256;
constexpr std::size_t memory_of_a_kinds_piece = 3000;  // in eight flips
constexpr std::size_t memory_of_a_verdict = 64;

std::uint64_t key_of(Tile tile) { return std::uint64_t{tile.id} << 32U | flip_bits_of(tile); }

// A grid flips shapes within their cell, and an editor within their image.
bool grid_can_flip(const TileImage& image, Vec2 cell_size, Tile tile) {
  const bool keeps_cell = flipped_size(cell_size, tile) == cell_size;
  return keeps_cell && flip(cell_size, tile) * image.on_cell(cell_size, {}) == image.on_cell(cell_size, tile);
}

// A grid keeps no pieces for such a kind.
bool fills_cell(const std::vector<TileShape>& shapes, Vec2 cell_size) {
  const Box2* const box = shapes.size() == 1 ? std::get_if<Box2>(&shapes[0].shape) : nullptr;
  return box != nullptr && box->size == cell_size && shapes[0].position == cell_size / 2 && !shapes[0].one_way;
}

// Nothing if it has shapes, and none of them collides.
std::optional<TileKind> kind_of(std::uint32_t id, const TileNotes& notes, Vec2 cell_size, Tile flips, const Body& body,
                                Shaper& shaper, Budgets& budgets) {
  budgets.memory.take(memory_of_a_kind);
  for (const Figure& figure : notes.figures) budgets.tile_points.take(figure.point_count());
  const Affine frame = notes.image.on_cell(cell_size, flips);
  TileKind kind = {.id = id,
                   .shapes = body.wraps_solid && notes.figures.empty() ? shaper.shapes({{.size = cell_size}}, {}, body)
                                                                       : shaper.shapes(notes.figures, frame, body),
                   .one_way = body.one_way,
                   .surface_velocity = body.velocity_in(flip(cell_size, flips)),
                   .trigger = body.trigger,
                   .floor = body.floor};
  if (!fills_cell(kind.shapes, cell_size)) {
    for (const TileShape& shape : kind.shapes) budgets.memory.take(piece_count(shape) * memory_of_a_kinds_piece);
  }
  if (body.layer != Body().layer) kind.layer = body.layer;
  if (kind.shapes.empty() && !notes.figures.empty() && budgets.reading.corrects()) return std::nullopt;
  return kind;
}

// Of two tiles in one cell, one with a mark of its own counts before one without, and a block before a platform.
int precedence_of(const Verdict& verdict) { return (verdict.is_marked ? 2 : 0) + (verdict.solidity.one_way ? 0 : 1); }

bool is_plain_block(const TileNotes& notes, const Solidity& solidity) {
  return notes.figures.empty() && solid_of(solidity) == Body{.exists = true};
}

bool are_alike_but_for_one_way(Body a, const Body& b) {
  a.one_way = b.one_way;
  return a == b;
}

}  // namespace

LayerGrid::LayerGrid(const DraftLayer& draft, const Judge& judge, Shaper& shaper, Budgets& budgets)
    : draft_(draft), judge_(judge), shaper_(shaper), budgets_(budgets), rows_(&TileRows::of(draft.layer.tiles)) {
  find_tiles();
}

LayerGrid::LayerGrid(const LayerGrid& solids, Verdicts verdicts)
    : draft_(solids.draft_),
      judge_(solids.judge_),
      shaper_(solids.shaper_),
      budgets_(solids.budgets_),
      rows_(&TileRows::of(draft_.layer.tiles)),
      holds_zones_(true),
      verdicts_(std::move(verdicts)) {
  find_tiles();
}

// Every tile of the layer has its verdict by now.
std::optional<LayerGrid> LayerGrid::zones() const {
  const auto is_zone = [](const auto& entry) { return zone_of(entry.second.solidity).exists; };
  if (std::none_of(verdicts_.begin(), verdicts_.end(), is_zone)) return std::nullopt;
  return LayerGrid(*this, verdicts_);
}

std::set<std::string_view> LayerGrid::warnings() const {
  std::set<std::string_view> all;
  for (const auto& [id, verdict] : verdicts_) {
    if (!verdict.warning.empty()) all.insert(verdict.warning);
  }
  return all;
}

Body LayerGrid::body_of(const Verdict& verdict) const {
  return holds_zones_ ? zone_of(verdict.solidity) : solid_of(verdict.solidity);
}

void LayerGrid::find_tiles() {
  const std::vector<ExtraTile>& extras = draft_.extra_tiles;
  const auto counts = [&](const ExtraTile& extra) { return body_of(verdict_of(extra.tile.id)).exists; };
  const bool has_extras =
      std::any_of(extras.begin(), extras.end(), counts) && (holds_zones_ || budgets_.reading.corrects());
  if (has_extras && draft_.tiles_on_cells) rows_ = draft_.tiles_on_cells.get();
  count_cells();
  if (!has_extras) return;
  std::for_each(extras.rbegin(), extras.rend(), [&](const ExtraTile& extra) {
    if (counts(extra)) add_extra(extra);
  });
}

const Verdict& LayerGrid::verdict_of(std::uint32_t id) {
  const auto found = verdicts_.find(id);
  if (found != verdicts_.end()) return found->second;
  budgets_.tile_kinds.take(1);
  // Most tiles share their notes, and only a game's rule could tell those apart.
  const TileNotes& notes = draft_.notes(id);
  const auto twin = verdicts_.find(first_ids_.try_emplace(&notes, id).first->second);
  const bool is_alike = twin != verdicts_.end() && !judge_.has_rule();
  return verdicts_.emplace(id, is_alike ? twin->second : judge_.tile(id, notes)).first->second;
}

const LayerGrid::Occupant& LayerGrid::occupant_of(Tile tile) {
  const auto [entry, is_new] = occupants_.try_emplace(key_of(tile));
  if (is_new) entry->second = within("tile " + std::to_string(tile.id), [&] { return resolve(tile); });
  return entry->second;
}

// What the grid holds for this tile of the layer.
LayerGrid::Occupant LayerGrid::resolve(Tile tile) {
  const Verdict& verdict = verdict_of(tile.id);
  const Body body = body_of(verdict);
  if (!body.exists) return {};
  const TileNotes& notes = draft_.notes(tile.id);
  const bool keeps_id = notes.figures.empty() || grid_can_flip(notes.image, draft_.layer.tile_size, tile);
  const Tile held = keeps_id ? tile : Tile{.id = tile.id | flip_bits_of(tile)};
  if (!add_kind(held.id, notes, keeps_id ? Tile{} : tile, body)) return {};
  tally_.reasons.insert(verdict.reason);
  return {held, &verdict, !notes.figures.empty()};
}

// Returns whether it collides.
bool LayerGrid::add_kind(std::uint32_t id, const TileNotes& notes, Tile flips, const Body& body) {
  if (kind_ids_.contains(id)) return true;
  if (kinds_.size() == max_tile_kinds) {
    const std::string sort = holds_zones_ ? "trigger or floor" : "solid";
    throw Refusal("there are more kinds of " + sort + " tile than the limit of " + std::to_string(max_tile_kinds));
  }
  std::optional<TileKind> kind = kind_of(id, notes, draft_.layer.tile_size, flips, body, shaper_, budgets_);
  if (!kind) return false;
  kind_ids_.insert(id);
  kinds_.push_back(*std::move(kind));
  return true;
}

// A row is judged once, however often it is repeated.
void LayerGrid::count_cells() {
  for (const TileRows::Place& place : rows_->places) {
    const auto entry = held_counts_.try_emplace(place.row);
    std::size_t& count = entry.first->second;
    if (entry.second) {
      place.for_each_run([&](std::int32_t first, std::int32_t end, Tile tile) {
        if (occupant_of(tile).verdict != nullptr) count += static_cast<std::size_t>(end - first);
      });
    }
    tally_.count += count;
  }
}

void LayerGrid::add_extra(const ExtraTile& extra) {
  if (!extra.cell) return add_loose(extra);
  const Tile in_rows = rows_->at(*extra.cell);
  Occupant& held = extras_.try_emplace(*extra.cell, in_rows.id == 0 ? Occupant{} : occupant_of(in_rows)).first->second;
  const Verdict& verdict = verdict_of(extra.tile.id);
  if (held.verdict == nullptr) {
    held = occupant_of(extra.tile);
    ++tally_.count;
    return;
  }
  const bool has_shapes = !draft_.notes(extra.tile.id).figures.empty();
  const bool same_shape =
      has_shapes == held.has_shapes && (!has_shapes || flip_bits_of(extra.tile) == flip_bits_of(held.tile));
  if (!same_shape || !are_alike_but_for_one_way(body_of(verdict), body_of(*held.verdict))) return add_loose(extra);
  if (precedence_of(verdict) <= precedence_of(*held.verdict)) return;
  if (verdict.solidity.one_way != held.verdict->solidity.one_way) held = occupant_of(extra.tile);
  held.verdict = &verdict;
}

void LayerGrid::add_loose(const ExtraTile& extra) {
  budgets_.objects.take(1);
  const Vec2 cell_size = draft_.layer.tile_size;
  const Verdict& verdict = verdict_of(extra.tile.id);
  std::vector<Figure> figures = draft_.notes(extra.tile.id).figures;
  if (figures.empty()) figures.push_back({.size = cell_size});
  const Affine frame = shift(draft_.layer.offset + extra.position) * flip(cell_size, extra.tile);
  for (ColliderDef2& collider : shaper_.colliders(figures, frame, body_of(verdict))) {
    loose_tiles_.push_back(std::move(collider));
  }
  ++tally_.count;
  tally_.reasons.insert(verdict.reason);
}

// Only the tiles that differ from most need a kind. Ids beyond the tilesets are left to fill their cells.
void LayerGrid::describe_unused_tiles(TileGridDef& def, Budgets& spare) const {
  std::map<std::uint32_t, Solidity> solidities;
  for (const auto& [id, verdict] : verdicts_) solidities.emplace(id, verdict.solidity);
  const auto ask = [&](std::uint32_t id) {
    spare.memory.take(memory_of_a_verdict);
    if (!solidities.contains(id)) solidities.emplace(id, judge_.tile(id, draft_.notes(id)).solidity);
  };
  const TileCatalogue& catalogue = *draft_.catalogue;
  std::for_each(catalogue.described_ids.begin(), catalogue.described_ids.end(), ask);
  bool most_are_passable = judge_.layer_reason().empty();
  if (judge_.has_rule() || (catalogue.all_have_shapes && !most_are_passable)) {
    for (std::uint32_t id = catalogue.first_id; id <= catalogue.last_id; ++id) ask(id);
    const auto is_solid = [](const auto& entry) { return entry.second.solid; };
    most_are_passable = 2 * std::count_if(solidities.begin(), solidities.end(), is_solid) < std::ssize(solidities);
  }
  if (most_are_passable) def.last_passable_id = catalogue.last_id;

  Shaper shaper(spare);
  for (const auto& [id, solidity] : solidities) {
    const TileNotes& notes = draft_.notes(id);
    const bool is_known = id <= def.last_passable_id ? !solidity.solid : is_plain_block(notes, solidity);
    if (is_known || kind_ids_.contains(id)) continue;
    const TileKind passable = {.id = id, .layer = 0};
    if (!solidity.solid) spare.memory.take(memory_of_a_kind);
    def.kinds.push_back(
        solidity.solid ? kind_of(id, notes, def.tile_size, {}, solid_of(solidity), shaper, spare).value_or(passable)
                       : passable);
  }
}

// `visit` gets a row and columns of the grid.
template <class Visit>
void LayerGrid::for_each_held_run(const Visit& visit) {
  const Cell origin = draft_.layer.first_cell;
  for (const TileRows::Place& place : rows_->places) {
    if (held_counts_.at(place.row) == 0) continue;
    place.for_each_run([&](std::int32_t first, std::int32_t end, Tile tile) {
      const Tile held = occupant_of(tile).tile;
      if (held.id != 0) visit(place.first.y - origin.y, first - origin.x, end - origin.x, held);
    });
  }
}

void LayerGrid::take_chunks() {
  std::vector<std::int32_t> last_bands(static_cast<std::size_t>(draft_.layer.width / grid_chunk_side) + 1, -1);
  for_each_held_run([&](std::int32_t y, std::int32_t first, std::int32_t end, Tile /*tile*/) {
    const std::int32_t band = y / grid_chunk_side;
    for (std::int32_t column = first / grid_chunk_side; column * grid_chunk_side < end; ++column) {
      if (std::exchange(last_bands[static_cast<std::size_t>(column)], band) != band) {
        budgets_.memory.take(memory_of_a_grid_chunk);
      }
    }
  });
}

TileGrid LayerGrid::grid(bool solid_outside, Budgets& spare) {
  const MapLayer& layer = draft_.layer;
  const TileGridDef used = {.width = layer.width,
                            .height = layer.height,
                            .tile_size = layer.tile_size,
                            .kinds = kinds_,
                            .solid_outside = solid_outside,
                            .last_passable_id = holds_zones_ ? std::numeric_limits<std::uint32_t>::max() : 0};
  // A grid keeps a little for each row, and for each column of a row of chunks.
  budgets_.memory.take(2 * (static_cast<std::size_t>(layer.width) + static_cast<std::size_t>(layer.height)));
  take_chunks();
  TileGrid grid;
  try {
    TileGridDef all = used;
    if (!holds_zones_ && !budgets_.reading.is_former()) describe_unused_tiles(all, spare);
    grid = empty_grid(all);
  } catch (const std::exception&) {
    grid = empty_grid(used);
    lacks_unused_tiles_ = true;
  }
  for_each_held_run([&](std::int32_t y, std::int32_t first, std::int32_t end, Tile tile) {
    for (std::int32_t x = first; x < end; ++x) grid.set_tile({x, y}, tile);
  });
  for (const auto& [cell, held] : extras_) grid.set_tile(cell, held.tile);
  return grid;
}

void LayerGrid::for_each_cell_on(std::uint32_t layers, const std::function<void(Cell)>& visit) {
  std::set<std::uint32_t> ids;
  for (const TileKind& kind : kinds_) {
    if ((kind.layer & layers) != 0) ids.insert(kind.id);
  }
  if (ids.empty()) return;
  for_each_held_run([&](std::int32_t y, std::int32_t first, std::int32_t end, Tile tile) {
    if (!ids.contains(tile.id)) return;
    for (std::int32_t x = first; x < end; ++x) {
      if (!extras_.contains({x, y})) visit({x, y});
    }
  });
  for (const auto& [cell, held] : extras_) {
    if (ids.contains(held.tile.id)) visit(cell);
  }
}

TileGrid empty_grid(const TileGridDef& def) {
  Result<TileGrid> grid = TileGrid::create(def);
  if (!grid) throw Refusal(grid.error().message);
  return *std::move(grid);
}

}  // namespace sidle::levels
