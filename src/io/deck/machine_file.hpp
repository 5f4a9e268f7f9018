// The YAML file that describes a linac.
#pragma once

#include "model/linac/machine.hpp"
#include "support/keys/value.hpp"

namespace clatter {

/// `name` is `generic`, or names a file.
Machine read_machine(const Value& name);

}  // namespace clatter
