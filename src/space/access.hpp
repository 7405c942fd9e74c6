// The library's way into its own public handles.
#pragma once

#include <new>
#include <span>

#include <sidle/contacts.hpp>
#include <sidle/shape.hpp>

namespace sidle {

template <int D>
class World;
template <int D>
class Scene;

namespace detail {

struct Access {
  /// Each of these is null for a shape that was never created.
  static const MeshTree* tree(const Mesh& mesh) { return mesh.tree_.get(); }
  static const MeshTree* tree(const HeightField& field) { return field.tree_.get(); }
  static const GridData* grid(const TileGrid& grid) { return grid.data_.get(); }
  static const OutlineData* outline(const Polygon2& polygon) { return polygon.data_.get(); }
  static const OutlineData* outline(const Polyline2& polyline) { return polyline.data_.get(); }

  /// The tree of a mesh or a height field; null for any other shape too.
  static const MeshTree* tree(const Shape3& shape) {
    if (const auto* mesh = shape.get_if<Mesh>()) return tree(*mesh);
    const auto* field = shape.get_if<HeightField>();
    return field != nullptr ? tree(*field) : nullptr;
  }

  /// Gives a grid data of its own, if it shares them. Its chunks are still shared.
  static void unshare(TileGrid& grid);
  /// The same for a grid that was created, and gives them.
  static GridData& own(TileGrid& grid) {
    unshare(grid);
    return *grid.data_;
  }

  /// Null for a shape of another kind.
  static TileGrid* editable_grid(Shape2& shape) { return std::get_if<TileGrid>(&shape.kind_); }

  /// Null unless a map's loader has left one on the shape.
  static auto& former(auto& shape) { return shape.former_; }

  /// As `push_back`, but gives the new contact to be filled in, or null. GCC stalls on copying one that it just built.
  template <int D>
  static Touch<D>* append(Contacts<D>& contacts) {
    if (contacts.size_ < Contacts<D>::capacity) return new (&contacts.items_[contacts.size_++]) Touch<D>;
    contacts.more_ = true;
    return nullptr;
  }

  template <int D>
  static std::span<Touch<D>> items(Contacts<D>& contacts) {
    return {contacts.items_.data(), contacts.size_};
  }

  template <int D>
  static void set_more(Contacts<D>& contacts, bool more) {
    contacts.more_ = more;
  }

  template <int D>
  static const auto& data(const World<D>& world) {
    return *world.data_;
  }

  template <int D>
  static auto& data(World<D>& world) {
    return *world.data_;
  }

  template <int D>
  static const auto& data(const Scene<D>& scene) {
    return *scene.data_;
  }

  template <int D>
  static auto& data(Scene<D>& scene) {
    return *scene.data_;
  }
};

}  // namespace detail
}  // namespace sidle
