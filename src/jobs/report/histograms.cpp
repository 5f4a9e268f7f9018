#include "jobs/report/histograms.hpp"

#include <fmt/format.h>
#include "io/tables/cells.hpp"
#include "support/text_table.hpp"

namespace clatter {

std::string dose_volume_table(const std::vector<DoseVolume>& histograms, const std::string& unit) {
  std::vector<TextTable::Column> columns;
  for (const std::string& heading : dose_volume_headings(unit)) columns.push_back({heading});
  columns[0].align = TextTable::Align::left;
  TextTable table(columns);
  for (const DoseVolume& each : histograms) table.add_row(dose_volume_cells(each));
  return table.text();
}

std::string dose_volume_csv(const std::vector<DoseVolume>& histograms) {
  std::string text = "dose_Gy";
  double top = 0;
  for (const DoseVolume& each : histograms) {
    text += ',' + csv_cell(each.name);
    top = std::fmax(top, each.dose_to(0));
  }
  constexpr int steps = 1000;
  for (int step = 0; step <= steps + 1; ++step) {
    text += fmt::format("\n{:.6g}", top * step / steps);
    for (const DoseVolume& each : histograms) {
      text += each.curve.empty()
                  ? ","
                  : fmt::format(",{:.6g}", 100 * each.share_above(top * step / steps));
    }
  }
  return text + '\n';
}

}  // namespace clatter
