#include "jobs/validate/tally_checks.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "jobs/validate/reference_values.hpp"
#include "result/analysis/gamma.hpp"

namespace clatter {
namespace {

/// With scores in fewer batches than this, their spread says little about the error.
constexpr std::ptrdiff_t fewest_scoring_batches = 10;

double evaluate(const BinSum& sum, std::span<const std::uint64_t> bins) {
  double total = 0;
  for (const auto& [bin, weight] : sum.terms) total += weight * static_cast<double>(bins[bin]);
  return total;
}

Estimate ratio_of_sums(const std::vector<double>& dividends, const std::vector<double>& divisors) {
  const double divisor = std::accumulate(divisors.begin(), divisors.end(), 0.0);
  const double ratio = std::accumulate(dividends.begin(), dividends.end(), 0.0) / divisor;
  double squares = 0;
  for (std::size_t i = 0; i < dividends.size(); ++i) {
    squares += std::pow(dividends[i] - ratio * divisors[i], 2);
  }
  const auto batches = static_cast<double>(dividends.size());
  return {ratio, std::sqrt(squares * batches / (batches - 1)) / std::abs(divisor)};
}

void relabel(const Value& labels, Check& check) {
  const std::vector<Value> words = labels.items(check.values.size(), "[near, far]");
  check.axis.clear();
  for (std::size_t i = 0; i < words.size(); ++i) {
    check.values[i].x = i;
    check.values[i].label = words[i].text();
  }
}

/// Scores too rare for an error bar pass only where next to nothing is expected and found.
Verdict judge_rare(const CheckedValue& value, std::ptrdiff_t batches) {
  const double negligible = value.tolerance * value.basis;
  const bool nothing = std::abs(value.reference) + std::abs(value.ours) <= negligible;
  return nothing && batches >= fewest_scoring_batches ? Verdict::pass : Verdict::inconclusive;
}

/// A count that is low by chance has too small an error bar as well. So a miss has to stand with
/// the error that the reference value would have.
Verdict judge_counted(const CheckedValue& value) {
  CheckedValue widened = value;
  widened.ours_error *= std::sqrt(std::max(1.0, value.reference / value.ours));
  const Verdict verdict = judge(value);
  return verdict == Verdict::miss && judge(widened) != Verdict::miss ? Verdict::inconclusive
                                                                     : verdict;
}

/// Our value is taken where the curve passes nearest in gamma, and that distance uses up its part
/// of the tolerance.
CheckedValue on_curve(const Check& ours, CheckedValue value, double distance) {
  Curve means;
  Curve errors;
  for (const CheckedValue& bin : ours.values) {
    means.x.push_back(bin.x);
    means.y.push_back(bin.ours);
    errors.y.push_back(bin.ours_error);
  }
  errors.x = means.x;
  double x = value.x;
  if (distance > 0) {
    x = nearest_in_gamma(means, x, value.reference, value.tolerance * value.basis, distance).x;
    x = std::clamp(x, value.x - 0.99 * distance, value.x + 0.99 * distance);
  }
  value.ours = means(std::max(x, means.x[0]));
  value.ours_error = errors(std::max(x, means.x[0]));
  value.verdict = judge(value);  // noise is weighed against the whole tolerance
  if (distance > 0) value.tolerance *= std::sqrt(1 - std::pow((x - value.x) / distance, 2));
  if (judge(value) == Verdict::miss) value.verdict = Verdict::miss;
  return value;
}

/// The w of exp(-x^2 / w^2), by least squares in the logarithm.
double fitted_width(const std::vector<double>& x, const std::vector<double>& y) {
  const double mean = std::inner_product(x.begin(), x.end(), x.begin(), 0.0) / x.size();
  double spread = 0;
  double fall = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    spread += std::pow(x[i] * x[i] - mean, 2);
    fall -= (x[i] * x[i] - mean) * std::log(y[i]);
  }
  return std::sqrt(spread / fall);
}

}  // namespace

TallyChecks::Method TallyChecks::read_method(const Value& entry, const Value& root, Check& check) {
  Method method;
  const bool is_curve = check.values.size() >= 2 && !check.axis.empty() &&
                        std::ranges::is_sorted(check.values, {}, &CheckedValue::x);
  const std::optional<Value> at = entry.find("at");
  if (!at) entry.forbid({"distance"}, "this goes with `at`; add that too");
  Check compared;
  if (const Value width = entry.get("gaussian_width", "false"); width.boolean()) {
    entry.forbid({"at", "over"}, "a width is one number, of the curve itself; remove this");
    if (!is_curve) width.fail("this needs a curve `along` an axis, with its bins in rising order");
    compared.values.emplace_back();
    read_reference_values(entry, root, compared);
    method.width = compared.values[0];
    const std::size_t bracket = check.axis.find('(');
    check.unit = check.axis.substr(bracket + 1, check.axis.size() - bracket - 2);
    check.axis.clear();
  } else if (at) {
    if (!is_curve || !check.axis.ends_with("(cm)"))
      at->fail("this needs a curve `along` a length, with its bins in rising order");
    for (const Value& item : at->items()) {
      const double x = item.quantity(Dimension::length);
      compared.values.push_back({x, fmt::format("{:g} cm", x)});
    }
    if (compared.values.empty()) at->fail("list at least one place");
    read_reference_values(entry, root, compared);
    method.places = compared.values;
    method.distance = entry.get("distance", "0").not_negative(Dimension::length);
  } else {
    read_reference_values(entry, root, check);
    return method;
  }
  check.of_peak = compared.of_peak;
  check.beside = compared.beside;
  return method;
}

void TallyChecks::read_known_difference(const Value& map, Method& method, Check& check) {
  map.allow({"values", "tolerance", "reason"});
  check.reason = map.at("reason", "why the reference cannot be met").text();
  method.known_tolerance = read_tolerance(map, map);
  const Value values = map.at("values", "[0.12, judged]");
  const std::size_t count = method.width            ? 1
                            : method.places.empty() ? check.values.size()
                                                    : method.places.size();
  for (const Value& item : count == 1 && !values.is_list()
                               ? std::vector{values}
                               : values.items(count, "one for each of the reference's"))
    method.known.push_back(item.is("judged") ? std::nullopt
                                             : std::optional(item.quantity(Dimension::number)));
}

/// Its error is the jackknife's, over the batches.
Estimate TallyChecks::gaussian_width(std::span<const Quotient> curve) {
  const auto without = [&](std::optional<std::size_t> batch) {
    std::vector<double> x;
    std::vector<double> y;
    for (const Quotient& bin : curve) {
      x.push_back(bin.dividend.x);
      y.push_back(std::reduce(bin.dividends.begin(), bin.dividends.end()) -
                  (batch ? bin.dividends[*batch] : 0));
    }
    return fitted_width(x, y);
  };
  const double width = without(std::nullopt);
  const std::size_t batches = curve[0].dividends.size();
  double squares = 0;
  for (std::size_t batch = 0; batch < batches; ++batch)
    squares += std::pow(without(batch) - width, 2);
  return {width, std::sqrt(squares * (batches - 1) / batches)};
}

TallyChecks::TallyChecks(const Value& root, const Normalisers& normalisers, const CaseFile& file,
                         double scale, const Normalisers* of_second_deck) {
  const BinSumReader reader(normalisers, file);
  std::vector<std::string> divisor_keys = BinSumReader::keys;
  divisor_keys.emplace_back("second_deck");
  std::vector<std::string> keys = BinSumReader::keys;
  keys.insert(keys.end(),
              {"over", "factor", "unit", "labels", "values", "errors", "relative_errors",
               "tolerance", "of_peak", "local_tolerance", "full_only", "absolute", "at", "distance",
               "gaussian_width", "beside", "known_difference"});
  for (const Value& entry : root.at("reference", "{}").entries()) {
    entry.forbid({"judged"},
                 "every check is judged; pin today's value with `known_difference: {values: 0.75, "
                 "tolerance: 1%, reason: ...}`");
    entry.allow(keys);
    SumSeries dividends = reader.read(entry);
    Check check{entry.key(), dividends.unit, dividends.axis};
    std::vector<BinSum> divisors;
    bool over_second = false;
    if (const std::optional<Value> over = entry.find("over")) {
      over->allow(divisor_keys);
      over_second = over->get("second_deck", "false").boolean();
      if (over_second && !of_second_deck) over->fail("the case has no `second_deck`; add one");
      SumSeries read = BinSumReader(over_second ? *of_second_deck : normalisers, file).read(*over);
      check.unit = read.unit == check.unit ? "1" : check.unit + " / (" + read.unit + ")";
      divisors = std::move(read.sums);
      if (divisors.size() == 1) divisors.resize(dividends.sums.size(), BinSum(divisors[0]));
      if (divisors.size() != dividends.sums.size())
        over->fail("choose one sum, or one for each value");
    }
    if (const std::optional<Value> unit = entry.find("unit")) check.unit = unit->text();

    const double factor = entry.get("factor", "1").positive(Dimension::number) *
                          (entry.get("absolute", "false").boolean() ? scale : 1);
    for (std::size_t i = 0; i < dividends.sums.size(); ++i) {
      BinSum& sum = dividends.sums[i];
      for (BinSum::Term& term : sum.terms) term.weight *= factor;
      check.values.push_back({sum.x, sum.label});
      quotients_.push_back({std::move(sum), {}, over_second});
      if (!divisors.empty()) quotients_.back().divisor = std::move(divisors[i]);
    }
    if (const std::optional<Value> labels = entry.find("labels")) relabel(*labels, check);
    methods_.push_back(read_method(entry, root, check));
    if (const auto known = entry.find("known_difference"))
      read_known_difference(*known, methods_.back(), check);
    checks_.push_back(std::move(check));
  }
}

void TallyChecks::add_batch(std::span<const std::uint64_t> bins, std::uint64_t histories) {
  for (Quotient& quotient : quotients_) {
    quotient.dividends.push_back(evaluate(quotient.dividend, bins));
    if (quotient.over_second_deck) continue;
    quotient.divisors.push_back(quotient.divisor ? evaluate(*quotient.divisor, bins) : histories);
  }
}

void TallyChecks::add_second_batch(std::span<const std::uint64_t> bins) {
  for (Quotient& quotient : quotients_) {
    if (quotient.over_second_deck) quotient.divisors.push_back(evaluate(*quotient.divisor, bins));
  }
}

std::vector<Check> TallyChecks::judged() const {
  std::vector<Check> checks = checks_;
  auto quotient = quotients_.begin();
  for (auto method = methods_.begin(); Check & check : checks) {
    const auto first = quotient;
    for (CheckedValue& value : check.values) {
      const auto [mean, error] = ratio_of_sums(quotient->dividends, quotient->divisors);
      value.ours = mean;
      value.ours_error = error;
      const std::ptrdiff_t batches = std::ssize(quotient->dividends);
      const std::ptrdiff_t scoring = batches - std::max(std::ranges::count(quotient->dividends, 0),
                                                        std::ranges::count(quotient->divisors, 0));
      value.verdict =
          scoring < fewest_scoring_batches ? judge_rare(value, batches) : judge_counted(value);
      ++quotient;
    }
    auto [places, distance, width, known, known_tolerance] = *method++;
    for (CheckedValue& value : places) value = on_curve(check, value, distance);
    if (!places.empty()) check.values = places;
    if (width) {
      const Estimate ours = gaussian_width({first, quotient});
      width->ours = ours.mean;
      width->ours_error = ours.error;
      width->verdict = judge(*width);
      check.values = {*width};
    }
    double peak = 0;
    for (const CheckedValue& value : check.values) peak = std::max(peak, std::abs(value.ours));
    for (std::size_t i = 0; i < known.size(); ++i) {
      if (known[i])
        check.values[i].verdict = judge_known(
            check.values[i], *known[i], known_tolerance * std::min(check.values[i].basis, peak));
    }
  }
  return checks;
}

}  // namespace clatter
