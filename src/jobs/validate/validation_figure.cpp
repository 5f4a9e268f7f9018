#include "jobs/validate/validation_figure.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "support/errors.hpp"
#include "support/names.hpp"
#include "support/text.hpp"

namespace clatter {

namespace {

constexpr int our_colour = 0;
constexpr int reference_colour = 1;
constexpr int other_colour = 2;

/// Logarithmic for positive values that span more than two decades.
Spacing spacing_for(const Check& check, double CheckedValue::*member) {
  const auto [least, most] = std::ranges::minmax(check.values, {}, member);
  return least.*member > 0 && most.*member > 100 * least.*member ? Spacing::logarithmic
                                                                 : Spacing::linear;
}

std::string check_title(const Check& check) {
  return fmt::format("{}: {}", check.name, name_of(verdict(check)));
}

PlotAxis residual_axis(const Check& check) {
  return {"difference", check.of_peak ? "% of peak" : "%"};
}

/// The values and, under them, their residuals.
std::array<Panel, 2> curve_panels(const Check& check) {
  const PlotAxis x{check.axis, "", spacing_for(check, &CheckedValue::x)};
  const Spacing spacing =
      check.of_peak ? Spacing::linear : spacing_for(check, &CheckedValue::reference);
  Series ours{"clatter", Mark::points, our_colour};
  Series reference{"reference", Mark::line, reference_colour};
  Series residuals{"", Mark::points, our_colour};
  Series upper{"allowed", Mark::dashed_line, guide_colour};
  Series lower{"", Mark::dashed_line, guide_colour};
  for (const CheckedValue& value : check.values) {
    ours.points.push_back({value.x, value.ours, value.ours_error, value.ours_error});
    reference.points.push_back(
        {value.x, value.reference, value.reference_error, value.reference_error});
    const double error = 100 * value.combined_error() / std::abs(value.basis);
    residuals.points.push_back({value.x, 100 * value.difference(), error, error});
    upper.points.push_back({value.x, 100 * value.allowance()});
    lower.points.push_back({value.x, -100 * value.allowance()});
  }
  std::vector<Series> curves{reference, ours};
  if (!check.beside.empty()) {
    Series& other = curves.emplace_back(Series{check.beside, Mark::dashed_line, other_colour});
    for (const CheckedValue& value : check.values) other.points.push_back({value.x, value.beside});
  }
  return {{{check_title(check), x, {check.name, check.unit, spacing}, curves, {}, 440, 300},
           {"", x, residual_axis(check), {upper, lower, residuals}, {}, 440, 140}}};
}

/// Values that have only names: bars for the values, and beside them for the residuals.
std::vector<Panel> named_panels(const Check& check) {
  Series ours{"clatter", Mark::bars, our_colour, {}, 0.35};
  Series reference{"reference", Mark::bars, reference_colour, {}, 0.35};
  Series allowed{"allowed", Mark::bars, faint_colour, {}, 0.8};
  Series residuals{"", Mark::bars, our_colour, {}, 0.4};
  PlotAxis rows;
  for (const CheckedValue& value : check.values) {
    const double row = rows.names.size();
    rows.names.push_back(value.label);
    ours.points.push_back({value.ours, row - 0.175, value.ours_error, value.ours_error});
    reference.points.push_back(
        {value.reference, row + 0.175, value.reference_error, value.reference_error});
    const double error = 100 * value.combined_error() / std::abs(value.basis);
    residuals.points.push_back({100 * value.difference(), row, error, error});
    for (const double sign : {-100, 100}) allowed.points.push_back({sign * value.allowance(), row});
  }
  const int height = std::clamp(26 * static_cast<int>(rows.names.size()), 44, 4000);
  const PlotAxis values{check.name, check.unit, spacing_for(check, &CheckedValue::reference)};
  return {{check_title(check), values, rows, {ours, reference}, {}, 380, height},
          {"",
           residual_axis(check),
           {.names = std::vector<std::string>(rows.names.size())},
           {allowed, residuals},
           {},
           280,
           height}};
}

/// A name that no other case has taken, and that stays inside the folder.
std::string picture_name(std::string name, std::set<std::string>& taken) {
  std::ranges::replace_if(
      name, [](char c) { return c == '/' || c == '\\' || c == ' '; }, '-');
  name.erase(0, name.find_first_not_of("-."));
  while (!taken.insert(name).second) name += '_';
  return name + ".png";
}

}  // namespace

Figure case_figure(const CaseResult& result) {
  Figure figure{
      result.title.empty() ? result.name : fmt::format("{} ({})", result.title, result.name),
      {},
      "Reference: " + result.origin};
  std::vector<std::vector<Panel>> named;
  for (const Check& check : result.checks) {
    if (check.axis.empty() || check.values.size() < 2) {
      named.push_back(named_panels(check));
      continue;
    }
    // Curves go two abreast.
    if (figure.rows.empty() || figure.rows.back().size() == 2)
      figure.rows.resize(figure.rows.size() + 2);
    const auto [values, residuals] = curve_panels(check);
    figure.rows.rbegin()[1].push_back(values);
    figure.rows.back().push_back(residuals);
  }
  for (std::vector<Panel>& row : figure.rows) {
    if (row.size() == 1) row.front().width = 860;
  }
  figure.rows.insert(figure.rows.end(), named.begin(), named.end());
  return figure;
}

Figure overview_figure(const Validation& validation) {
  Panel panel{.x = {"largest difference", "% of what is allowed"}, .width = 520};
  for (const Verdict kind : {Verdict::pass, Verdict::miss, Verdict::inconclusive, Verdict::known}) {
    panel.series.push_back(
        {std::string(name_of(kind)), Mark::bars, static_cast<int>(panel.series.size())});
  }
  for (const CaseResult& result : validation.cases) {
    if (result.checks.empty()) continue;
    double worst = 0;
    for (const Check& check : result.checks) {
      for (const CheckedValue& value : check.values) {
        worst = std::max(worst, 100 * std::abs(value.difference()) / value.allowance());
      }
    }
    const auto series = std::ranges::find(panel.series, name_of(verdict(result)), &Series::label);
    if (series == panel.series.end()) continue;
    series->points.push_back({worst, static_cast<double>(panel.y.names.size())});
    panel.y.names.push_back(result.name);
  }
  if (panel.y.names.empty()) throw InputError("no case ran, so there is nothing to draw");
  const double count = panel.y.names.size();
  panel.series.push_back({"", Mark::dashed_line, guide_colour, {{100, -0.5}, {100, count - 0.5}}});
  panel.height = std::clamp(20 * static_cast<int>(count), 70, 16000);
  return {validation.device.empty() ? "Validation" : "Validation on " + validation.device,
          {{panel}}};
}

Figure validation_figure(const Validation& validation, const std::string& case_name) {
  std::vector<std::string> ran;
  for (const CaseResult& result : validation.cases) {
    if (result.checks.empty()) continue;
    if (result.name == case_name || (case_name.empty() && validation.cases.size() == 1))
      return case_figure(result);
    ran.push_back(result.name);
  }
  if (case_name.empty()) return overview_figure(validation);
  throw InputError(
      fmt::format("no case {} ran; {}", in_quotes(case_name), suggestion(case_name, ran)));
}

void prepare_plot_folder(const std::filesystem::path& folder) {
  std::error_code reported_below;
  std::filesystem::create_directories(folder, reported_below);
  require_drawable(folder / "overview.png");
}

void plot_validation(const Validation& validation, const std::filesystem::path& folder) {
  std::set<std::string> taken{"overview"};
  for (const CaseResult& result : validation.cases) {
    if (!result.checks.empty())
      draw(case_figure(result), folder / picture_name(result.name, taken));
  }
  if (taken.size() > 1) draw(overview_figure(validation), folder / "overview.png");
}

}  // namespace clatter
