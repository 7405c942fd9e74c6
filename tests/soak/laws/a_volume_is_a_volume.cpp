// A volume is a volume: a box meets whatever a ball within it meets, and nothing that a ball around it does not. A
// closed mesh that is a trigger is entered and left as the box that it encloses. The tolerance is `Body::slack`.
#include "soak/laws/laws.hpp"

namespace sidle::soak {
namespace {

template <int D>
ColliderDef<D> any_box_near(const Move<D>& move, float largest, Dice& dice) {
  const auto side = [&] { return dice.magnitude(0.5f, largest) * move.body.radius; };
  const Vec3 size = {side(), side(), side()};
  return {.shape = Box<D>{vec_of<D>(size.x, size.y, size.z)},
          .position = move.to.position + dice.within<D>(3 * move.body.radius),
          .rotation = dice.one_in(4) ? Rotation<D>{} : dice.rotation<D>()};
}

template <int D>
void check_a_crate(const Move<D>& move, Judge& judge) {
  Dice dice = move.dice();
  if (move.moment.props.empty() || !dice.one_in(4)) return;
  ColliderDef<D> crate = any_box_near(move, 6, dice);
  crate.reports_contacts = true;
  const ColliderDef<D>& other = move.moment.props[dice.below(move.moment.props.size())];
  if (other.one_way || other.floor > 0 || grid_of(other) != nullptr) return;
  Scene<D> scene;
  scene.add(other);
  const World<D> alone = scene.world();
  scene.add(crate);
  scene.tick(0);
  const bool meets = !scene.contacts().empty();
  const Vec<D> half = crate.shape.template get_if<Box<D>>()->size / 2;
  const float inner = std::min({half.x, half.y, half[D - 1]}) - move.body.slack();
  const Filter all = {.triggers = true};
  const auto test = [&](std::string_view check) {
    return text("Scene", D, " scene;\nscene.add(", other, ");\nauto crate = ColliderDef", D, crate,
                ";\ncrate.reports_contacts = true;\nscene.add(crate);\nscene.tick(0);\n", check);
  };
  const bool is_between = meets ? !alone.fits(Ball<D>{length(half) + move.body.slack()}, crate.position, all)
                                : alone.fits(Ball<D>{std::max(inner, 0.f)}, crate.position, all);
  judge.expect("a box meets what it overlaps", is_between,
               [&] { return test(text("EXPECT_EQ(scene.contacts().size(), ", meets ? 0 : 1, "U);\n")); });

  const Pose<D> start = {crate.position, crate.rotation};
  const Vec<D> motion = dice.within<D>(20 * move.body.radius);
  const std::optional<Hit<D>> hit = meets ? std::nullopt : alone.sweep(crate.shape, start, motion, all);
  if (!hit) return;
  const Pose<D> stop = {crate.position + motion * hit->fraction, crate.rotation};
  const bool touches =
      alone.fits(crate.shape, stop, all) &&
      !world_of<D>({crate.shape, stop.position, stop.rotation}).fits(Ball<D>{move.body.slack()}, hit->point) &&
      !alone.fits(Ball<D>{move.body.slack()}, hit->point, all);
  judge.expect("a box fits where its sweep ends, and touches there", touches, [&] {
    return test(text(
        "const Filter other = {.ignore_collider = {1, 1}, .triggers = true};\nconst auto hit = "
        "scene.sweep(crate.shape, ",
        start, ", ", motion, ", other);\nEXPECT_TRUE(scene.fits(crate.shape, ", stop, ", other));\nstd::array<Contact",
        D, ", 2> both;\nscene.teleport(ColliderId{1, 1}, ", stop, ");\nEXPECT_EQ(scene.overlap(Ball<", D, ">{",
        move.body.slack(), "}, hit->point, both, {.triggers = true}), 2U);\n"));
  });
}

/// The shell's vertices are duplicated, and it is wound either way, or both.
void check_a_closed_mesh(const Move<3>& move, Judge& judge) {
  Dice dice = move.dice();
  if (!dice.one_in(4)) return;
  ColliderDef3 room = any_box_near(move, 40, dice);
  room.trigger = true;
  const Shape3 box = room.shape;
  std::vector<Triangle> triangles = shell_of(*box.get_if<Box3>()).get_if<Mesh>()->triangles();
  const std::size_t flips = dice.one_in(3) ? dice.below(triangles.size()) : dice.below(2) * triangles.size();
  for (std::size_t i = 0; i < flips; ++i) std::swap(triangles[i][0], triangles[i][1]);
  const auto twin_with = [&](const Shape3& shape) {
    Moment<3> twin = move.moment;
    twin.props.push_back({room});
    twin.props.back().shape = shape;
    return twin;
  };
  const auto events_with = [&](const Shape3& shape) {
    Scene3 scene = twin_with(shape).scene();
    scene.tick(move.moment.dt);
    return scene.trigger_events().size();
  };
  const std::size_t events = events_with(grown(box, -move.body.slack()));
  if (events != events_with(grown(box, move.body.slack()))) return;
  judge.expect("a closed mesh is a trigger as its box is", events_with(mesh_of(triangles)) == events, [&] {
    return text(twin_with(mesh_of(triangles)).played(), "EXPECT_EQ(scene.trigger_events().size(), ", events, "U);\n");
  });
}

}  // namespace

template <int D>
void check_a_volume_is_a_volume(const Move<D>& move, Judge& judge) {
  check_a_crate(move, judge);
  if constexpr (D == 3) check_a_closed_mesh(move, judge);
}

template void check_a_volume_is_a_volume(const Move<2>&, Judge&);
template void check_a_volume_is_a_volume(const Move<3>&, Judge&);

}  // namespace sidle::soak
