// A linac's YAML file.
#pragma once

#include "model/linac/machine.hpp"
#include "support/keys/value.hpp"

namespace clatter {

std::vector<std::string> builtin_machines();
bool is_builtin_machine(const std::filesystem::path& name);

/// The keys of a built-in machine, or of a file and its `base`.
Node machine_tree(const std::filesystem::path& path);

/// `path` names it in messages.
Machine machine_of(Node tree, const std::filesystem::path& path);

/// A deck's `machine`: a built-in name, a file, or a file's keys.
Machine read_machine(const Value& name);

/// A map's `mode`.
std::string read_mode_name(const Value& map, const Machine& machine);

/// Whether nobody has entered a transmission or a gap in place of the generic machine's.
bool are_generic(const Leaves& leaves, const std::string& mode);

}  // namespace clatter
