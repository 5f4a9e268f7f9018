// How a problem is run. An empty setting means auto.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "support/engine_choices.hpp"

namespace clatter {

struct EngineSettings {
  std::string device;
  std::optional<Layout> layout;
  std::optional<Schedule> schedule;
  std::optional<Reduction> reduction;
  std::optional<ReductionLoop> reduction_loop;
  std::optional<std::size_t> work_group_size;
  std::optional<std::size_t> vector_width;
  std::optional<std::size_t> particles_in_flight;
  Math math = Math::portable;
  /// Whether kernels are compiled for one problem's features, or for all. No deck sets this.
  std::optional<bool> specialised;
  bool instrumented = false;  // kernels count their lanes and bytes, and are slow
};

}  // namespace clatter
