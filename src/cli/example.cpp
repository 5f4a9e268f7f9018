#include <fmt/format.h>

#include <filesystem>

#include "cli/commands.hpp"
#include "support/embedded.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace clatter::cli {
namespace {

std::vector<std::string> example_names() {
  std::vector<std::string> all;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.starts_with("inputs/")) all.push_back(std::filesystem::path(file.path).stem());
  }
  return all;
}

class Example : public Command {
  Description describe() override {
    return {"example",
            "Print a commented deck to start from",
            {"clatter example > deck.yaml", "clatter example ct > ct.yaml"},
            {{"name", &name_,
              fmt::format("One of: {}; or criteria, for `verify`. Default: {}",
                          joined(example_names()), name_),
              "NAME"}}};
  }

  int run(Terminal& terminal) override {
    if (lowercase(name_) == "criteria") {
      terminal.print(embedded_file("data/tables/criteria.yaml"));
      return 0;
    }
    for (const std::string& name : example_names()) {
      if (name != lowercase(name_) && name + ".yaml" != name_) continue;
      terminal.print(embedded_file(fmt::format("inputs/{}.yaml", name)));
      return 0;
    }
    throw InputError(fmt::format("there is no example {}; {}", in_quotes(name_),
                                 suggestion(name_, example_names())));
  }

  std::string name_ = "slabs";
};

}  // namespace

std::unique_ptr<Command> example_command() { return std::make_unique<Example>(); }

}  // namespace clatter::cli
