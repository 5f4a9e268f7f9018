// The words that decks, flags and result files use for the values of an enum.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

namespace clatter {

// An enum takes part by declaring, beside itself, its words in the order of its values:
//   constexpr auto names(Layout) { return std::array{"aos", "soa"}; }

template <class Enum>
constexpr std::string_view name_of(Enum value) {
  return names(value)[static_cast<std::size_t>(value)];
}

template <class Enum>
constexpr std::optional<Enum> from_name(std::string_view word) {
  constexpr auto words = names(Enum{});
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (word == words[i]) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

template <class Enum>
std::vector<Enum> all_values() {
  std::vector<Enum> values;
  for (std::size_t i = 0; i < names(Enum{}).size(); ++i) values.push_back(static_cast<Enum>(i));
  return values;
}

}  // namespace clatter
