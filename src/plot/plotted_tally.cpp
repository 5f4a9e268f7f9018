#include "plot/plotted_tally.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "results/result_file.hpp"

namespace clatter {

Grid PlottedTally::grid() const {
  if (tally.type == TallyType::mesh) return tally.mesh;
  return {tally.pixels[0], tally.pixels[1], uniform_axis(-1, 1, 1)};
}

AxisNames PlottedTally::axis_names() const {
  return tally.type == TallyType::detector ? AxisNames{"u", "v", "w"} : space_axes;
}

std::size_t PlottedTally::places() const {
  if (tally.type == TallyType::mesh) return cell_count(tally.mesh);
  if (tally.type == TallyType::regions) return tally.names.size();
  return tally.pixels[0].bins() * tally.pixels[1].bins();
}

Estimate PlottedTally::at(std::size_t place, std::optional<std::size_t> scatter_class) const {
  const std::size_t stride = places() * (scatter_class ? scatter_classes : 1);
  Estimate sum;
  for (std::size_t bin = place + places() * scatter_class.value_or(0); bin < tally.mean.size();
       bin += stride) {
    sum.mean += tally.mean[bin];
    sum.error += tally.error[bin] * tally.error[bin];
  }
  return {sum.mean, std::sqrt(sum.error)};
}

Vector PlottedTally::centroid() const {
  const Grid cells = grid();
  const Box box = bounds(cells);
  Vector moment{};
  double total = 0;
  std::size_t cell = 0;
  for (std::size_t z = 0; z < cells[2].bins(); ++z) {
    for (std::size_t y = 0; y < cells[1].bins(); ++y) {
      for (std::size_t x = 0; x < cells[0].bins(); ++x) {
        const double weight = std::max(at(cell++).mean, 0.0);
        moment =
            moment + weight * Vector{cells[0].center(x), cells[1].center(y), cells[2].center(z)};
        total += weight;
      }
    }
  }
  if (total == 0) return 0.5 * (box.from + box.to);
  // A beam's axis often runs between two bins. The nudge settles on the upper one, as the rounding
  // of a particle on that face does, whatever the noise.
  Vector point = (1 / total) * moment;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    point[axis] += 0.25 * cells[axis].width(nearest_bin(cells[axis], point[axis]));
  }
  return point;
}

PlottedTally load_plotted_tally(const std::filesystem::path& path, const std::string& name) {
  const std::string label = path.filename().string();
  if (tally_file_kind(path) != TallyFileKind::result) {
    LoadedTally loaded = load_tally(path);
    return {label, label, loaded.tally.units, std::move(loaded.tally), std::move(loaded.curve)};
  }
  Result result = read_result(path);
  apply_scale(result);
  const TallyResult& tally = find_tally(result, name);
  const std::string unit = tally.units == "1"       ? "photons"
                           : tally.units == "1/cm2" ? "cm⁻²"
                                                    : tally.units;
  return {label,
          fmt::format("{}: {}", result.title.empty() ? label : result.title, tally.name),
          unit + (result.run.scale ? "" : " per particle"),
          tally,
          std::nullopt,
          true};
}

}  // namespace clatter
