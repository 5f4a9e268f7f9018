#include "jobs/commission/commission.hpp"
#include "jobs/commission/scan_model.hpp"
#include "result/analysis/gamma.hpp"
#include "support/text_table.hpp"

namespace clatter {
std::string scan_title(const Scan& scan) {
  const auto& [setup, first] = scan.points[0];
  const std::string wedge = setup.wedge != 0 ? fmt::format("wedge {}, ", setup.wedge) : "";
  if (!is_curve(scan)) return wedge + (scan.kind == Scan::Kind::outputs ? "outputs" : "factors");
  const std::string field =
      fmt::format("{}{:g} x {:g}, SSD {:g}", wedge, setup.field[0], setup.field[1], setup.ssd);
  if (scan.kind == Scan::Kind::depth_dose) return field + ", depth dose";
  const Vector last = scan.points.back().at;
  return fmt::format("{}, {} at {:g} cm", field,
                     std::abs(first[1] - last[1]) < 0.2   ? "x"
                     : std::abs(first[0] - last[0]) < 0.2 ? "y"
                                                          : "diagonal",
                     first[2]);
}

double passing_share(const Scan& scan, const std::vector<double>& model, double dose,
                     double distance) {
  const double peak = std::ranges::max(scan.doses);
  const Curve curve{scan.positions, model};
  double passed = 0;
  double counted = 0;
  for (std::size_t i = 0; i < model.size(); ++i) {
    if (scan.doses[i] < 0.1 * peak) continue;
    ++counted;
    passed +=
        std::abs(model[i] - scan.doses[i]) <= dose * peak ||
        (is_curve(scan) &&
         nearest_in_gamma(curve, scan.positions[i], scan.doses[i], dose * peak, distance).gamma <=
             1);
  }
  return passed / counted;
}

std::string fit_summary(const Commissioning& job, const FittedMode& fit) {
  TextTable table({{job.mode, TextTable::Align::left},
                   {"Points"},
                   {"RMS (% of peak)"},
                   {"Worst"},
                   {"2%, 2 mm"}});
  for (std::size_t number = 0; number < job.scans.size(); ++number) {
    const Scan& scan = job.scans[number];
    double squares = 0;
    double worst = 0;
    for (std::size_t i = 0; i < scan.doses.size(); ++i) {
      const double gap =
          100 * (fit.doses[number][i] - scan.doses[i]) / std::ranges::max(scan.doses);
      squares += gap * gap / scan.doses.size();
      if (std::abs(gap) > std::abs(worst)) worst = gap;
    }
    table.add_row(
        {scan_title(scan), std::to_string(scan.doses.size()),
         fmt::format("{:.2f}", std::sqrt(squares)), fmt::format("{:+.2f}", worst),
         !is_curve(scan)
             ? ""
             : fmt::format("{:.1f}%", 100 * passing_share(scan, fit.doses[number], 0.02, 0.2))});
  }
  return (job.scans.empty() ? "" : table.text()) +
         fmt::format("\nCalibrated to {:g} cGy/MU at {:g} cm in a 10 x 10 cm field at SSD {:g}.\n",
                     100 * job.calibration.dose, fit.calibration_depth, job.calibration.ssd);
}

std::vector<std::string> gaps_in(std::vector<Scan> scans) {
  std::erase_if(scans, wedge_angle);
  if (scans.empty()) return {};
  const auto lacks = [&](Scan::Kind kind) {
    return std::ranges::count(scans, kind, &Scan::kind) == 0;
  };
  double reach = 0;
  for (const Scan& scan : scans) {
    for (const auto& [setup, at] : scan.points) {
      if (std::abs(at[0]) < setup.field[0] / 2 && std::abs(at[1]) < setup.field[1] / 2)
        reach = std::max(reach, std::hypot(at[0], at[1]));
    }
  }
  std::vector<std::string> gaps;
  if (lacks(Scan::Kind::depth_dose))
    gaps.emplace_back("without a depth dose, the spectrum is a guess");
  if (lacks(Scan::Kind::outputs))
    gaps.emplace_back("without output factors, head scatter is largely a guess");
  if (lacks(Scan::Kind::profile)) {
    gaps.emplace_back("without profiles, the penumbra and the dose off the axis are a guess");
  } else if (reach < 14)
    gaps.push_back(fmt::format(
        "no profile is lit beyond {:.0f} cm from the axis, so wider fields are a guess", reach));
  return gaps;
}

std::vector<std::vector<Panel>> fit_figure(const Commissioning& job, const FittedMode& fit) {
  std::vector<std::vector<Panel>> rows;
  for (std::size_t number = 0; number < job.scans.size(); ++number) {
    const Scan& scan = job.scans[number];
    Series measured{"measured", Mark::points, 0};
    Series model{"fit", Mark::line, 1};
    const double unit = std::ranges::max(scan.doses) / 100;
    for (std::size_t i = 0; i < scan.doses.size(); ++i) {
      measured.points.push_back({scan.positions[i], scan.doses[i] / unit});
      model.points.push_back({scan.positions[i], fit.doses[number][i] / unit});
    }
    if (number % 3 == 0) rows.emplace_back();
    constexpr std::array quantities{"position", "depth", "equivalent square", "equivalent square"};
    rows.back().push_back({.title = job.mode + ", " + scan_title(scan),
                           .x = {quantities[static_cast<std::size_t>(scan.kind)], "cm"},
                           .y = {"dose", "%"},
                           .series = {measured, model},
                           .width = 420,
                           .height = 280});
  }
  return rows;
}

}  // namespace clatter
