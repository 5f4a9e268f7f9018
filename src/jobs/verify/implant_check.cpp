#include "jobs/verify/implant_check.hpp"

#include <fmt/format.h>

#include "engine/engine.hpp"
#include "io/deck/yaml.hpp"
#include "io/dicom/dose_points.hpp"
#include "model/geometry/solid_volumes.hpp"
#include "result/analysis/dose_volume.hpp"
#include "result/analysis/reference_dose.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

/// Calls `visit` with each cell whose centre is this near a source, and the distance.
template <class Visit>
void for_each_near(const Grid& grid, const Brachy& source, double reach, Visit visit) {
  for (const Placement& frame : source.frames) {
    SolidShare range;
    for (std::size_t a = 0; a < 3; ++a) {
      range.from[a] = nearest_bin(grid[a], frame.origin[a] - reach);
      range.to[a] = nearest_bin(grid[a], frame.origin[a] + reach) + 1;
    }
    range.for_each_cell([&](const auto& at) {
      const std::size_t cell = cell_index(grid, at);
      if (const double distance = length(center_of_cell(grid, cell) - frame.origin);
          distance < reach)
        visit(cell, distance);
    });
  }
}

/// An implant's peak says nothing. Twice the median dose at 1 cm from the nearest source stands for
/// it.
double level_of(const Array& planned, const Brachy& source) {
  std::map<std::size_t, double> nearest;
  for_each_near(planned.mesh().value(), source, 1.2, [&](std::size_t cell, double distance) {
    double& least = nearest.emplace(cell, distance).first->second;
    least = std::min(least, distance);
  });
  std::vector<double> doses;
  for (const auto& [cell, distance] : nearest) {
    if (distance > 0.8) doses.push_back(planned.mean[cell]);
  }
  std::ranges::sort(doses);
  if (doses.empty() || doses[doses.size() / 2] <= 0)
    throw InputError(
        "the planned dose has nothing at 1 cm from the sources; export a dose that covers them");
  return 2 * doses[doses.size() / 2];
}

void leave_out_sources(Targets& targets, const Brachy& source, double reach) {
  std::vector<VoxelRange> near;
  for_each_near(targets.grid, source, reach, [&](std::size_t cell, double /*distance*/) {
    near.push_back({cell, cell + 1});
  });
  const Structure beside{.runs = merged(near)};
  for (Structure& target : targets.structures) {
    for (const auto [begin, end] : std::exchange(target.runs, {})) {
      for (std::size_t cell = begin; cell < end; ++cell) {
        if (!holds(beside, cell)) target.runs.push_back({cell, cell + 1});
      }
    }
    if (target.runs.empty())
      throw InputError(fmt::format(
          "all of the target {} lies within {:.2g} mm of a source; export the dose on a finer grid",
          in_quotes(target.name), 10 * reach));
  }
}

/// The mean relative error where the planned dose is from half of the level up to it.
double noise_of(const Array& ours, const Array& planned, double level) {
  double sum = 0;
  double count = 0;
  for (std::size_t bin = 0; bin < ours.mean.size(); ++bin) {
    if (planned.mean[bin] < level / 2 || planned.mean[bin] > level || ours.mean[bin] == 0) continue;
    sum += ours.error[bin] / ours.mean[bin];
    ++count;
  }
  return sum / count;
}

}  // namespace

Array check_implant(const ImportedCase& imported, const VerifyOptions& options, Verification& check,
                    GammaCriteria& gamma, Observer& observer) {
  if (imported.files().ct.empty()) throw InputError("the folder holds no CT; export it too");
  if (imported.parts().size() > 1)
    imported.files().plan.fail(
        "it has several fraction groups of brachytherapy; export each as a plan of its own");
  const auto read = [&](const std::string& text, bool in_water) {
    Node tree = parse_yaml(text, "");
    tree.find("tallies")->remove("structures");
    tree.set("histories", scalar_node("1e11"));
    std::vector<Override> changes = options.overrides;
    std::erase_if(changes, [&](const Override& each) {
      return in_water && (each.path.starts_with("geometry") || each.path.starts_with("materials"));
    });
    changes.push_back({"store.resumable", scalar_node("false")});
    Deck deck = deck_from_tree(std::move(tree), {}, std::move(changes));
    const std::vector<Tally>& tallies = deck.problem.tallies;
    const Mesh* const mesh = tallies.empty() ? nullptr : std::get_if<Mesh>(&tallies[0].places);
    if (!deck.settings.exposure || deck.problem.sources.size() != 1 || !mesh ||
        bin_count(tallies[0], deck.problem) != static_cast<double>(check.planned.mean.size()) ||
        rule_of(tallies[0].score).measure != Measure::mass)
      throw InputError(
          "--set: a check keeps the plan as its one source, and the tally `dose` on the planning "
          "system's grid");
    return deck;
  };
  Recalculation& done = check.recalculated;
  done.first = read(imported.deck(imported.parts()[0], "the deck"), false);
  const Deck water = read(imported.water_deck(imported.parts()[0], "the deck"), true);
  done.warnings.insert(done.first.warnings.begin(), done.first.warnings.end());
  const auto& source = std::get<Brachy>(water.problem.sources[0].emitter);
  if (!source.capsule->caution.empty()) done.warnings.insert(source.capsule->caution);
  for (const std::string& warning : done.warnings) observer.warn(warning);

  // Beside a source, a voxel's mean is far from the value at its centre, which a planning system
  // gives.
  const Grid mesh = check.planned.mesh().value();
  const double reach =
      std::max({0.25, 1.2 * mesh[0].width(0), 1.2 * mesh[1].width(0), 1.2 * mesh[2].width(0)});
  const double level = level_of(check.planned, source);
  Targets targets =
      choose_targets(*done.first.problem.geometry, check.planned, level, check.criteria);
  leave_out_sources(targets, source, reach);

  const Engine engine(device_choice(options.device, water.settings.engine.device));
  WithoutNotes quiet(observer);
  const auto run = [&](const Deck& deck, double histories) {
    RunSettings settings = deck.settings;
    settings.stop = {};
    settings.histories = std::min(settings.histories, static_cast<std::uint64_t>(histories));
    const Result result = engine.start(deck.problem, settings, {&quiet}).finish();
    done.sum.run.engine = result.run.engine;
    done.histories += static_cast<double>(result.run.histories);
    done.digests.push_back(result.run.digest);
    return absolute(result, result.tallies[0]);
  };
  constexpr double pilot = 1e6;
  const double wanted = water.settings.stop.relative_error.value_or(check.criteria.wanted_noise());
  const double needed =
      pilot *
      std::fmax(1.0, std::pow(noise_of(run(water, pilot), check.planned, level) / wanted, 2));
  done = {.first = done.first, .warnings = done.warnings};
  done.sum = {.tallies = {run(water, needed)}, .patient = done.first.problem.geometry};
  const Array& ours = done.sum.tallies[0];
  const Array tissue = run(done.first, std::max(pilot, needed / 16));  // only its means are shown
  check.noise = noise_of(ours, check.planned, level);
  check.dose_to = "water";
  check.targets = judge_targets(targets, ours, check.planned, level, check.criteria);
  for (std::size_t i = 0; i < check.targets.size(); ++i)
    check.targets[i].in_tissue = dose_volume(tissue, targets.grid, targets.structures[i]).mean;
  for (const dicom::ReferencePoint& point :
       dicom::reference_points(imported.files().plan, imported.structures()))
    check.points.push_back(judge_point(point, ours, check.planned, level, check.criteria));
  check.assumed.push_back({"Targets", "They are " + targets.origin + '.'});
  check.assumed.push_back(
      {"Conditions",
       fmt::format("TG-43's: each source is alone in unbounded water. Nothing within {:.2g} mm of "
                   "one is judged, gamma is local, and {:.4g} Gy stands for the peak. The dose in "
                   "tissue is to {}, with all the seeds and no applicator.",
                   10 * reach, level, done.first.problem.tallies[0].medium ? "water" : "medium")});

  Array judged = check.planned;
  for_each_near(mesh, source, reach,
                [&](std::size_t cell, double /*distance*/) { judged.mean[cell] = 0; });
  gamma.local = true;
  gamma.threshold *= level / reference_dose(judged).value;
  return judged;
}

}  // namespace clatter
