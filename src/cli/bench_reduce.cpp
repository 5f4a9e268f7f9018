#include "bench/reduce.hpp"
#include "cli/bench_command.hpp"
#include "cli/commands.hpp"

namespace clatter::cli {
namespace {

class BenchReduce : public BenchCommand {
  Description describe() override {
    return {
        "bench reduce",
        "Time the two-stage reduction by length, work-group size and elements a work-item",
        {"clatter bench reduce -o reduce.h5",
         "clatter bench reduce --lengths 1e6,2^28 --work-group-sizes 128,256 --types float"},
        with_common_options(
            {{"--lengths", &lengths_, "Numbers of elements, such as 1000,1e6,2^28", "LIST"},
             {"--elements-per-item", &per_item_, "Elements that a work-item sums", "LIST"},
             {"--work-group-sizes", &sizes_, "Default: multiples of the preferred size", "LIST"},
             {"--widths", &widths_, "Elements in a vector load: 1, 2, 4, 8, 16", "LIST"},
             {"--types", &types_, "float, double, uint64", "LIST"},
             {"--reductions", &reductions_, "tree, subgroup, builtin, atomic", "LIST"},
             {"--loops", &loops_, "strided, chunked, none", "LIST"},
             {"--segments", &segments_, "How many short reductions to time (1000; 0 for none)",
              "N"},
             {"--full", &full_, "Every combination, and not one choice at a time", ""}})};
  }

  Benchmark measure(Observer& observer, const Interim& interim) override {
    const ReduceSweep sweep{
        .lengths = count_list("--lengths", lengths_, {.least = 0}),
        .elements_per_item = count_list("--elements-per-item", per_item_),
        .types = choice_list<SumType>("--types", types_),
        .reductions = choice_list<Reduction>("--reductions", reductions_),
        .loops = choice_list<ReductionLoop>("--loops", loops_),
        .work_group_sizes = count_list("--work-group-sizes", sizes_),
        .vector_widths = load_width_list(widths_),
        .segments = one_count("--segments", segments_, ReduceSweep{}.segments, {0, 100'000}),
        .every_combination = full_};
    return bench_reduce(Device(device_choice(device_)), sweep, observer, interim);
  }

  std::string lengths_, per_item_, sizes_, widths_, types_, reductions_, loops_, segments_;
  bool full_ = false;
};

}  // namespace

std::unique_ptr<Command> bench_reduce_command() { return std::make_unique<BenchReduce>(); }

}  // namespace clatter::cli
