// The tolerances of Medical Physics Practice Guideline 5.b: M. W. Geurts and others, J. Appl. Clin.
// Med. Phys. 23, e13641 (2022).

#include <fmt/format.h>
#include "io/deck/machine_file.hpp"
#include "jobs/commission/commission.hpp"
#include "jobs/commission/scan_model.hpp"
#include "result/analysis/gamma.hpp"
#include "support/text_table.hpp"

namespace clatter {
namespace {

struct Tolerance {
  const char* name;
  double limit;
  const char* unit;
  std::optional<double> worst;
  std::string where;

  void note(double value, const Scan& scan) {
    if (worst && std::abs(value) <= std::abs(*worst)) return;
    worst = value;
    where = scan_title(scan);
  }
};

/// Points in a buildup or a penumbra are judged by distance.
bool is_steep(const Scan& scan, std::size_t i) {
  const Curve curve{scan.positions, scan.doses};
  const double at = scan.positions[i];
  return std::abs(curve(at + 0.2) - curve(std::max(at - 0.2, curve.x[0]))) >
         0.04 * std::ranges::max(scan.doses);
}

bool is_lit(const TankPoint& point, double source_axis_distance) {
  const double spread = (point.setup.ssd + point.at[2]) / source_axis_distance / 2;
  return std::abs(point.at[0]) < spread * point.setup.field[0] &&
         std::abs(point.at[1]) < spread * point.setup.field[1] &&
         std::hypot(point.at[0], point.at[1]) < 48 * spread;
}

}  // namespace

ToleranceTable tolerance_table(const Commissioning& job, const FittedMode& fit) {
  Tolerance factors{"Output and wedge factors", 2, "%"};
  Tolerance high{"High dose", 2, "%"};
  Tolerance steep{"Penumbra and buildup", 2, " mm"};
  Tolerance tail{"Tail, of the peak", 3, "%"};
  const double distance = machine_of(job.start, {}).source_axis_distance;
  for (std::size_t number = 0; number < job.scans.size(); ++number) {
    const Scan& scan = job.scans[number];
    const std::vector<double>& model = fit.doses[number];
    const double peak = std::ranges::max(scan.doses);
    for (std::size_t i = 0; i < model.size(); ++i) {
      if (scan.points[i].at[2] < 0.5) continue;
      const double difference = 100 * (model[i] - scan.doses[i]);
      if (!is_curve(scan)) {
        factors.note(difference / scan.doses[i], scan);
      } else if (is_steep(scan, i)) {
        steep.note(10 * (nearest_in_gamma({scan.positions, model}, scan.positions[i], scan.doses[i],
                                          1e-3 * peak, 0.2)
                             .x -
                         scan.positions[i]),
                   scan);
      } else if (is_lit(scan.points[i], distance)) {
        high.note(difference / scan.doses[i], scan);
      } else {
        tail.note(difference / peak, scan);
      }
    }
  }

  ToleranceTable all;
  TextTable table({{"MPPG 5", TextTable::Align::left},
                   {"Worst"},
                   {"Tolerance"},
                   {"", TextTable::Align::left},
                   {"", TextTable::Align::left}});
  const auto add = [&](const Tolerance& row, double noise) {
    const bool met = std::abs(row.worst.value_or(0)) <= row.limit + 2 * noise;
    all.met &= met;
    table.add_row({row.name, row.worst ? fmt::format("{:+.1f}{}", *row.worst, row.unit) : "-",
                   fmt::format("{:g}{}", row.limit, row.unit),
                   !row.worst                          ? "not measured"
                   : !met                              ? "MISSED"
                   : std::abs(*row.worst) <= row.limit ? "met"
                                                       : "met within its noise",
                   row.where});
  };
  add({"Reference dose", 0.5, "%", 100 * (fit.check.mean - 1),
       fmt::format("by transport, with {:.2f}% of noise", 100 * fit.check.error)},
      100 * fit.check.error);
  for (const Tolerance& row : {factors, high, steep, tail}) add(row, 0);
  all.text = table.text();
  return all;
}

}  // namespace clatter
