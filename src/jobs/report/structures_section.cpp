
#include "jobs/report/html.hpp"
#include "jobs/report/sections.hpp"
#include "result/analysis/dose_volume.hpp"

namespace clatter {
namespace {

constexpr double plot_left = 60, plot_top = 15, plot_width = 680, plot_height = 330,
                 legend_step = 19;

std::string svg_text(double x, double y, const std::string& text, const char* anchor = "middle") {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}</text>\n", x, y, anchor,
                     html::escaped(text));
}

std::string svg_line(const std::string& points, const std::string& colour, bool dashed = false) {
  return fmt::format(
      "<polyline points=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"1.5\"{}/>\n", points,
      colour, dashed ? " stroke-dasharray=\"5 4\"" : "");
}

std::string svg_line(double x, double y, double right, double down, const std::string& colour) {
  return svg_line(fmt::format("{:.1f},{:.1f} {:.1f},{:.1f}", x, y, x + right, y + down), colour);
}

std::string histogram_axes(double top, const std::string& unit) {
  const double decade = std::pow(10, std::floor(std::log10(top / 5)));
  const double tick = decade * (top > 25 * decade ? 5 : top > 10 * decade ? 2 : 1);
  const double bottom = plot_top + plot_height;
  std::string text =
      svg_text(plot_left + plot_width / 2, bottom + 38, fmt::format("Dose ({})", unit));
  for (int i = 0; i * tick <= top; ++i) {
    const double x = plot_left + plot_width * i * tick / top;
    text += svg_line(x, plot_top, 0, plot_height, "#eee") +
            svg_text(x, bottom + 18, fmt::format("{:.4g}", i * tick));
  }
  for (int percent = 0; percent <= 100; percent += 20) {
    const double y = bottom - plot_height * percent / 100;
    text += svg_line(plot_left, y, plot_width, 0, "#eee") +
            svg_text(plot_left - 8, y + 4, fmt::format("{}%", percent), "end");
  }
  return text;
}

std::string histogram_svg(const std::vector<DoseVolume>& ours,
                          const std::vector<DoseVolume>& theirs, const std::string& unit) {
  double top = 0;
  for (const auto* const side : {&ours, &theirs}) {
    for (const DoseVolume& each : *side) top = std::fmax(top, 1.03 * each.dose_to(1e-3));
  }
  if (top <= 0) return {};
  const auto curve = [&](const DoseVolume& histogram) {
    constexpr int steps = 340;
    std::string points;
    for (int step = 0; step <= steps; ++step)
      points +=
          fmt::format("{:.0f},{:.1f} ", plot_left + plot_width * step / steps,
                      plot_top + plot_height * (1 - histogram.share_above(top * step / steps)));
    return points;
  };
  std::string text = histogram_axes(top, unit);
  int drawn = 0;
  for (std::size_t i = 0; i < ours.size(); ++i) {
    if (ours[i].curve.empty()) continue;
    const std::string colour =
        fmt::format("hsl({} 75% {}%)", (215 + 137 * drawn) % 360, drawn % 2 == 0 ? 36 : 48);
    const double y = plot_top + legend_step * ++drawn;
    text += svg_line(curve(ours[i]), colour) +
            svg_line(plot_left + plot_width + 20, y - 4, 24, 0, colour) +
            svg_text(plot_left + plot_width + 50, y, ours[i].name, "start");
    if (!theirs.empty()) text += svg_line(curve(theirs[i]), colour, true);
  }
  return fmt::format(
      "<svg viewBox=\"0 0 1000 {:g}\" role=\"img\" aria-label=\"Dose-volume "
      "histograms\">\n{}</svg>\n",
      plot_top + std::max(plot_height + 45, legend_step * (drawn + 1)), text);
}

}  // namespace

std::string structures_section(const ShownDose& shown) {
  if (shown.patient.structures.empty()) return {};
  const std::vector<DoseVolume> ours = dose_volumes(shown.dose, &shown.patient);
  const std::vector<DoseVolume> theirs =
      shown.reference ? dose_volumes(*shown.reference, &shown.patient) : std::vector<DoseVolume>{};
  std::vector<std::vector<std::string>> rows{dose_volume_headings(shown.unit)};
  for (std::size_t i = 0; i < ours.size(); ++i) {
    std::vector<std::string>& row = rows.emplace_back(dose_volume_cells(ours[i]));
    if (!shown.reference) continue;
    const std::vector<std::string> planned = dose_volume_cells(theirs[i]);
    for (std::size_t column = 2; column < row.size() && !theirs[i].curve.empty(); ++column)
      row[column] += " (" + planned[column] + ')';
    const double ratio = ours[i].mean / theirs[i].mean;
    row.push_back(std::isfinite(ratio) ? fmt::format("{:+.1f}%", 100 * (ratio - 1)) : "-");
  }
  std::string text = html::element("h2", "Structures");
  if (shown.reference) {
    rows[0].emplace_back("Means differ by");
    text += html::element(
        "p", "The reference's figures are in brackets, and its histograms are dashed.");
  }
  for (const std::string& warning : dose_volume_warnings(ours))
    text += html::element("aside", "Note that " + warning + ".");
  return text + html::table(rows) + histogram_svg(ours, theirs, shown.unit);
}

}  // namespace clatter
