// The commands, in the order of the help. Each has a file of its own.
#pragma once

#include <memory>

#include "bench/layouts.hpp"
#include "bench/local_memory.hpp"
#include "bench/pi.hpp"
#include "bench/reduce.hpp"
#include "cli/command.hpp"

// clang-format off
#define CLATTER_COMMANDS(X) \
  /* running */ \
  X(run) \
  /* decks */ \
  X(check) \
  X(example) \
  X(import) \
  X(verify) \
  X(commission) \
  X(machines)  \
  X(materials) \
  /* results */ \
  X(show) \
  X(compare) \
  X(dvh) \
  X(report) \
  X(validate) \
  X(export) \
  X(plot) \
  /* measuring */ \
  X(bench_layouts) \
  X(bench_reduce) \
  X(bench_pi) \
  X(bench_local_memory) \
  X(tune) \
  X(kernels) \
  X(devices)
// clang-format on

namespace clatter::cli {

#define CLATTER_DECLARE_COMMAND(name) std::unique_ptr<Command> name##_command();
CLATTER_COMMANDS(CLATTER_DECLARE_COMMAND)

}  // namespace clatter::cli
