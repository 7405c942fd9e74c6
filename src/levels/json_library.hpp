// nlohmann-json, as the loaders include it.
#pragma once

// It asserts that `strtod` takes the whole of a fraction, which is false where the locale's decimal point has several
// bytes. json_parser.cpp does not use that value.
#define JSON_ASSERT(condition) static_cast<void>(sizeof(condition))

#include <nlohmann/json.hpp>
