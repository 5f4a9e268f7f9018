#include "jobs/commission/commission_job.hpp"

#include "io/deck/machine_file.hpp"
#include "io/deck/yaml.hpp"
#include "io/spared_files.hpp"
#include "io/tables/scan_files.hpp"
#include "jobs/commission/commission.hpp"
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
    throw InputError("a table does not say which beam it is of; add --mode, as in --mode 6X");
  append(all.rbegin()->second, all[""]);
  all.erase("");
  return all;
}

}  // namespace

std::string commission_machine(const CommissionOptions& options, Observer& observer) {
  if (!options.force) require_absent(options.output);
  for (const std::string& file : options.files) require_spared(options.output, {{file}});
  require_writable(options.output);
  if (!options.plot.empty()) require_drawable(options.plot);
  Commissioning job{.start = machine_tree(options.machine),
                    .calibration = options.calibration,
                    .histories = options.histories};
  if (job.histories < 100'000 || job.histories > max_batch_size)
    throw InputError("--histories: give a count from 1e5 to 1e9");
  if (machine_of(job.start, options.machine).modes.empty())
    throw InputError(options.machine + " has no modes");
  const auto all = scans_by_mode(options.files, options.mode);

  Node fitted = job.start;
  if (options.machine == "generic") fitted.set("modes", empty_map());
  const Engine engine(device_choice(options.device));
  Figure figure;
  std::vector<std::string> tables;
  for (const auto& [mode, scans] : all) {
    job.mode = mode;
    job.scans = scans;
    for (const std::string& doubt : gaps_in(scans))
      observer.warn(fmt::format("{}: {}", mode, doubt));
    const FittedMode fit = commission(job, engine, observer);
    fitted.find("modes")->set(mode, fit.keys);
    tables.push_back(fit_summary(job, fit));
    append(figure.rows, fit_figure(job, fit));
  }
  write_file(
      options.output,
      "# Fitted by `clatter commission`. Open fields say nothing of `leaves`: enter your own.\n" +
          yaml_text(fitted));
  if (!options.plot.empty()) draw(figure, options.plot);
  if (are_generic(machine_of(fitted, options.output).leaves))
    observer.warn(
        "open fields say nothing of the `leaves`, so they are the generic ones; enter your own "
        "transmission and gap");
  observer.note(fmt::format("Wrote {}.", options.output));
  return joined(tables, "\n");
}

}  // namespace clatter
