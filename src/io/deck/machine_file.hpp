// A linac's YAML file.
#pragma once

#include "model/linac/machine.hpp"
#include "support/keys/value.hpp"

namespace clatter {

/// The keys of a file, or of `generic`.
Node machine_tree(const std::filesystem::path& path);

/// `path` names it in messages.
Machine machine_of(Node tree, const std::filesystem::path& path);

/// A deck's `machine`: `generic`, a file, or a file's keys.
Machine read_machine(const Value& name);

/// A map's `mode`.
std::string read_mode_name(const Value& map, const Machine& machine);

/// Whether nobody has entered a transmission or a gap in place of the generic machine's.
bool are_generic(const Leaves& leaves);

}  // namespace clatter
