// Files and folders for tests, and a way to run the program as a user does.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace clatter::test {

/// A path in the source tree.
std::filesystem::path source_path(std::string_view relative);

/// A path among the outside files that are not ours to ship: under $CLATTER_TEST_DATA, else in
/// the folder `shared` beside the source tree. A test skips when its file is absent.
std::filesystem::path outside_path(std::string_view relative);

struct CommandOutput {
  int status = 0;
  std::string out;
  std::string err;
};

/// An empty folder that is removed with the object.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }
  std::filesystem::path write(std::string_view name, std::string_view contents) const;

  /// Runs a shell command in this folder, with the built `clatter` first on the PATH.
  CommandOutput shell(const std::string& command) const;

 private:
  std::filesystem::path path_;
};

}  // namespace clatter::test
