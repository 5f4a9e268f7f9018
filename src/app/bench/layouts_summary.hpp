// The text that `bench layouts` prints, with its verdict.
#pragma once

#include "app/bench/benchmark.hpp"

namespace clatter {

std::string layouts_summary(const Benchmark& benchmark);

/// A row's settings in a few words: those in which the table's rows differ.
std::string configuration_name(const Row& row, const Rows& table);

/// Says so if the rows' digests differ under portable math; otherwise empty.
std::string digest_failure(const Rows& table);

}  // namespace clatter
