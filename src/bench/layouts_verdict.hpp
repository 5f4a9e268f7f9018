// What a race of the engine's settings shows, in plain words.
#pragma once

#include "bench/benchmark.hpp"

namespace clatter {

Rows fastest_first(Rows rows);

std::string layouts_verdict(const Benchmark& benchmark);

/// A sentence each for the layout, the schedule and the reduction, where those raced.
std::string layouts_answer(const Rows& rows);

}  // namespace clatter
