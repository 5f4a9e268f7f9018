#include "validate/validate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "deck/deck.hpp"
#include "results/normalise.hpp"
#include "results/statistics.hpp"
#include "support/names.hpp"
#include "transport/simulation.hpp"
#include "validate/coefficient_checks.hpp"
#include "validate/tally_checks.hpp"

namespace clatter {
namespace {

constexpr std::uint64_t fewest_batches = 32;

std::vector<double> quantum_of_each_bin(const Problem& problem, const Quanta& quanta) {
  std::vector<double> each(total_count, quanta.totals);
  for (std::size_t i = 0; i < problem.tallies.size(); ++i) {
    each.insert(each.end(), bin_count(problem.tallies[i], problem.geometry.regions.size()),
                quanta.tallies[i]);
  }
  return each;
}

/// Hands each batch to the checks, and returns the digest.
std::string run_batches(const Deck& deck, Device& device, TallyChecks& checks, Progress& progress) {
  Progress warnings(Verbosity::warnings);
  Simulation simulation(deck.problem, deck.engine, device, warnings);
  const std::vector<double> quanta = quantum_of_each_bin(deck.problem, simulation.quanta());
  const std::uint64_t batch_size =
      std::min(deck.batch_size, (deck.histories - 1) / fewest_batches + 1);
  Sums sums{0,
            batch_size,
            std::vector<Wide>(quanta.size()),
            {},
            std::vector<std::uint64_t>(quanta.size())};
  std::vector<double> bins(quanta.size());
  const Stopwatch clock;
  while (sums.histories < deck.histories) {
    const std::uint64_t count = std::min(batch_size, deck.histories - sums.histories);
    simulation.transport(sums.histories, count);
    const std::vector<std::uint64_t> batch = simulation.take_open_batch();
    for (std::size_t bin = 0; bin < bins.size(); ++bin) {
      sums.closed[bin] += batch[bin];
      bins[bin] = quanta[bin] * static_cast<double>(batch[bin]);
    }
    checks.add_batch(bins, count);
    sums.histories += count;
    progress.update(sums.histories, deck.histories, sums.histories / clock.seconds(), "histories");
  }
  require_energy_balance(sums);
  return digest(sums);
}

class CaseRunner {
 public:
  CaseRunner(const ValidationOptions& options, const std::string& device, Progress& progress)
      : options_(options), device_flag_(device), progress_(progress) {}

  CaseResult run(Case& wanted) {
    Document document{wanted.file.path};
    const Value root(wanted.tree, document);
    CaseResult result{.name = wanted.name,
                      .origin = root.at("origin", "who published the values").text(),
                      .skipped = wanted.skipped};
    if (const std::optional<Value> title = root.find("title")) result.title = title->text();
    if (!result.skipped.empty()) return result;

    const Stopwatch clock;
    if (root.one_of({"deck", "material"}).key() == "material") {
      result.checks = check_coefficients(root, wanted.file);
    } else {
      const Deck deck =
          deck_from_tree(*wanted.tree.find("deck"), wanted.deck_path, options_.overrides);
      for (const std::string& warning : deck.warnings) progress_.warn(warning);
      TallyChecks checks(root, deck.problem, wanted.file);
      if (!device_) device_.emplace(device_choice(device_flag_, deck.engine.device));
      result.histories = deck.histories;
      result.digest = run_batches(deck, *device_, checks, progress_);
      result.checks = checks.judged();
    }
    result.seconds = clock.seconds();
    return result;
  }

  [[nodiscard]] std::string device_name() const { return device_ ? device_->info().name : ""; }

 private:
  const ValidationOptions& options_;
  const std::string& device_flag_;
  Progress& progress_;
  std::optional<Device> device_;
};

}  // namespace

Validation validate(const std::vector<std::string>& arguments, const ValidationOptions& options,
                    const std::string& device, Progress& progress) {
  std::error_code error;
  if (!options.data.empty() && !std::filesystem::is_directory(options.data, error)) {
    throw InputError(fmt::format("--data {}: there is no such folder", options.data.string()));
  }
  std::vector<Case> cases;
  for (const CaseFile& file : find_case_files(arguments)) {
    for (Case& variant : read_cases(file, options)) cases.push_back(std::move(variant));
  }

  Validation validation{.full = options.full};
  CaseRunner runner(options, device, progress);
  for (Case& wanted : cases) {
    const CaseResult& result = validation.cases.emplace_back(runner.run(wanted));
    if (result.histories == 0) continue;
    progress.note(fmt::format("{}/{} {}: {} ({:.1f} s)", validation.cases.size(), cases.size(),
                              result.name, name_of(verdict(result)), result.seconds));
  }
  validation.device = runner.device_name();
  return validation;
}

}  // namespace clatter
