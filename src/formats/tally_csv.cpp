#include "formats/tally_csv.hpp"

#include <fmt/core.h>

#include <cmath>

#include "formats/cells.hpp"
#include "support/names.hpp"

namespace clatter {
namespace {

/// The columns that tell the bins apart along one of a tally's dimensions.
struct CsvDimension {
  std::string headings;
  std::vector<std::string> cells;  // one for each index
};

CsvDimension center_column(std::string heading, const Axis& axis) {
  CsvDimension column{std::move(heading)};
  for (std::size_t bin = 0; bin < axis.bins(); ++bin) {
    const bool zero = std::abs(axis.center(bin)) < 1e-9 * axis.width(bin);
    column.cells.push_back(fmt::format("{:.12g}", zero ? 0 : axis.center(bin)));
  }
  return column;
}

/// The fastest first.
std::vector<CsvDimension> csv_dimensions(const TallyResult& tally) {
  std::vector<CsvDimension> all;
  if (tally.type == TallyType::mesh) {
    all = {center_column("x_cm", tally.mesh[0]), center_column("y_cm", tally.mesh[1]),
           center_column("z_cm", tally.mesh[2])};
  } else if (tally.type == TallyType::detector) {
    all = {center_column("u_cm", tally.pixels[0]),
           center_column("v_cm", tally.pixels[1]),
           {"scatter", {scatter_class_names.begin(), scatter_class_names.end()}}};
  } else {
    all.push_back({"region,mass_g,volume_cm3"});
    for (std::size_t i = 0; i < tally.names.size(); ++i) {
      all[0].cells.push_back(fmt::format("{},{:.9g},{:.9g}", csv_cell(tally.names[i]),
                                         tally.masses[i], tally.volumes[i]));
    }
  }
  if (tally.energy_bins) {
    const std::vector<double>& edges = tally.energy_bins->edges;
    all.push_back({"energy_low_MeV,energy_high_MeV"});
    for (std::size_t i = 1; i < edges.size(); ++i) {
      all.back().cells.push_back(fmt::format("{:.12g},{:.12g}", edges[i - 1], edges[i]));
    }
  }
  return all;
}

}  // namespace

void write_csv(std::ostream& out, const TallyResult& tally) {
  const std::vector<CsvDimension> dimensions = csv_dimensions(tally);
  const std::string unit = tally.score == Score::count     ? ""
                           : tally.score == Score::fluence ? "_per_cm2"
                           : tally.score == Score::energy  ? "_MeV"
                                                           : "_Gy";
  for (const CsvDimension& dimension : dimensions) out << dimension.headings << ',';
  out << name_of(tally.score) << unit << ",stderr" << unit << '\n';
  for (std::size_t bin = 0; bin < tally.mean.size(); ++bin) {
    std::size_t rest = bin;
    for (const CsvDimension& dimension : dimensions) {
      out << dimension.cells[rest % dimension.cells.size()] << ',';
      rest /= dimension.cells.size();
    }
    out << fmt::format("{},{}\n", tally.mean[bin], tally.error[bin]);
  }
}

}  // namespace clatter
