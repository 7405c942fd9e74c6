// One-way is solid from above: for as long as one stays above it and does not drop, a one-way surface acts as a solid
// one, moving and rotating too.
//
// Above means that the character starts clear of the solid, and meets it only where it faces within 60 degrees of its
// `one_way`, and not by climbing its side as a step. Whom a platform squeezes against it may go through, where a solid
// would fling it aside or crush it. The tolerance is `Move::tolerance`.
#include "soak/laws/laws.hpp"

namespace sidle::soak {
namespace {

/// The side from which the touched surface blocks in the moment, if it is one-way.
template <int D>
std::optional<Vec<D>> one_way_at(const Moment<D>& moment, const Touch<D>& touch) {
  if constexpr (D == 2) {
    if (touch.tile == solid_shelf) return Vec2{0, -1};
  }
  const Prop<D>& prop = moment.props[touch.collider.index];
  if (!prop.one_way) return {};
  return prop.rotation * *prop.one_way;
}

/// A triangle that lies along `one_way`, or has no area, has no side that faces it.
bool is_edge_on(const Prop<3>& prop, const Touch3& touch) {
  const Mesh* mesh = prop.shape.get_if<Mesh>();
  if (mesh == nullptr) return false;
  const Triangle corners = mesh->triangles()[touch.triangle];
  const Vec3 face = cross(normalized(corners[1] - corners[0]), normalized(corners[2] - corners[0]));
  return std::abs(dot(normalized(face), normalized(*prop.one_way))) < 0.02f;
}

bool is_edge_on(const Prop<2>& /*prop*/, const Touch2& /*touch*/) { return false; }

template <int D>
bool is_squeezed(const Step<D>& step) {
  return std::any_of(step.contacts.begin(), step.contacts.end(), [&](const Touch<D>& a) {
    return std::any_of(step.contacts.begin(), step.contacts.end(),
                       [&](const Touch<D>& b) { return dot(a.normal, b.normal) < -0.5f; });
  });
}

}  // namespace

template <int D>
void check_one_way(const Move<D>& move, Judge& judge) {
  const std::vector<Prop<D>>& props = move.moment.props;
  const auto is_one_way = [](const Prop<D>& prop) { return is_passable(prop) && !prop.trigger; };
  if (move.moment.input.drop || std::none_of(props.begin(), props.end(), is_one_way)) return;

  const Moment<D> solid = move.moment.with_all_solid();
  Scene<D> scene = solid.scene();
  if (!scene.world().fits(grown(move.body.shape, 0.9f * move.body.skin), move.body.at(move.from.position))) return;
  scene.tick(solid.dt);
  const Step<D>& step = scene.last_step(hero);
  // A solid also turns a character without a touch: by leaving no room for a step, or by a corner's correction.
  if (step.crushed || step.stepped_up || move.step.stepped_up || step.contacts.more() ||
      solid.settings.corner_correction > 0)
    return;
  if (!move.is_still && is_squeezed(step)) return;
  bool meets_one = false;
  for (const Touch<D>& touch : step.contacts) {
    const std::optional<Vec<D>> side = one_way_at(move.moment, touch);
    if (side && (dot(touch.normal, *side) < 0.5f || is_edge_on(props[touch.collider.index], touch))) return;
    meets_one = meets_one || side;
  }
  if (meets_one) move.expect_same(judge, "from above, a one-way surface acts as a solid one", solid);
}

template void check_one_way(const Move<2>&, Judge&);
template void check_one_way(const Move<3>&, Judge&);

}  // namespace sidle::soak
