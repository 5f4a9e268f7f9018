// Particles that another program recorded. The deck's reader makes these of a file.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "model/sources/passes.hpp"
#include "model/sources/rotation.hpp"

namespace clatter {

/// The most that lie on a device at once.
inline constexpr std::uint64_t particles_a_window = 1 << 21;

struct Recording {
  Passes passes;  // a run adds its own to those of the deck
  bool has_weights = false;
  Box bounds;  // in the file's axes

  /// Fills the span with the particles from `first` on, in a shuffled order. Several threads may
  /// call it.
  std::function<void(std::uint64_t first, std::span<shared::Recorded> into)> read;
};

struct PhaseSpace {
  static constexpr const char* name = "phase_space";
  static constexpr std::array deck_types{name};

  std::shared_ptr<const Recording> recording;  // one for all of a problem's sources
  Field frame;                                 // the file's origin, and its unit x and y

  [[nodiscard]] PhaseSpace turned(const Turn& turn) const { return {recording, turn.field(frame)}; }

  [[nodiscard]] Box bounds() const {
    const auto corner = [&](int number) {
      const auto [x, y, z] = std::array<double, 3>(corner_of(recording->bounds, number));
      const Vector point = frame.center + x * frame.u + y * frame.v + z * frame.normal();
      return Box{point, point};
    };
    Box box = corner(0);
    for (int number = 1; number < 8; ++number) box = enclosing(box, corner(number));
    return box;
  }

  void pack(PlanBuilder& builder, shared::SourcePlan& plan) const {
    plan.emission = shared::EMIT_phase_space;
    plan.beam = {to_point(builder.world.local(frame.center)), to_point(frame.u), to_point(frame.v),
                 to_point(frame.normal())};
    builder.features.phase_space = builder.features.entry = true;
    builder.features.weights |= recording->has_weights;
  }
};

}  // namespace clatter
