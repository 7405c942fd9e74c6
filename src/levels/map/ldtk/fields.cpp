#include "levels/map/ldtk/fields.hpp"

namespace sidle::levels {
namespace {

bool is_entity_reference(const Json& value) { return value.is_object() && value["entityIid"]; }

void note_levels(const Json& value, Properties& levels) {
  if (is_entity_reference(value)) levels.emplace(value["entityIid"].as_text(), value["levelIid"].as_text());
  if (!value.is_array()) return;
  for (std::size_t i = 0; i < value.size(); ++i) note_levels(value.item(i), levels);
}

}  // namespace

Properties fields_of(const Json& owner, Properties* referred_levels) {
  Properties properties;
  const Json fields = owner["fieldInstances"];
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const Json field = fields.item(i);
    const Json value = field["__value"];
    if (referred_levels != nullptr) note_levels(value, *referred_levels);
    properties.emplace(field["__identifier"].text(),
                       (is_entity_reference(value) ? value["entityIid"] : value).as_text());
  }
  return properties;
}

}  // namespace sidle::levels
