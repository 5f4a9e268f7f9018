
#include <fmt/ranges.h>
#include <ranges>
#include "cli/commands.hpp"
#include "io/deck/machine_file.hpp"
#include "support/embedded.hpp"
#include "support/text.hpp"

namespace clatter::cli {
namespace {

class Machines : public Command {
  Description describe() override {
    return {"machines",
            "List the built-in linacs with the data behind each, or print one's file",
            {"clatter machines", "clatter machines truebeam > linac.yaml"},
            {{"name", &name_, "One of: " + joined(builtin_machines()), "NAME"}}};
  }

  int run(Terminal& terminal) override {
    if (is_builtin_machine(name_)) {
      terminal.print(embedded_file(fmt::format("data/machines/{}.yaml", lowercase(name_))));
      return 0;
    }
    if (!name_.empty())
      throw InputError(fmt::format("there is no machine {}; {}", in_quotes(name_),
                                   suggestion(name_, builtin_machines())));
    for (const std::string& name : builtin_machines()) {
      const Machine machine = machine_of(machine_tree(name), name);
      terminal.print(fmt::format("{}: {}\n  {}\n\n", name,
                                 fmt::join(machine.modes | std::views::keys, ", "),
                                 replaced(trimmed(machine.description), "\n", "\n  ")));
    }
    return 0;
  }

  std::string name_;
};

}  // namespace

std::unique_ptr<Command> machines_command() { return std::make_unique<Machines>(); }

}  // namespace clatter::cli
