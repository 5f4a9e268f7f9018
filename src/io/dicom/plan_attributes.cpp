#include "io/dicom/plan_attributes.hpp"

#include <fmt/format.h>
#include "io/deck/yaml.hpp"
#include "io/dicom/tags.hpp"
#include "support/embedded.hpp"

namespace clatter::dicom {
namespace {

/// Outside the groups of radiotherapy, the top of a plan only describes its patient, study and
/// maker.
bool is_descriptive(std::uint32_t number) {
  constexpr std::array groups{0x0008U, 0x0010U, 0x0012U, 0x0018U, 0x0020U, 0x0032U, 0x0038U,
                              0x0040U, 0x0088U, 0x0100U, 0x0400U, 0x4FFEU, 0xFFFAU, 0xFFFCU};
  return std::ranges::count(groups, number >> 16) > 0;
}

std::optional<std::string> unmodelled(const Dataset& object, const Node& known) {
  for (const auto& [number, element] : object.elements) {
    if (element.is_empty() || number == tag::character_set.number ||
        (known.key == "plan" && is_descriptive(number)))
      continue;
    const std::string digits = fmt::format("{:08X}", number);
    const auto rule = std::ranges::find_if(
        known.items, [&](const Node& each) { return each.key.starts_with(digits); });
    if (rule == known.items.end())
      return fmt::format("the attribute ({},{})", digits.substr(0, 4), digits.substr(4));
    const std::string keyword = rule->key.substr(digits.size() + 1);
    if (rule->kind == Node::Kind::map) {
      for (const Dataset& item : object.items({number, keyword.c_str(), "SQ"})) {
        if (std::optional<std::string> found = unmodelled(item, *rule)) return found;
      }
    } else if (rule->text != "read" && rule->text != "harmless") {
      return fmt::format("{} ({})", rule->text, keyword);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> unmodelled_in(const Dataset& object, const char* part) {
  constexpr const char* file = "data/tables/plan_attributes.yaml";
  static const Node parts = parse_yaml(embedded_file(file), file);
  return unmodelled(object, *parts.find(part));
}

}  // namespace clatter::dicom
