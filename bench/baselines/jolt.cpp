// Jolt's CharacterVirtual::ExtendedUpdate in one MeshShape, driven as in Jolt's character sample but without inertia.
// To do what a run file asks, it also follows slopes, snaps after a crest, and ends a jump at a ceiling.
#include <Jolt/Jolt.h>  // must come first

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Geometry/Indexify.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <algorithm>

#include <sidle/levels.hpp>

#include "harness.hpp"
#include "mesh_cost.hpp"
#include "rays.hpp"

namespace {

using namespace JPH;

constexpr float padding = 0.01f;        // in metres: sidle's skin at a radius of 0.35
constexpr float resting_rise = 0.1f;    // in metres a second
constexpr float ceiling_slant = -0.1f;  // the y of a normal
constexpr uint max_bodies = 16;
constexpr uint scratch_bytes = 4 << 20;
const Vec3 up(0, 1, 0);

// The sample's cure for sliding while idle. It keeps the push out of the ground, so that a sunken start recovers.
struct StandStill final : CharacterContactListener {
  void OnContactSolve(const CharacterVirtual* body, const BodyID&, const SubShapeID&, RVec3Arg, Vec3Arg normal, Vec3Arg,
                      const PhysicsMaterial*, Vec3Arg, Vec3& velocity) override {
    if (!body->IsSlopeTooSteep(normal)) velocity = normal * std::max(0.f, velocity.Dot(normal));
  }
};

// Prints what the shape costs, which leaves out the reading and the joining of corners.
RefConst<Shape> load_level(const std::filesystem::path& path) {
  const sidle::Result<sidle::Mesh> mesh = sidle::load_mesh(path);
  if (!mesh) throw std::runtime_error(mesh.error().message);
  TriangleList soup;
  for (const auto& [a, b, c] : mesh->triangles()) soup.emplace_back(a.as<Float3>(), b.as<Float3>(), c.as<Float3>());
  VertexList vertices;
  IndexedTriangleList triangles;
  Indexify(soup, vertices, triangles, 0);

  const sidle::bench::Stopwatch stopwatch;
  const Shape::ShapeResult shape = MeshShapeSettings(std::move(vertices), std::move(triangles)).Create();
  if (shape.HasError()) throw std::runtime_error(shape.GetError().c_str());
  sidle::bench::MeshCost{soup.size(), stopwatch.seconds(), shape.Get()->GetStats().mSizeBytes}.print();
  return shape.Get();
}

CharacterVirtualSettings settings_for(const sidle::CharacterSettings3& character) {
  const auto* capsule = character.shape.get_if<sidle::Capsule3>();
  if (!capsule) throw std::runtime_error("this baseline moves capsules only");
  const float half_axis = capsule->height / 2 - capsule->radius;
  CharacterVirtualSettings settings;
  settings.mShape = new CapsuleShape(half_axis, capsule->radius);
  settings.mMaxSlopeAngle = DegreesToRadians(character.max_slope_degrees);
  settings.mSupportingVolume = Plane(up, half_axis);  // only the lower half-sphere can stand on things
  settings.mCharacterPadding = padding;
  settings.mShapeOffset = -padding * up;  // Jolt lifts the shape by its padding; this makes the position its centre
  return settings;
}

bool hit_ceiling(const CharacterVirtual& body) {
  const auto& contacts = body.GetActiveContacts();
  return std::any_of(contacts.begin(), contacts.end(), [](const auto& contact) {
    return contact.mHadCollision && contact.mContactNormal.GetY() < ceiling_slant;
  });
}

class JoltMover {
 public:
  explicit JoltMover(const sidle::cli::Run3& run)
      : dt_(static_cast<float>(1 / run.tick_rate)), gravity_(run.character.gravity) {
    layers_.MapObjectToBroadPhaseLayer(0, BroadPhaseLayer(0));
    system_.Init(max_bodies, 0, max_bodies, max_bodies, layers_, any_layer_, any_pair_);
    const BodyCreationSettings level(load_level(run.level), RVec3::sZero(), Quat::sIdentity(), EMotionType::Static, 0);
    system_.GetBodyInterface().CreateAndAddBody(level, EActivation::DontActivate);
    system_.OptimizeBroadPhase();

    update_.mWalkStairsStepUp = run.character.step_height.value() * up;
    update_.mStickToFloorStepDown = -run.character.snap_distance.value() * up;
    CharacterVirtualSettings settings = settings_for(run.character);
    for (const auto& [x, y, z] : run.spawns) {
      settings.mID = CharacterID::sNextCharacterID();
      characters_.push_back({new CharacterVirtual(&settings, RVec3(x, y, z), Quat::sIdentity(), &system_)});
      characters_.back().body->RefreshContacts({}, {}, {}, {}, scratch_);
    }
  }

  void step(std::size_t character, const sidle::cli::InputRow<3>& input) {
    auto& [body, rise] = characters_[character];
    const Vec3 move(input.move.x, 0, input.move.z);
    const bool grounded = body->GetGroundState() == CharacterBase::EGroundState::OnGround && rise <= resting_rise;
    const bool walking = grounded && input.jump == 0;
    rise = walking ? 0 : (grounded ? input.jump : rise) - gravity_ * dt_;

    const float start_y = body->GetPosition().GetY();
    body->SetListener(walking && move.IsNearZero() ? &stand_still_ : nullptr);
    body->SetLinearVelocity(walking ? walking_velocity(*body, move) : move + rise * up);
    body->ExtendedUpdate(dt_, -gravity_ * up, update_, {}, {}, {}, {}, scratch_);
    const float climbed = body->GetPosition().GetY() - start_y;

    // ExtendedUpdate does not snap a character that went up, as one does on the way over a crest.
    if (walking && climbed > 0 && !body->IsSupported()) {
      body->StickToFloor(update_.mStickToFloorStepDown, {}, {}, {}, {}, scratch_);
    }
    if (rise > 0 && hit_ceiling(*body)) rise = std::clamp(climbed / dt_, 0.f, rise);
  }

  // The quickest way: no locks, and no normal, which sidle does compute.
  float cast_ray(sidle::Vec3 origin, sidle::Vec3 motion) const {
    RayCastResult hit;
    const RRayCast ray(RVec3(origin.x, origin.y, origin.z), Vec3(motion.x, motion.y, motion.z));
    return system_.GetNarrowPhaseQueryNoLock().CastRay(ray, hit) ? hit.mFraction : 1;
  }

 private:
  struct Character {
    Ref<CharacterVirtual> body;
    float rise = 0;  // upward speed, while not walking
  };

  // Along the ground at full speed, pressed into it. Against anything steep, the sample's level velocity plus
  // gravity: a tilted one makes Jolt hop there.
  Vec3 walking_velocity(const CharacterVirtual& body, Vec3 move) const {
    Vec3 ground = Vec3::sZero();
    for (const auto& contact : body.GetActiveContacts()) {
      if (!contact.mHadCollision) continue;
      if (body.IsSlopeTooSteep(contact.mSurfaceNormal)) return move - gravity_ * dt_ * up;
      if (contact.mSurfaceNormal.GetY() > ground.GetY()) ground = contact.mSurfaceNormal;
    }
    if (ground.IsNearZero()) ground = up;
    const Vec3 heading = (move - move.Dot(ground) / ground.GetY() * up).NormalizedOr(Vec3::sZero());
    return move.Length() * heading - gravity_ * dt_ * ground;
  }

  float dt_;
  float gravity_;
  BroadPhaseLayerInterfaceTable layers_{1, 1};
  ObjectVsBroadPhaseLayerFilter any_layer_;
  ObjectLayerPairFilter any_pair_;
  PhysicsSystem system_;
  TempAllocatorImpl scratch_{scratch_bytes};
  CharacterVirtual::ExtendedUpdateSettings update_;
  StandStill stand_still_;
  std::vector<Character> characters_;
};

}  // namespace

int main(int argc, char** argv) {
  RegisterDefaultAllocator();
  Factory factory;
  Factory::sInstance = &factory;
  RegisterTypes();  // aborts if the compile definitions differ from the library's
  return sidle::bench::run_program(argc, argv, {"RUN.json"}, [](const sidle::bench::Arguments& arguments) {
    const auto run = std::get<sidle::cli::Run3>(sidle::cli::read_run(arguments[0]));
    JoltMover mover(run);
    sidle::bench::time_rays(run,
                            [&](sidle::Vec3 origin, sidle::Vec3 motion) { return mover.cast_ray(origin, motion); });
    sidle::bench::play(run, mover);
  });
}
