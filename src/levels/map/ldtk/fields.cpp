#include "levels/map/ldtk/fields.hpp"

namespace sidle::levels {

Properties fields_of(const Json& owner) {
  Properties properties;
  const Json fields = owner["fieldInstances"];
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const Json value = fields.item(i)["__value"];
    const bool is_reference = value.is_object() && value["entityIid"];
    properties.emplace(fields.item(i)["__identifier"].text(), (is_reference ? value["entityIid"] : value).as_text());
  }
  return properties;
}

}  // namespace sidle::levels
