// The errors that reach the user. The command turns them into exit statuses.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace clatter {

/// Bad input or usage: exit status 2. The message names the cause and the cure.
struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A failure of the file system or the host: exit status 3.
struct SystemError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A device that is absent, too small or failing.
struct DeviceError : SystemError {
  using SystemError::SystemError;
};

/// What is wrong or doubtful about the value at a path of keys, such as {"source", "0", "size"}.
struct Fault {
  std::vector<std::string> keys;
  std::string text;

  /// "source.0.size: ..."
  [[nodiscard]] std::string message() const {
    std::string path;
    for (const std::string& key : keys) path += (path.empty() ? "" : ".") + key;
    return path.empty() ? text : path + ": " + text;
  }
};

/// A broken invariant of the model. The deck's reader adds the file and the line.
struct KeyError : InputError {
  explicit KeyError(Fault cause) : InputError(cause.message()), fault(std::move(cause)) {}
  Fault fault;
};

}  // namespace clatter
