// Beams as kernels sample them.
//
// The plane of the leaves, over time, is cut into patches, each with a bound on its fluence. A
// history picks a patch by that bound, and is kept by the true fluence over it. So few histories
// are spent under the leaves, and the number of histories for a monitor unit is known exactly.
#pragma once

#include "model/linac/beam.hpp"
#include "model/linac/machine.hpp"
#include "model/plan_builder.hpp"

namespace clatter {

class Delivery {
 public:
  /// Every beam's mode is one of the machine's. Throws InputError if nothing is delivered.
  Delivery(Machine machine, std::vector<Beam> beams);

  [[nodiscard]] const Machine& machine() const { return machine_; }
  [[nodiscard]] const std::vector<Beam>& beams() const { return beams_; }

  /// The histories that stand for the beams' monitor units.
  [[nodiscard]] double histories() const;

  /// Of all the particles together, on the axis.
  [[nodiscard]] Spectrum spectrum() const;

  struct Moment {
    const Beam* beam;
    ControlPoint point;
  };
  /// Evenly spaced in histories.
  [[nodiscard]] std::vector<Moment> moments(std::size_t count) const;

  [[nodiscard]] shared::LinacPlan pack(PlanBuilder& builder) const;

 private:
  /// From one control point to the next.
  struct Segment {
    std::size_t beam, point;
  };

  void add_patches(const Segment& segment, int source);
  [[nodiscard]] std::size_t mode_number(const Beam& beam) const;

  Machine machine_;
  std::vector<Beam> beams_;
  std::vector<Segment> segments_;
  std::vector<shared::Patch> patches_;
  std::vector<double> weights_;
};

}  // namespace clatter
