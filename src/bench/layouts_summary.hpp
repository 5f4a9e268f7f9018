// The text that `bench layouts` prints, with its verdict.
#pragma once

#include "bench/benchmark.hpp"

namespace clatter {

std::string layouts_summary(const Benchmark& benchmark);

/// The columns of the settings that a race varies.
ColumnNames swept_axes();

/// Of the pass with the largest particles.
double bank_megabytes(const Row& row);

std::string bytes_text(double bytes);

/// A row's settings in a few words: those in which the table's rows differ.
std::string configuration_name(const Row& row, const Rows& table);

/// Says so if the rows' digests differ under portable math; otherwise empty.
std::string digest_failure(const Rows& table);

}  // namespace clatter
