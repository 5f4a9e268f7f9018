#include "engine/kept_strengths.hpp"

#include <fmt/format.h>

#include <sstream>

#include "support/cache.hpp"
#include "support/embedded.hpp"
#include "support/hash.hpp"

namespace clatter {

Estimate kept_strength(const Capsule& capsule, const std::function<Estimate()>& simulate) {
  Hash key;
  key.add(version()).add(capsule.text);
  for (const EmbeddedFile& each : embedded_files()) key.add(each.contents);

  Estimate strength;
  if (const std::optional<std::string> entry = load_cached("strengths", key.hex())) {
    std::istringstream(*entry) >> strength.mean >> strength.error;
    return strength;
  }
  strength = simulate();
  store_cached("strengths", key.hex(), fmt::format("{} {}", strength.mean, strength.error));
  return strength;
}

}  // namespace clatter
