// What the C tests share. A check that fails is printed, and the program goes on and fails at its end.
#ifndef SIDLE_TESTS_CHECK_H
#define SIDLE_TESTS_CHECK_H

#include <stdio.h>
#include <string.h>

#include <sidle/sidle.h>

#define CHECK(condition) check(!!(condition), #condition, __FILE__, __LINE__)
#define CHECK_NEAR(a, b) CHECK(is_near(a, b))
/// The call fails, and its error has these words.
#define CHECK_REFUSED(call, words) (sidle_clear_error(), CHECK(!(call) && strstr(sidle_last_error(), words)))

static int failures = 0;

static inline void check(int holds, const char* text, const char* file, int line) {
  if (holds) return;
  printf("%s:%d: %s is false; the last error is '%s'\n", file, line, text, sidle_last_error());
  ++failures;
}

static inline int is_near(float a, float b) { return a - b < 0.002f && b - a < 0.002f; }

static inline sidle_vec2 vec2(float x, float y) { return (sidle_vec2){x, y}; }

static inline sidle_vec3 vec3(float x, float y, float z) { return (sidle_vec3){x, y, z}; }

static inline sidle_collider_def2 collider2(sidle_shape2 shape, sidle_vec2 position) {
  sidle_collider_def2 def;
  CHECK(sidle_collider_def2_init(&def));
  def.shape = shape;
  def.position = position;
  return def;
}

static inline sidle_collider_def3 collider3(sidle_shape3 shape, sidle_vec3 position) {
  sidle_collider_def3 def;
  CHECK(sidle_collider_def3_init(&def));
  def.shape = shape;
  def.position = position;
  return def;
}

/// 2 high, with a skin of 0.01.
static inline sidle_character_settings3 walker3(void) {
  sidle_character_settings3 settings;
  CHECK(sidle_character_settings3_init(&settings));
  settings.shape = sidle_capsule3(0.35f, 2);
  return settings;
}

#endif
