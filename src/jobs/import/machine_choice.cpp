#include "jobs/import/machine_choice.hpp"

#include <set>
#include "io/deck/machine_file.hpp"
#include "io/dicom/character_sets.hpp"
#include "io/dicom/plan.hpp"
#include "io/dicom/tags.hpp"
#include "model/belonging.hpp"
#include "support/append.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

bool is_named(const std::vector<std::string>& names, const std::string& name) {
  return std::ranges::any_of(
      names, [&](const std::string& each) { return lowercase(trimmed(each)) == lowercase(name); });
}

/// A file that lists no `names` goes by its own.
std::string file_named(const std::filesystem::path& folder, const std::string& name) {
  std::vector<std::string> found;
  std::vector<std::string> known;
  for (const std::filesystem::path& file :
       std::set<std::filesystem::path>(std::filesystem::directory_iterator(folder), {})) {
    if ((format_extension(file) != ".yaml" && format_extension(file) != ".yml") ||
        file.filename().string().starts_with('.'))
      continue;
    const Node keys = machine_tree(file);
    if (!keys.find("modes")) continue;  // such as the criteria
    std::vector<std::string> names = machine_of(keys, file).names;
    if (names.empty()) names = {file.stem().string()};
    if (is_named(names, name)) found.push_back(file.string());
    append(known, names);
  }
  if (found.size() == 1) return found[0];
  throw InputError(
      found.empty()
          ? fmt::format(
                "the plan is for the machine {}, and {} has {}; add it to the `names` in its file",
                in_quotes(name), folder.string(),
                known.empty() ? "no machine files" : "only " + listed(known))
          : fmt::format("the plan's machine {} could be any of {}; leave that name in one",
                        in_quotes(name), listed(found)));
}

}  // namespace

std::string machine_for(const dicom::Dataset& plan, const std::string& asked) {
  const std::vector<dicom::FractionGroup> groups = dicom::fraction_groups(plan);
  std::set<std::string> names;
  for (const dicom::FractionGroup& group : groups) {
    for (const auto& [number, units] : group.beams)
      names.insert(
          dicom::decoded_text(dicom::beam_item(plan, number).text(dicom::tag::machine_name),
                              plan.text(dicom::tag::character_set)));
  }
  const bool is_folder = !is_builtin_machine(asked) && std::filesystem::is_directory(asked);
  std::string file = is_folder ? file_named(asked, *names.begin()) : asked;
  Machine machine = machine_of(machine_tree(file), file);
  for (const std::string& name : names) {
    if (machine.names.empty() ? is_folder && name != *names.begin()
                              : !name.empty() && !is_named(machine.names, name))
      plan.fail(fmt::format("it has beams for the machine {}, which is none of the `names` in {}",
                            in_quotes(name), file));
  }

  std::vector<Beam> beams;
  for (const dicom::FractionGroup& group : groups) {
    for (const auto& beam : group.beams) {
      try {
        append(beams, dicom::read_beams(plan, {group.number, 1, {beam}}, machine, {}));
      } catch (const InputError&) {
        continue;  // the deck's reader says so, and the deck can leave it out
      }
    }
  }
  dicom::blaming(plan, [&] { choose_leaves(beams, machine); });
  return file;
}

}  // namespace clatter
