// Particles that another program recorded. The deck's reader makes these of a file.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "model/geometry/grid.hpp"
#include "model/sources/passes.hpp"
#include "model/sources/rotation.hpp"
#include "physics/settings.hpp"

namespace clatter {

/// The most that lie on a device at once.
inline constexpr std::uint64_t particles_a_window = 1 << 21;

/// In the file's axes. One without energy is left out.
struct RecordedParticle {
  Vector position, direction;
  ParticleKind kind;
  double energy;
  double weight;  // over the file's mean
};

struct Recording {
  Passes passes;  // a run adds its own to those of the deck
  bool has_weights = false;
  Box bounds;  // in the file's axes

  /// Gives `take` so many particles from `first` on, in a shuffled order, each with its number
  /// among
  /// them. It is called from several threads.
  using Take = std::function<void(std::size_t number, const RecordedParticle&)>;
  std::function<void(std::uint64_t first, std::size_t count, const Take& take)> read;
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
};

}  // namespace clatter
