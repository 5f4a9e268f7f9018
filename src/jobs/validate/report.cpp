#include "jobs/validate/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "support/names.hpp"
#include "support/text.hpp"
#include "support/text_table.hpp"

namespace clatter {
namespace {

/// Of those with the worst verdict, the one that uses most of its allowance.
const CheckedValue& worst_value(const Check& check) {
  return *std::ranges::max_element(check.values, {}, [](const CheckedValue& value) {
    return std::pair(value.verdict, std::abs(value.difference()) / value.allowance());
  });
}

std::vector<std::string> report_row(const std::string& name, const Check& check,
                                    const CheckedValue& value) {
  const double errors = (value.ours - value.reference) / value.combined_error();
  return {name,
          value.label,
          fmt::format("{:.5g}", value.ours),
          fmt::format("{:.5g}", value.reference),
          fmt::format("{:+.2f}%", 100 * value.difference()),
          std::isfinite(errors) ? fmt::format("{:+.1f}", errors) : "",
          fmt::format("{:.3g}%{}", 100 * value.tolerance, check.of_peak ? " of peak" : ""),
          value.verdict == Verdict::miss ? "MISS" : std::string(name_of(value.verdict)),
          check.beside.empty() ? ""
                               : fmt::format("{} {:+.2f}%", check.beside,
                                             100 * (value.beside - value.reference) / value.basis)};
}

/// How near both codes come over a whole curve.
std::vector<std::string> spread_row(const Check& check) {
  const auto spread = [&](double CheckedValue::*code) {
    double squares = 0;
    for (const CheckedValue& value : check.values)
      squares += std::pow((value.*code - value.reference) / value.basis, 2);
    return 100 * std::sqrt(squares / check.values.size());
  };
  return {"",
          "rms",
          "",
          "",
          fmt::format("{:.2f}%", spread(&CheckedValue::ours)),
          "",
          "",
          "",
          fmt::format("{} {:.2f}%", check.beside, spread(&CheckedValue::beside))};
}

std::string values_table(const Validation& validation, Detail detail) {
  constexpr auto left = TextTable::Align::left;
  TextTable table({{"case and check", left},
                   {detail == Detail::all ? "at" : "worst at", left},
                   {"ours"},
                   {"reference"},
                   {"difference"},
                   {"in errors"},
                   {"tolerance", left},
                   {"verdict", left},
                   {"", left}});
  for (const CaseResult& result : validation.cases) {
    if (!result.checks.empty()) table.add_row({result.name});
    for (const Check& check : result.checks) {
      std::string name = "  " + check.name;
      if (check.values.size() > 1) name += fmt::format(" ({} values)", check.values.size());
      const CheckedValue& worst = worst_value(check);
      for (const CheckedValue& value : check.values) {
        if (detail == Detail::all || &value == &worst || value.verdict == Verdict::miss) {
          table.add_row(report_row(std::exchange(name, ""), check, value));
        }
      }
      if (!check.beside.empty() && check.values.size() > 1) table.add_row(spread_row(check));
    }
  }
  return table.text();
}

std::string skipped_cases(const Validation& validation) {
  std::map<std::string, std::vector<std::string>> by_reason;
  for (const CaseResult& result : validation.cases) {
    if (!result.skipped.empty()) by_reason[result.skipped].push_back(result.name);
  }
  std::string text;
  for (const auto& [reason, cases] : by_reason) {
    text += fmt::format("skipped, {}:\n  {}\n", printable(reason), printable(listed(cases, 3)));
  }
  return text;
}

std::string credits(const Validation& validation) {
  std::vector<std::string> origins;
  std::string text;
  for (const CaseResult& result : validation.cases) {
    if (result.checks.empty() || std::ranges::count(origins, result.origin) > 0) continue;
    origins.push_back(result.origin);
    text += fmt::format("  {}\n", printable(result.origin));
  }
  return text.empty() ? text : "reference values:\n" + text;
}

}  // namespace

std::string summary(const Validation& validation, Detail detail) {
  std::map<Verdict, int> counts;
  std::size_t values = 0;
  double seconds = 0;
  for (const CaseResult& result : validation.cases) {
    ++counts[verdict(result)];
    seconds += result.seconds;
    for (const Check& check : result.checks) values += check.values.size();
  }
  std::string text = values > 0 ? values_table(validation, detail) + '\n' : "";
  text += credits(validation) + skipped_cases(validation);
  for (const CaseResult& result : validation.cases) {
    const auto known = std::ranges::find_if(
        result.checks, [](const Check& check) { return !check.reason.empty(); });
    if (known != result.checks.end())
      text += fmt::format("known difference in {}: {}\n", printable(result.name),
                          printable(known->reason));
  }
  if (counts[Verdict::inconclusive] > 0) {
    text += "inconclusive: too noisy to test the tolerance; run more histories\n";
  }
  return text + fmt::format(
                    "cases: {} passed, {} known differences, {} missed, {} inconclusive, {} "
                    "skipped (values: {}; {:.0f} s{})\n",
                    counts[Verdict::pass], counts[Verdict::known] + counts[Verdict::reported],
                    counts[Verdict::miss], counts[Verdict::inconclusive], counts[Verdict::skipped],
                    values, seconds,
                    validation.device.empty() ? "" : " on " + printable(validation.device));
}

}  // namespace clatter
