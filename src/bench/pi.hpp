// `bench pi`: an integral through the two-stage reduction, at each vector width.
#pragma once

#include "bench/benchmark.hpp"
#include "device/device.hpp"
#include "reduce/variant.hpp"
#include "support/observer.hpp"

namespace clatter {

/// How the steps that do not fill a vector are taken.
enum class Tail { scalar, masked };
constexpr auto names(Tail /*tag*/) { return std::array{"scalar", "masked"}; }

/// Where, about the loop, a vector's lanes are summed.
enum class LaneSum { after, inside };
constexpr auto names(LaneSum /*tag*/) { return std::array{"after", "inside"}; }

/// Empty lists, and zero steps, ask for the defaults.
struct PiSweep {
  std::uint64_t steps = 0;
  std::vector<SumType> types;
  std::vector<std::size_t> vector_widths;
  std::vector<Tail> tails;
  std::vector<LaneSum> lane_sums;
};

Benchmark bench_pi(const Device& device, PiSweep sweep, Observer& observer,
                   const Interim& interim = {});

/// "width 4", with the switches in which the table's rows differ.
std::string pi_variant_name(const Row& row, const Rows& table);

std::string pi_summary(const Benchmark& benchmark);

}  // namespace clatter
