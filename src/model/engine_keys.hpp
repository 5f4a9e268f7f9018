// The engine settings that may be left on auto, by their keys in a deck.
#pragma once

#include <string>

#include "model/engine_settings.hpp"

namespace clatter {

/// Calls `visit(key, member)` with a pointer to each of those members of EngineSettings.
template <class Visit>
void for_each_engine_key(Visit visit) {
  visit("layout", &EngineSettings::layout);
  visit("schedule", &EngineSettings::schedule);
  visit("reduction", &EngineSettings::reduction);
  visit("reduction_loop", &EngineSettings::reduction_loop);
  visit("work_group_size", &EngineSettings::work_group_size);
  visit("vector_width", &EngineSettings::vector_width);
  visit("particles_in_flight", &EngineSettings::particles_in_flight);
}

/// Those that are set, as YAML: "{layout: soa, work_group_size: 128}".
std::string engine_text(const EngineSettings& settings);

}  // namespace clatter
