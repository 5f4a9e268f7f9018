#include "io/deck/phantom_media.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/egs/egsphant.hpp"
#include "model/figures.hpp"
#include "support/text.hpp"

namespace clatter {

Medium read_assignment(const Value& value, MaterialLibrary& library, Canvas& canvas) {
  if (value.is_map()) value.allow({"material", "name"});
  const Substance substance = library.read(value.is_map() ? value.at("material", "water") : value);
  const std::optional<Value> name = value.find("name");
  return {substance.material, substance.density,
          canvas.region(name ? checked_name(name->text(), *name) : substance.name)};
}

MediaByName::MediaByName(const Value& section, MaterialLibrary& library, Canvas& canvas)
    : section_(section), library_(library), canvas_(canvas) {
  const std::optional<Value> renaming = section.find("materials");
  for (const Value& entry : renaming ? renaming->entries() : std::vector<Value>{}) {
    if (!renamed_.emplace(lowercase(entry.key()), entry).second)
      entry.fail("given twice; keep one");
  }
}

void MediaByName::add(const std::string& name) {
  std::optional<Substance> found = library_.find(name);
  if (!found && !renamed_.contains(lowercase(name))) {
    found = library_.find(material_of_pegs_medium(name));
    if (found) section_.note(fmt::format("{} is taken for {}", name, found->name));
  }
  add_entry(name, found);
}

void MediaByName::add(const Material& material) {
  add_entry(material.name, Substance{material.name, library_.add(material), material.density});
}

Medium MediaByName::at(std::size_t index) {
  if (!media_[index]) unknown_.insert(names_[index]);
  return media_[index].value_or(Medium{});
}

Medium MediaByName::at(std::size_t index, double density) {
  Medium medium = at(index);
  if (medium.density > 0) medium.density = density;  // vacuum stays empty
  return medium;
}

void MediaByName::require_all_known() const {
  for (const auto& [name, entry] : renamed_) {
    if (std::ranges::find(names_, name, lowercase) != names_.end()) continue;
    entry.fail("the phantom has no such medium; " + suggestion(entry.key(), names_));
  }
  if (unknown_.empty()) return;
  section_.fail(fmt::format(
      "no material is known for the media {}; define them under the deck's `materials`, or rename "
      "them here, as in `materials: {{{}: water}}`",
      listed({unknown_.begin(), unknown_.end()}, 61), *unknown_.begin()));
}

void MediaByName::add_entry(const std::string& name, const std::optional<Substance>& own) {
  names_.push_back(name);
  std::optional<Medium>& medium = media_.emplace_back();
  if (const auto entry = renamed_.find(lowercase(name)); entry != renamed_.end()) {
    medium = read_assignment(entry->second, library_, canvas_);
  } else if (own) {
    medium = {own->material, own->density, canvas_.region(own->name)};
  }
}

}  // namespace clatter
