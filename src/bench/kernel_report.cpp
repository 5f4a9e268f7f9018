#include "bench/kernel_report.hpp"

#include <fmt/format.h>

#include "bench/layouts.hpp"
#include "device/occupancy.hpp"
#include "device/program.hpp"
#include "engine/engine_choice.hpp"
#include "model/engine_keys.hpp"
#include "support/files.hpp"
#include "support/names.hpp"
#include "support/stopwatch.hpp"
#include "support/text.hpp"
#include "support/text_table.hpp"

namespace clatter {

namespace {

void write_program(const std::filesystem::path& folder, const PassProgram& program,
                   std::size_t size) {
  std::error_code reported_by_the_write;
  std::filesystem::create_directories(folder, reported_by_the_write);
  const std::string name = fmt::format("{}-{}", name_of(program.kind), size);
  write_file(folder / (name + ".cl"), program.source.text());
  write_file(folder / (name + ".options"), program.source.options() + "\n");
}

}  // namespace

Rows kernel_rows(const Device& device, const PassProgram& pass, std::size_t work_group_size) {
  const Program program(device, pass.source);
  Rows rows;
  for (const std::string& name : pass.kernels) {
    const KernelResources resources = UntypedKernel(program, name).resources();
    const RegisterUse use = register_use(program.log(), name).value_or(RegisterUse{});
    const GroupNeeds needs{work_group_size, use.registers, resources.local_bytes};
    rows.push_back({{{"work_group_size", work_group_size},
                     {"kernel", name},
                     {"local_bytes", resources.local_bytes},
                     {"private_bytes", resources.private_bytes},
                     {"registers", use.registers},
                     {"spilled_bytes", use.spilled_bytes},
                     {"occupancy", occupancy(device.info(), needs).value_or(0)},
                     {"largest_group", resources.max_work_group_size}}});
  }
  return rows;
}

Benchmark kernel_report(const Deck& deck, const Device& device, std::vector<std::size_t> sizes,
                        const std::filesystem::path& folder, Observer& observer) {
  const DeviceInfo& info = device.info();
  EngineSettings settings = resolve_engine(deck.settings.engine, info);
  if (sizes.empty() && deck.settings.engine.work_group_size)
    sizes = {*deck.settings.engine.work_group_size};
  if (sizes.empty()) sizes = group_sizes_to_try(info, *settings.work_group_size);
  const CompiledProblem problem(deck.problem, deck.settings, observer);

  Benchmark report(BenchmarkKind::kernels, info);
  const Stopwatch clock;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    settings.work_group_size = sizes[i];
    try {
      for (const PassProgram& pass :
           transport_programs(problem.run, resolve_engine(settings, info), info)) {
        if (!folder.empty()) write_program(folder, pass, sizes[i]);
        for (const Row& row : kernel_rows(device, pass, sizes[i])) report.table.push_back(row);
      }
    } catch (const InputError& error) {
      report.note_unavailable(error.what());
    }
    observer.update(i + 1, sizes.size(), (i + 1) / clock.seconds(), "builds");
  }
  if (report.table.empty()) throw InputError(report.unavailable.at(0));
  if (!folder.empty()) observer.note(fmt::format("Sources and options are in {}", folder.string()));
  settings.work_group_size = settings.particles_in_flight = std::nullopt;
  report.title =
      fmt::format("engine: {}, with {} math", engine_text(settings), name_of(settings.math));
  return report;
}

std::string kernels_summary(const Benchmark& benchmark) {
  TextTable table({{"group"},
                   {"kernel", TextTable::Align::left},
                   {"local B"},
                   {"private B"},
                   {"registers"},
                   {"spilled B"},
                   {"occupancy"},
                   {"largest group"}});
  for (const Row& row : benchmark.table) {
    const bool told = row.number("registers") > 0;
    const double filled = row.number("occupancy");
    table.add_row({row.text("work_group_size"), row.text("kernel"), row.text("local_bytes"),
                   row.text("private_bytes"), told ? row.text("registers") : "-",
                   told ? row.text("spilled_bytes") : "-",
                   filled > 0 ? fmt::format("{:.0f}%", 100 * filled) : "-",
                   row.text("largest_group")});
  }
  const bool untold = row_with_least(benchmark.table, "registers").number("registers") == 0;
  return fmt::format(
      "{}\n\n{}{}", printable(benchmark.title), table.text(2),
      untold ? "\nThe driver did not tell the registers and spills, which occupancy needs.\n" : "");
}

}  // namespace clatter
