#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "physics/materials.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "support/text_table.hpp"

namespace clatter::cli {
namespace {

bool mentions(const MaterialNames& names, const std::string& key) {
  const auto holds_key = [&](const std::string& name) {
    return material_key(name).find(key) != std::string::npos;
  };
  return holds_key(names.name) || std::ranges::any_of(names.aliases, holds_key);
}

/// As a deck would define it.
std::string material_definition(const Material& material) {
  std::vector<std::string> fractions;
  for (const auto& [atomic_number, fraction] : material.constituents) {
    const std::string& symbol = builtin_materials()[atomic_number].aliases.front();
    fractions.push_back(fmt::format("{}: {:.6g}", symbol, fraction));
  }
  return fmt::format("{}: {{mass_fractions: {{{}}}, density: {:g}, mean_excitation: {:g} eV}}",
                     material.name, joined(fractions), material.density,
                     1e6 * material.mean_excitation);
}

class Materials : public Command {
  Description describe() override {
    return {"materials",
            "List the built-in materials",
            {"clatter materials", "clatter materials bone"},
            {{"word", &word_, "List only names that hold this; a whole name shows its composition",
              "WORD"}}};
  }

  int run(Terminal& terminal) override {
    constexpr auto left = TextTable::Align::left;
    TextTable table({{"name", left}, {"g/cm3"}, {"I (eV)"}, {"also called", left}});
    bool found = false;
    for (const MaterialNames& names : builtin_materials()) {
      if (!mentions(names, material_key(word_))) continue;
      found = true;
      const Material material = builtin_material(names.name).value_or(Material{});
      table.add_row({names.name, fmt::format("{:g}", material.density),
                     fmt::format("{:g}", 1e6 * material.mean_excitation), joined(names.aliases)});
    }
    if (!found) {
      const auto near = closest_word(word_, builtin_material_names());
      throw InputError(fmt::format("no built-in material's name holds {}; {}", in_quotes(word_),
                                   near ? fmt::format("did you mean {}?", in_quotes(*near))
                                        : "a deck can define it by formula or mass fractions"));
    }
    terminal.print(table.text());
    if (const auto named = builtin_material(word_); named && !named->constituents.empty()) {
      terminal.print(fmt::format("\n{}\n", material_definition(*named)));
    }
    return 0;
  }

  std::string word_;
};

}  // namespace

std::unique_ptr<Command> materials_command() { return std::make_unique<Materials>(); }

}  // namespace clatter::cli
