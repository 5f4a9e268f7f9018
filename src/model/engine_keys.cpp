#include "model/engine_keys.hpp"

#include <fmt/format.h>

#include <type_traits>

#include "support/names.hpp"
#include "support/text.hpp"

namespace clatter {

std::string engine_text(const EngineSettings& settings) {
  std::vector<std::string> pairs;
  for_each_engine_key(
      [&]<class Value>(const char* key, std::optional<Value> EngineSettings::*member) {
        if (!(settings.*member)) return;
        if constexpr (std::is_enum_v<Value>) {
          pairs.push_back(fmt::format("{}: {}", key, name_of(*(settings.*member))));
        } else {
          pairs.push_back(fmt::format("{}: {}", key, *(settings.*member)));
        }
      });
  return "{" + joined(pairs) + "}";
}

}  // namespace clatter
