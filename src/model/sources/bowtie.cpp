#include "model/sources/bowtie.hpp"

#include "physics/photons/attenuation.hpp"
#include "support/angles.hpp"

namespace clatter {
namespace {

double fan_tangent(const Divergent& beam, Vector point) {
  return dot(point - beam.position, normalized(beam.field.u)) /
         dot(point - beam.position, beam.field.normal());
}

}  // namespace

Bowtie Bowtie::across(const Divergent& beam, Material material, Curve by_angle,
                      Spectrum& spectrum) {
  const Field& field = beam.field;
  const bool mirrored = by_angle.x[0] >= 0;
  Bowtie own{std::move(material)};
  own.paths.x = uniform_axis(fan_tangent(beam, field.center - field.u),
                             fan_tangent(beam, field.center + field.u), steps)
                    .edges;
  for (const double tangent : own.paths.x) {
    const double signed_angle = degrees_of(std::atan(tangent));
    const double angle = mirrored ? std::abs(signed_angle) : signed_angle;
    if (angle > by_angle.x.back() + 0.01 || (!mirrored && angle < by_angle.x[0] - 0.01)) {
      throw InputError(
          fmt::format("the fan reaches {:.4g} degrees, and the table runs from {:.4g} to {:.4g}; "
                      "extend it, or head its angles `rad` if they are radians",
                      angle, by_angle.x[0], by_angle.x.back()));
    }
    own.paths.y.push_back(by_angle(std::max(angle, by_angle.x[0])));
  }
  const double least = std::ranges::min(own.paths.y);
  for (double& path : own.paths.y) path -= least;
  spectrum = filtered(spectrum, {own.material, least});

  std::vector<double> attenuation;
  for (const SpectrumBin& bin : spectrum)
    attenuation.push_back(own.material.density *
                          mass_attenuation(own.material, (bin.low + bin.high) / 2).total());
  const Axis columns = uniform_axis(-1, 1, std::size_t{2} * steps);
  const Axis rows = uniform_axis(-1, 1, 16);
  double passed = 0;
  double all = 0;
  for (std::size_t i = 0; i < columns.bins(); ++i) {
    const Vector middle = field.center + columns.center(i) * field.u;
    const double height =
        field.shape == FieldShape::disc ? std::sqrt(1 - columns.center(i) * columns.center(i)) : 1;
    double solid_angle = 0;
    for (std::size_t j = 0; j < rows.bins(); ++j)
      solid_angle +=
          height / std::pow(length(middle + height * rows.center(j) * field.v - beam.position), 3);
    const double path = own.path_to(beam, middle);
    for (std::size_t k = 0; k < spectrum.size(); ++k)
      passed += solid_angle * spectrum[k].weight * std::exp(-attenuation[k] * path);
    all += solid_angle * total_weight(spectrum);
  }
  own.transmission = passed / all;
  if (!(own.transmission > 0.005))
    throw InputError("next to nothing passes this bowtie; check the unit of its thickness");
  return own;
}

double Bowtie::path_to(const Divergent& beam, Vector point) const {
  return paths(std::max(fan_tangent(beam, point), paths.x[0]));
}

}  // namespace clatter
