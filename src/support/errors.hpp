// The errors that reach the user. src/cli/main.cpp turns them into exit statuses.
#pragma once

#include <stdexcept>

namespace clatter {

/// Bad input or usage: exit status 2. The message names the cause and the cure.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A failure of the device or the file system: exit status 3.
struct SystemError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace clatter
