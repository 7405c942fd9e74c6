/// @file
/// The C API: who touched whom in a scene's last tick, and who went into or out of a trigger.
#ifndef SIDLE_C_EVENTS_H
#define SIDLE_C_EVENTS_H

#include <sidle/c/base.h>
#include <sidle/c/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/// One side of a contact or an event: a collider or a character. It may have been removed since.
typedef struct sidle_party {
  sidle_collider_id collider;    ///< Null for a character.
  sidle_character_id character;  ///< Null for a collider.
  uint64_t tag;                  ///< As it was when the two last touched.
  sidle_bool is_trigger;         ///< It is a trigger, or the trigger tiles of a grid that have the id `tile`.
  uint32_t tile;                 ///< 0 but for trigger tiles.
} sidle_party;

/// A contact began or ended. One with a trigger gives a `sidle_trigger_event` instead.
typedef struct sidle_contact_event {
  sidle_bool began;  ///< If not, it ended.
  sidle_party a;     ///< Of a character and a collider, the character.
  sidle_party b;     ///< The other side.
} sidle_contact_event;

/// Something went into a trigger or out of it.
typedef struct sidle_trigger_event {
  sidle_bool entered;    ///< If not, it left.
  sidle_party trigger;   ///< What was entered or left.
  sidle_party occupant;  ///< Who went in or out.
} sidle_trigger_event;

/// Two that touch or overlap at the end of a tick in 2D. Where they do so in several places, it is the deepest.
typedef struct sidle_contact_pair2 {
  float depth;          ///< World units that `self` must move along the normal to be free; 0 if they only touch.
  sidle_party self;     ///< The side that `normal` and `depth` are for.
  sidle_party other;    ///< What it touches.
  sidle_vec2 point;     ///< On the border of one of them, in world units.
  sidle_vec2 normal;    ///< Of length 1, pointing at `self`.
  float closing_speed;  ///< How fast the two closed along the normal, in world units a second; 0 with a trigger.
} sidle_contact_pair2;

/// Fills `pairs` with each pair in contact of which either side `reports_contacts`, in the order of their ids.
/// Like the other lists, it returns the total, which may be more than fit.
uint32_t sidle_scene2_contacts(const sidle_scene2* scene, sidle_contact_pair2* pairs, uint32_t capacity);
/// Those pairs that this collider is in, ordered so that it is `self`. A stale id is no error.
uint32_t sidle_scene2_contacts_of(const sidle_scene2* scene, sidle_collider_id id, sidle_contact_pair2* pairs,
                                  uint32_t capacity);
/// The same for a character.
uint32_t sidle_scene2_contacts_of_character(const sidle_scene2* scene, sidle_character_id id,
                                            sidle_contact_pair2* pairs, uint32_t capacity);
/// The contacts that began or ended in the last tick.
uint32_t sidle_scene2_contact_events(const sidle_scene2* scene, sidle_contact_event* events, uint32_t capacity);
/// Who entered or left a trigger, anywhere on its path in the last tick. Each enter is followed by one exit.
uint32_t sidle_scene2_trigger_events(const sidle_scene2* scene, sidle_trigger_event* events, uint32_t capacity);

/// Two that touch or overlap at the end of a tick in 3D. Where they do so in several places, it is the deepest.
typedef struct sidle_contact_pair3 {
  float depth;          ///< World units that `self` must move along the normal to be free; 0 if they only touch.
  sidle_party self;     ///< The side that `normal` and `depth` are for.
  sidle_party other;    ///< What it touches.
  sidle_vec3 point;     ///< On the border of one of them, in world units.
  sidle_vec3 normal;    ///< Of length 1, pointing at `self`.
  float closing_speed;  ///< How fast the two closed along the normal, in world units a second; 0 with a trigger.
} sidle_contact_pair3;

/// Fills `pairs` with each pair in contact of which either side `reports_contacts`, in the order of their ids.
/// Like the other lists, it returns the total, which may be more than fit.
uint32_t sidle_scene3_contacts(const sidle_scene3* scene, sidle_contact_pair3* pairs, uint32_t capacity);
/// Those pairs that this collider is in, ordered so that it is `self`. A stale id is no error.
uint32_t sidle_scene3_contacts_of(const sidle_scene3* scene, sidle_collider_id id, sidle_contact_pair3* pairs,
                                  uint32_t capacity);
/// The same for a character.
uint32_t sidle_scene3_contacts_of_character(const sidle_scene3* scene, sidle_character_id id,
                                            sidle_contact_pair3* pairs, uint32_t capacity);
/// The contacts that began or ended in the last tick.
uint32_t sidle_scene3_contact_events(const sidle_scene3* scene, sidle_contact_event* events, uint32_t capacity);
/// Who entered or left a trigger, anywhere on its path in the last tick. Each enter is followed by one exit.
uint32_t sidle_scene3_trigger_events(const sidle_scene3* scene, sidle_trigger_event* events, uint32_t capacity);

#ifdef __cplusplus
}
#endif

#endif
