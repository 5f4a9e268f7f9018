// The three flags that give a linac's calibration.
#pragma once

#include "cli/command.hpp"
#include "support/keys/node.hpp"

namespace clatter::cli {

class CalibrationFlags {
 public:
  std::vector<Option> after(std::vector<Option> others);

  /// As a deck has them; none where no flag is given. Throws InputError where only some are.
  [[nodiscard]] std::optional<Node> keys() const;

  /// Throws the InputError that shows how to give them. `otherwise` ends it.
  [[noreturn]] static void demand(const std::string& otherwise = "");

 private:
  std::string dose_, depth_, ssd_;
};

}  // namespace clatter::cli
