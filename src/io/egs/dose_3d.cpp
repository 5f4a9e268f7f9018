#include "io/egs/dose_3d.hpp"

#include <fmt/format.h>

#include <cmath>

#include "io/egs/word_reader.hpp"
#include "result/analysis/comparison.hpp"

namespace clatter {

Array read_3ddose(const std::filesystem::path& path) {
  WordReader reader(path);
  const Grid grid = reader.grid(2);
  Array tally{
      .name = path.stem().string(), .type = dose_3d_type, .units = "Gy", .axes = mesh_axes(grid)};
  while (tally.mean.size() < cell_count(grid)) tally.mean.push_back(reader.number("a dose"));
  tally.error.assign(tally.mean.size(), 0);
  if (reader.at_end()) return tally;  // some programs write no uncertainties
  for (std::size_t bin = 0; bin < tally.mean.size(); ++bin) {
    tally.error[bin] = std::abs(tally.mean[bin]) * reader.not_negative("a relative uncertainty");
  }
  reader.require_end();
  return tally;
}

void write_3ddose(std::ostream& out, const Array& tally) {
  const Grid grid = tally.mesh().value();
  const auto& [x, y, z] = grid;
  out << fmt::format("{} {} {}\n", x.bins(), y.bins(), z.bins());
  // Each list is one line, however long, as in DOSXYZnrc's own files: many scripts count on it.
  const auto write_list = [&](std::size_t count, int digits, auto value_at) {
    for (std::size_t i = 0; i < count; ++i) {
      out << fmt::format("{:.{}g}{}", value_at(i), digits, i + 1 < count ? ' ' : '\n');
    }
  };
  for (const Axis& axis : grid) {
    write_list(axis.edges.size(), 13, [&](std::size_t i) { return axis.edges[i]; });
  }
  write_list(tally.mean.size(), 9, [&](std::size_t i) { return tally.mean[i]; });
  write_list(tally.mean.size(), 6, [&](std::size_t i) {
    const double relative = tally.mean[i] == 0 ? 0 : tally.error[i] / std::abs(tally.mean[i]);
    return std::isfinite(relative) ? relative : 1;
  });
}

}  // namespace clatter
