// Beams as kernels sample them.
//
// The plane of the leaves, over time, is cut into patches, each with a bound on its fluence. A
// history picks a patch by that bound, and is kept by the true fluence over it. So few histories
// are spent under the leaves, and the number of histories for a monitor unit is known exactly.
#pragma once

#include "model/linac/beam.hpp"
#include "model/linac/machine.hpp"

namespace clatter {

/// A mode's target, its head scatter and its electrons.
inline int source_count(const BeamMode& mode) {
  return 2 + static_cast<int>(mode.electrons.size());
}
inline const HeadSource& head_source(const BeamMode& mode, int source) {
  return source == 0 ? mode.target : source == 1 ? mode.scatter : mode.electrons[source - 2];
}

/// A source's fluence of particles, and the factor on their energies. They have the nodes that
/// kernels have, so that a bound on them holds there.
struct HeadCurves {
  RadialCurve fluence, softening;
};
inline constexpr int radial_nodes = 128;
inline constexpr double radial_step = 0.25;
HeadCurves head_curves(const BeamMode& mode, int source);

/// A ray from s across the spot, through u in the leaves' plane, passes a plane at this distance at
/// gain u + lean s. Both u and that are projected to the isocentre.
struct HeadProjection {
  double gain, lean;
};
HeadProjection projection(const Machine& machine, const HeadSource& source, double distance);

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

  /// From one control point to the next.
  struct Segment {
    std::size_t beam, point;
  };
  struct Patch {
    Opening x, y;
    double time, duration;  // shares of its segment
    double bound;
    int segment;
    // In each layer. They count from two shut ones before the first pair, and are negative without
    // leaves.
    std::array<int, 2> tracks;
    int source;  // among those of all modes
  };
  [[nodiscard]] const std::vector<Segment>& segments() const { return segments_; }
  [[nodiscard]] const std::vector<Patch>& patches() const { return patches_; }
  /// The histories of each patch.
  [[nodiscard]] const std::vector<double>& weights() const { return weights_; }

 private:
  struct Patches {
    std::vector<Patch> patches;
    std::vector<double> weights;
  };

  void add_patches(std::size_t number, int source, Patches& all) const;
  [[nodiscard]] int first_source(const Beam& beam) const;

  Machine machine_;
  std::vector<Beam> beams_;
  std::vector<Segment> segments_;
  std::vector<Patch> patches_;
  std::vector<double> weights_;
};

}  // namespace clatter
