#include "bench/pi.hpp"
#include "cli/bench_command.hpp"
#include "cli/commands.hpp"

namespace clatter::cli {
namespace {

class BenchPi : public BenchCommand {
  Description describe() override {
    return {
        "bench pi",
        "Integrate 4/(1+x^2) through the reduction at each vector width",
        {"clatter bench pi", "clatter bench pi --steps 1000003 --types double -o pi.h5"},
        with_common_options(
            {{"--steps", &steps_, "Default: 4e9 on a GPU, else 1e8", "N"},
             {"--widths", &widths_, "Steps that a work-item takes at once: 1, 2, 4, 8, 16", "LIST"},
             {"--types", &types_, "float, double", "LIST"},
             {"--tails", &tails_, "Steps that fill no vector: scalar (the default), masked",
              "LIST"},
             {"--lane-sums", &lane_sums_,
              "Sum a vector's lanes after the loop (the default), or inside", "LIST"}})};
  }

  Benchmark measure(Observer& observer, const Interim& interim) override {
    const PiSweep sweep{one_count("--steps", steps_, 0), choice_list<SumType>("--types", types_),
                        load_width_list(widths_), choice_list<Tail>("--tails", tails_),
                        choice_list<LaneSum>("--lane-sums", lane_sums_)};
    return bench_pi(Device(device_choice(device_)), sweep, observer, interim);
  }

  std::string steps_, widths_, types_, tails_, lane_sums_;
};

}  // namespace

std::unique_ptr<Command> bench_pi_command() { return std::make_unique<BenchPi>(); }

}  // namespace clatter::cli
