// What a command is. Only main.cpp knows the library that parses the command line.
#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "cli/terminal.hpp"
#include "support/errors.hpp"
#include "support/units.hpp"

namespace clatter::cli {

struct Option {
  std::string names;  // "-o,--output"; without dashes, a positional argument
  std::variant<bool*, double*, std::string*, std::vector<std::string>*> target;
  std::string help;
  std::string value_name;  // as the help shows the value: "FILE"
  enum class Need { optional, required } need = Need::optional;
};

class Command {
 public:
  struct Description {
    std::string name;  // "run", or "bench reduce" for a command within a group
    std::string summary;
    std::vector<std::string> examples;
    std::vector<Option> options;  // bound to the command's own members
  };

  virtual ~Command() = default;
  virtual Description describe() = 0;

  /// Returns the exit status: 0, or 1 for a miss. Failures are exceptions.
  virtual int run(Terminal& terminal) = 0;
};

inline Option deck_argument(std::string* target) {
  return {"deck", target, "The deck, a YAML file", "FILE", Option::Need::required};
}

inline Option set_option(std::vector<std::string>* target) {
  return {"--set", target, "Change one key of the deck; may be repeated", "KEY=VALUE"};
}

inline Option device_option(std::string* target) {
  return {"--device", target, "gpu, cpu, an index or part of a name; see `clatter devices`",
          "DEVICE"};
}

inline Option select_option(std::vector<std::string>* target) {
  return {"--select", target, "Take one index of an axis, such as source=1; may be repeated",
          "AXIS=INDEX"};
}

}  // namespace clatter::cli
