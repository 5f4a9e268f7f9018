// One total or tally as a group of the result file.
#pragma once

#include <string>

#include "io/hdf5/hdf5.hpp"
#include "result/result.hpp"
#include "support/names.hpp"

namespace clatter {

void write_array(const hdf5::Node& parent, const Array& array, Precision precision);
Array read_array(const hdf5::Node& parent, const std::string& name);

/// Which places are gas lies apart, where netCDF readers of the tally do not meet it.
void write_sparse(const hdf5::Node& parent, const SparseArray& matrix, Precision precision);
SparseArray read_sparse(const hdf5::Node& parent, const std::string& name);

void write_gas(const hdf5::Node& parent, const Array& array);
void read_gas(const hdf5::Node& parent, Array& array);

/// An attribute that holds one of an enum's words.
template <class Enum>
Enum word_attribute(const hdf5::Node& node, const std::string& name) {
  const std::optional<Enum> value = from_name<Enum>(node.text_attribute(name));
  if (!value) node.fail("its " + name + " is unknown");
  return *value;
}

Axis read_edges(const hdf5::Node& dataset);

}  // namespace clatter
