#include "bench/local_memory.hpp"
#include "cli/bench_command.hpp"
#include "cli/commands.hpp"

namespace clatter::cli {
namespace {

class BenchLocalMemory : public BenchCommand {
  Description describe() override {
    return {"bench local-memory",
            "Show what bank conflicts cost: float4 records against scalar arrays in local memory",
            {"clatter bench local-memory -o local.h5"},
            with_common_options({})};
  }

  Benchmark measure(Observer& observer, const Interim& /*interim*/) override {
    observer.begin("Timing local memory", 0);
    return bench_local_memory(Device(device_choice(device_)));
  }
};

}  // namespace

std::unique_ptr<Command> bench_local_memory_command() {
  return std::make_unique<BenchLocalMemory>();
}

}  // namespace clatter::cli
