#include "jobs/commission/commission_job.hpp"

#include "io/deck/machine_file.hpp"
#include "io/deck/yaml.hpp"
#include "io/spared_files.hpp"
#include "io/tables/scan_files.hpp"
#include "jobs/commission/commission.hpp"
#include "jobs/commission/leaf_keys.hpp"
#include "jobs/commission/scan_model.hpp"
#include "plot/figure.hpp"
#include "support/append.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

std::map<std::string, std::vector<Scan>> scans_by_mode(const std::vector<std::string>& files,
                                                       const std::string& mode) {
  std::map<std::string, std::vector<Scan>> all;
  for (const std::string& file : files) {
    for (const Scan& scan : read_scans(file)) all[scan.mode].push_back(scan);
  }
  if (!mode.empty()) {
    if (all.size() - all.count("") > 1) {
      throw InputError(
          fmt::format("the files are of several beams, {} and {}, and --mode would fit them as "
                      "one; leave it out, or give one beam's files",
                      std::next(all.rbegin())->first, all.rbegin()->first));
    }
    std::vector<Scan> scans;
    for (const auto& [stated, own] : all) append(scans, own);
    return {{mode, scans}};
  }
  if (!all.contains("")) return all;
  if (all.size() != 2)
    throw InputError("a file does not say which beam it is of; add --mode, as in --mode 6X");
  append(all.rbegin()->second, all[""]);
  all.erase("");
  return all;
}

}  // namespace

ToleranceTable commission_machine(const CommissionOptions& options, Observer& observer) {
  if (options.files.empty() && options.sweeping_gaps.empty())
    throw InputError("give some measurements: files of scans, or --sweeping-gaps");
  if (!options.force) require_absent(options.output);
  for (const std::string& file : options.files) require_spared(options.output, {{file}});
  require_spared(options.output, {{options.sweeping_gaps}});
  require_writable(options.output);
  if (!options.plot.empty()) require_drawable(options.plot);
  Commissioning job{.start = machine_tree(options.machine),
                    .calibration = options.calibration,
                    .histories = options.histories};
  if (job.histories < 100'000 || job.histories > max_batch_size)
    throw InputError("--histories: give a count from 1e5 to 1e9");
  const Machine first = machine_of(job.start, options.machine);
  if (first.modes.empty()) throw InputError(options.machine + " has no modes");
  const auto all = scans_by_mode(options.files, options.mode);
  for (const auto& [mode, scans] : all) add_mode(job.start, mode);
  if (!options.leaves.empty()) keep_collimator(job.start, options.leaves);

  ToleranceTable said;
  if (!options.sweeping_gaps.empty()) {
    if (all.size() != 1)
      throw InputError(
          "sweeping gaps are of one beam; name it with --mode, and give only its scans");
    const SweptLeaves leaves =
        fit_sweeping_gaps(Table(read_text_lines(options.sweeping_gaps), options.sweeping_gaps));
    set_leaves(job.start, all.begin()->first, leaves);
    said.text = fmt::format(
        "The leaves pass {:.3g}%, and their dosimetric gap is {:.2f} mm. No reading is over "
        "{:.1f}% from that line.\n\n",
        100 * leaves.transmission, 10 * leaves.gap, 100 * leaves.worst);
  }

  // From now on, each mode answers for itself.
  for (Node& mode : job.start.find("modes")->items) {
    if (!first.caution.empty()) mode.set("caution", scalar_node(uncommissioned(mode.key)));
  }
  job.start.remove("caution");
  Node fitted = job.start;
  if (lowercase(options.machine) == "generic") fitted.set("modes", empty_map());
  if (is_builtin_machine(options.machine))
    fitted.set("description",
               scalar_node(fmt::format("Started from {}.", lowercase(options.machine))));
  const Engine engine(device_choice(options.device));
  Figure figure;
  for (const auto& [mode, scans] : all) {
    job.mode = mode;
    job.scans = scans;
    for (const std::string& doubt : gaps_in(scans))
      observer.warn(fmt::format("{}: {}", mode, doubt));
    const FittedMode fit = commission(job, engine, observer);
    fitted.find("modes")->set(mode, fit.keys);
    const auto has_open = [&, &own = scans](Scan::Kind kind) {
      return std::ranges::any_of(
          own, [&](const Scan& scan) { return scan.kind == kind && wedge_angle(scan) == 0; });
    };
    if (has_open(Scan::Kind::depth_dose) && has_open(Scan::Kind::profile))
      fitted.find("modes")->find(mode)->remove("caution");
    const ToleranceTable tolerances = tolerance_table(job, fit);
    said.text +=
        fit_summary(job, fit) + '\n' + tolerances.text + (mode == all.rbegin()->first ? "" : "\n");
    said.met &= tolerances.met;
    append(figure.rows, fit_figure(job, fit));
    if (are_generic(machine_of(job.start, options.machine).leaves(), mode))
      observer.warn(mode +
                    ": open fields say nothing of the `leaves`, so they are the generic ones; add "
                    "--sweeping-gaps, or enter your own transmission and gap");
  }
  forget_other_modes(fitted);
  write_file(options.output, "# Fitted by `clatter commission`.\n" + yaml_text(fitted));
  if (!options.plot.empty() && !figure.rows.empty()) draw(figure, options.plot);
  observer.note(fmt::format("Wrote {}.", options.output));
  return said;
}

}  // namespace clatter
