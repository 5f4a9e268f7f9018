#include "io/tables/ramp.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "physics/materials.hpp"
#include "support/errors.hpp"

namespace clatter {
namespace {

/// Bone at this density, as the mixture of soft tissue and cortical bone whose volumes add up.
std::vector<Constituent> spongy_bone(double density) {
  const Material soft = builtin_material("soft tissue").value();
  const Material hard = builtin_material("cortical bone").value();
  const double hard_share =
      std::min(1.0, (1 / soft.density - 1 / density) / (1 / soft.density - 1 / hard.density));
  std::vector<Constituent> mixture;
  for (const auto& [material, share] : {std::pair{soft, 1 - hard_share}, {hard, hard_share}}) {
    for (const Constituent& part : material.constituents) {
      mixture.push_back({part.atomic_number, share * part.mass_fraction});
    }
  }
  return normalized_constituents(mixture);
}

}  // namespace

double Ramp::density(double value) const {
  if (points.empty()) return value;
  const auto above = std::ranges::upper_bound(points, value, {}, &RampPoint::value);
  if (above == points.begin()) return above->density;
  const RampPoint& below = *(above - 1);
  if (above == points.end()) return below.density;
  const double part = (value - below.value) / (above->value - below.value);
  return below.density + part * (above->density - below.density);
}

std::optional<std::size_t> Ramp::band(double value) const {
  const std::size_t above =
      std::ranges::upper_bound(bands, value, {}, &RampBand::from) - bands.begin();
  if (above == 0) return points.empty() ? std::nullopt : std::optional<std::size_t>(0);
  return value <= bands[above - 1].to ? std::optional(above - 1) : std::nullopt;
}

double Ramp::typical_density(std::size_t band) const {
  const bool outer = band == 0 || band + 1 == bands.size();
  return density(outer ? bands[band].from : (bands[band].from + bands[band + 1].from) / 2);
}

void Ramp::add_row(double value, double row_density, const std::string& material) {
  if (!points.empty() && value <= points.back().value) {
    throw InputError(fmt::format("{} follows {}; list the CT numbers in rising order, each once",
                                 value, points.back().value));
  }
  if (std::abs(value) > 1e30) throw InputError(fmt::format("{} is no CT number", value));
  if (row_density < 0 || row_density > 25) {
    throw InputError(fmt::format("{} is no density in g/cm3; give one from 0 to 25", row_density));
  }
  if (!material.empty() && bands.empty() && !points.empty()) {
    throw InputError("the rows before this one name no material; name one in the first row");
  }
  points.push_back({value, row_density});
  if (!material.empty()) bands.push_back({value, material});
}

Ramp default_ramp() {
  // Air and water define the scale. The points for bone, and the limits between the tissues, are
  // from Schneider, Bortfeld and Schlegel (2000) as GATE tabulates them.
  const auto made_of = [](const char* name) { return builtin_material(name).value().constituents; };
  Ramp ramp{{{-1000, 0.001205}, {0, 1}, {50, 1.05}, {1600, 1.9642}, {3000, 2.8}},
            {{-1000, "air", made_of("air")},
             {-950, "lung", made_of("lung")},
             {-120, "adipose", made_of("adipose")},
             {-22, "soft tissue", made_of("muscle")}}};
  for (int hundreds = 1; hundreds <= 14; ++hundreds) {
    const double from = std::max(100 * hundreds, 120);
    ramp.bands.push_back({from, "bone", spongy_bone(ramp.density(100 * hundreds + 50))});
  }
  return ramp;
}

}  // namespace clatter
