// A ramp from the table with which a clinic calibrates its scanner.

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include "io/tables/ramp.hpp"
#include "io/tables/table.hpp"
#include "physics/element.hpp"
#include "physics/materials.hpp"

namespace clatter {
namespace {

/// The default ramp, with two metals for the densities that no tissue has.
Ramp tissues_and_metals() {
  Ramp ramp = default_ramp();
  ramp.points.push_back({25200, 25});
  for (const auto& [from, name] : {std::pair{3700, "titanium"}, {6400, "iron"}})
    ramp.bands.push_back({1.0 * from, name, builtin_material(name).value().constituents});
  return ramp;
}

/// For each gram, over water's.
double relative_electrons(const std::vector<Constituent>& constituents) {
  const auto per_gram = [](const std::vector<Constituent>& parts) {
    double sum = 0;
    for (const Constituent& part : parts)
      sum += part.mass_fraction * part.atomic_number / element(part.atomic_number).atomic_weight;
    return sum;
  };
  return per_gram(constituents) / per_gram(builtin_material("water").value().constituents);
}

double mass_density(const Ramp& tissues, double electron_density) {
  double density = electron_density;
  for (const RampBand& band : tissues.bands) {
    const double own = electron_density / relative_electrons(band.constituents);
    if (own >= tissues.density(band.from)) density = own;
  }
  return density;
}

std::vector<RampPoint> measured_points(const Table& table, const Ramp& tissues) {
  std::optional<std::size_t> number;
  std::optional<std::size_t> mass;
  std::optional<std::size_t> electrons;
  const std::vector<std::size_t> columns = table.numeric_columns();
  for (const std::size_t column : columns) {
    auto& role = table.heading_word(column, {"electron", "electrons", "red", "ed", "rhoe",
                                             "relative", "rel", "e"}) &&
                         !table.heading_word(column, {"mass", "physical"})
                     ? electrons
                 : table.heading_word(column, {"density", "rho", "g", "kg"})         ? mass
                 : table.heading_word(column, {"hu", "ct", "hounsfield"}) || !number ? number
                                                                                     : mass;
    if (role)
      table.fail("head one column `CT number`, and another `density` or `electron density`");
    role = column;
  }
  if (!number || columns.size() < 2)
    table.fail("head one column `CT number`, and another `density` or `electron density`");
  // It is electrons that attenuate, and a plastic insert matches its tissue best in them.
  std::vector<RampPoint> points;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const double density =
        electrons ? mass_density(tissues, table.number(row, *electrons))
                  : table.number(row, *mass, table.heading_word(*mass, {"kg", "mg"}) ? -3 : 0);
    if (density < 0 || density > 25)
      table.fail(row, fmt::format("{} is no density in g/cm3", density));
    const double value = table.number(row, *number);
    // Metals may saturate a scanner.
    if (value < 2900 && density > 1.45 + 1.3 * value / 1000)
      table.fail(row,
                 fmt::format("nothing at {:g} HU is as dense as {:.3g} g/cm3", value, density));
    points.push_back({value, density});
  }
  std::ranges::sort(points, {},
                    [](const RampPoint& point) { return std::pair(point.value, point.density); });
  return points;
}

/// The rising curve of least squares: neighbours that do not rise are pooled.
std::vector<RampPoint> rising_fit(const std::vector<RampPoint>& points) {
  std::vector<RampPoint> fit;
  std::vector<double> counts;
  for (RampPoint point : points) {
    double count = 1;
    while (!fit.empty() &&
           (fit.back().density > point.density || fit.back().value == point.value)) {
      count += counts.back();
      const double share = counts.back() / count;
      point = {std::lerp(point.value, fit.back().value, share),
               std::lerp(point.density, fit.back().density, share)};
      fit.pop_back();
      counts.pop_back();
    }
    fit.push_back(point);
    counts.push_back(count);
  }
  return fit;
}

}  // namespace

Ramp fit_ramp(const std::filesystem::path& path) {
  const Table table(read_text_lines(path), path.string());
  const Ramp tissues = tissues_and_metals();
  const std::vector<RampPoint> measured = measured_points(table, tissues);
  Ramp ramp{rising_fit(measured)};
  std::vector<RampPoint>& points = ramp.points;
  for (const auto& [value, density] : measured) {
    if (std::abs(ramp.density(value) - density) > 0.05 + 0.04 * density)
      table.fail(fmt::format(
          "the density at {:g} HU is far out of line with its neighbours'; check that row", value));
  }
  const RampPoint air = tissues.points[0];
  if (points[0].value > air.value && points[0].density > air.density)
    points.insert(points.begin(), air);
  for (RampPoint& point : points) point.density = std::max(point.density, air.density);
  if (std::abs(ramp.density(0) - 1) > 0.06)
    table.fail(
        fmt::format("it gives 0 HU the density {:.3g}, where water has 1; give CT numbers with air "
                    "at -1000, and densities in g/cm3",
                    ramp.density(0)));
  if (points.back().density < 1.3)
    table.fail("it has no bone; add a row with a density of 1.3 or more");
  constexpr double highest_usual = 3071;
  if (const RampPoint last = points.back(); last.value < highest_usual)
    points.push_back({highest_usual, std::lerp(ramp.density(100), last.density,
                                               (highest_usual - 100) / (last.value - 100))});

  for (RampBand band : tissues.bands) {
    const double density = tissues.density(band.from);
    const auto above = std::ranges::lower_bound(points, density, {}, &RampPoint::density);
    if (above == points.end()) break;
    band.from =
        above == points.begin()
            ? above->value
            : std::lerp(above[-1].value, above->value,
                        (density - above[-1].density) / (above->density - above[-1].density));
    if (!ramp.bands.empty() && ramp.bands.back().from == band.from) ramp.bands.pop_back();
    ramp.bands.push_back(std::move(band));
  }
  return ramp;
}

}  // namespace clatter
