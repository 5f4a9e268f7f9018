#include "app/bench/kernel_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/bench/layouts.hpp"
#include "engine/engine_choice.hpp"
#include "engine/programs.hpp"
#include "model/engine_keys.hpp"
#include "support/files.hpp"
#include "support/names.hpp"
#include "support/text.hpp"
#include "support/text_table.hpp"

namespace clatter {

namespace {

/// The number in "... 12 bytes spill stores", given the words after it.
std::optional<std::uint64_t> count_before(std::string_view text, std::string_view words) {
  const std::size_t end = text.find(words);
  if (end == std::string_view::npos || end == 0) return std::nullopt;
  const std::size_t start = text.find_last_not_of("0123456789", end - 1) + 1;
  return parse_count(text.substr(start, end - start));
}

void write_program(const std::filesystem::path& folder, const PassProgram& program,
                   std::size_t size) {
  std::error_code reported_by_the_write;
  std::filesystem::create_directories(folder, reported_by_the_write);
  const std::string name = fmt::format("{}-{}", name_of(program.kind), size);
  write_file(folder / (name + ".cl"), program.source.text());
  write_file(folder / (name + ".options"), program.source.options() + "\n");
}

}  // namespace

std::optional<RegisterUse> register_use(std::string_view log, std::string_view kernel) {
  const std::string heading = fmt::format("Function properties for {}\n", kernel);
  const std::size_t start = log.find(heading);
  if (start == std::string_view::npos) return std::nullopt;
  log = log.substr(start, log.find("Compiling entry function", start) - start);
  const auto registers = count_before(log, " registers");
  if (!registers) return std::nullopt;
  return RegisterUse{*registers, count_before(log, " bytes spill stores").value_or(0)};
}

std::string kernel_report(const Deck& deck, const Device& device, std::vector<std::size_t> sizes,
                          const std::filesystem::path& folder, Observer& observer) {
  const DeviceInfo& info = device.info();
  EngineSettings settings = resolve_engine(deck.settings.engine, info);
  if (sizes.empty() && deck.settings.engine.work_group_size)
    sizes = {*deck.settings.engine.work_group_size};
  if (sizes.empty()) sizes = group_sizes_to_try(info, *settings.work_group_size);
  const CompiledProblem problem(deck.problem, deck.settings, observer);

  TextTable table({{"group"},
                   {"kernel", TextTable::Align::left},
                   {"local B"},
                   {"private B"},
                   {"registers"},
                   {"spilled B"},
                   {"largest group"}});
  bool untold = false;
  const Stopwatch clock;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    settings.work_group_size = sizes[i];
    for (const PassProgram& pass :
         transport_programs(problem.run, resolve_engine(settings, info), info)) {
      if (!folder.empty()) write_program(folder, pass, sizes[i]);
      const Program program(device, pass.source);
      for (const std::string& name : pass.kernels) {
        const KernelResources resources = UntypedKernel(program, name).resources();
        const std::optional<RegisterUse> use = register_use(program.log(), name);
        untold = untold || !use;
        table.add_row({std::to_string(sizes[i]), name, std::to_string(resources.local_bytes),
                       std::to_string(resources.private_bytes),
                       use ? std::to_string(use->registers) : "-",
                       use ? std::to_string(use->spilled_bytes) : "-",
                       std::to_string(resources.max_work_group_size)});
      }
    }
    observer.update(i + 1, sizes.size(), (i + 1) / clock.seconds(), "builds");
  }

  settings.work_group_size = settings.particles_in_flight = std::nullopt;
  std::string text = fmt::format("Kernels for {}, with {} math\nengine: {}\n\n{}", info.name,
                                 name_of(settings.math), engine_text(settings), table.text(2));
  if (untold) text += "\nThe driver did not tell the registers and spills.\n";
  if (!folder.empty()) text += fmt::format("\nSources and options are in {}\n", folder.string());
  return text;
}

}  // namespace clatter
