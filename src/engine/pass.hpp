// One kind of particle's kernels and bank, under either schedule.
#pragma once

#include <cstdint>
#include <vector>

#include "device/program.hpp"
#include "engine/programs.hpp"

namespace clatter {

/// What kernels read of a problem.
struct ProblemBuffers {
  shared::Setup setup;
  Buffer<Float4> tables;
  Buffer<Float4> plans;
  DeviceMemory voxels;
  std::shared_ptr<const Recording> recording;
};

/// What the passes of a stream share.
struct PassInputs {
  const ProblemBuffers& problem;
  const Buffer<Float4>& photon_queue;
  const Buffer<Float4>& charged_queue;
  const Buffer<shared::Counters>& counters;
  const Buffer<std::uint64_t>& batch;
  const Buffer<std::uint64_t>& partials;
  const DeviceMemory& window;
};

// As TRANSPORT_PARAMETERS in kernels/steps/context.cl.
using TransportKernel =
    Kernel<shared::Setup, shared::Work, Buffer<Float4>, Buffer<Float4>, DeviceMemory,
           Buffer<Float4>, Buffer<std::uint32_t>, Buffer<Float4>, Buffer<Float4>,
           Buffer<shared::Counters>, Buffer<std::uint64_t>, Buffer<std::uint64_t>, DeviceMemory>;

// OpenCL guarantees no more room for a kernel's arguments.
static_assert(sizeof(shared::Setup) + sizeof(shared::Work) + 11 * sizeof(std::uint64_t) <= 1024);

class Pass {
 public:
  Pass(const Device& device, const PassProgram& program, const EngineSettings& settings);

  /// Queues a short stretch of a round, and fills in the parts of `work` that are the schedule's.
  /// The round is over unless the counters then show `work.stamp`.
  void launch(const PassInputs& inputs, shared::Work& work, std::size_t tickets_left);

  /// Tells how long a stretch took that left work, so that the next takes about 0.1 s.
  void pace(double seconds);

 private:
  EngineSettings settings_;
  std::vector<TransportKernel> kernels_;
  Buffer<Float4> bank_;
  Buffer<std::uint32_t> cursors_;
  std::uint32_t largest_chunk_;
  std::uint32_t turns_ = 256;
};

}  // namespace clatter
