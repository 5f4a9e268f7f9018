// Other programs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clatter {

struct ProcessOutcome {
  int start_error = 0;  // an errno
  bool succeeded = false;
  std::string output, messages;
};

/// Runs a program to its end, with this on its standard input. No shell sees the arguments.
ProcessOutcome run_process(std::vector<std::string> arguments, std::string_view input);

}  // namespace clatter
