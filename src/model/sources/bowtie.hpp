// A filter whose thickness changes across a fan. Nothing scatters in it.
#pragma once

#include "model/sources/divergent.hpp"
#include "model/sources/tube.hpp"
#include "physics/curve.hpp"

namespace clatter {

/// The source's spectrum is that behind its thinnest part, and this is the rest. A source's
/// particles are those that leave it.
struct Bowtie {
  static constexpr int steps = 256;  // of `paths`
  Material material;
  Curve paths;              // cm, by the tangent of the fan angle, across the whole field
  double transmission = 1;  // of the whole beam

  /// `by_angle` is in degrees, and stands for both sides if none is negative. Filters the spectrum
  /// by the least thickness. Throws InputError.
  static Bowtie across(const Divergent& beam, Material material, Curve by_angle,
                       Spectrum& spectrum);

  /// On the way to a point.
  [[nodiscard]] double path_to(const Divergent& beam, Vector point) const;
};

}  // namespace clatter
