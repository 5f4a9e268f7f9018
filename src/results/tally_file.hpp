// One tally as a group of the result file.
#pragma once

#include <string>

#include "results/hdf5.hpp"
#include "results/result.hpp"
#include "support/names.hpp"

namespace clatter {

void write_tally(const hdf5::Node& tallies, const TallyResult& tally);
TallyResult read_tally(const hdf5::Node& tallies, const std::string& name);

/// An attribute that holds one of an enum's words.
template <class Enum>
Enum word_attribute(const hdf5::Node& node, const std::string& name) {
  const std::optional<Enum> value = from_name<Enum>(node.text_attribute(name));
  if (!value) node.fail("its " + name + " is unknown");
  return *value;
}

}  // namespace clatter
