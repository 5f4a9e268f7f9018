#include "common/files.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include "support/files.hpp"

namespace clatter::test {

namespace fs = std::filesystem;

fs::path source_path(std::string_view relative) { return fs::path(CLATTER_SOURCE_DIR) / relative; }

fs::path outside_path(std::string_view relative) {
  const char* folder = std::getenv("CLATTER_TEST_DATA");
  return (folder ? fs::path(folder) : fs::path(CLATTER_SOURCE_DIR).parent_path() / "shared") /
         relative;
}

Scratch::Scratch() {
  std::string name = fs::temp_directory_path() / "clatter-test-XXXXXX";
  if (!mkdtemp(name.data())) throw std::runtime_error("cannot make a scratch folder");
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path Scratch::write(std::string_view name, std::string_view contents) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << contents;
  return file;
}

CommandOutput Scratch::shell(const std::string& command) const {
  const Scratch streams;
  const std::string line = fmt::format(
      "cd '{0}' && export PATH='{1}':\"$PATH\" && (\n{2}\n) >'{3}/out' 2>'{3}/err' </dev/null",
      path_.string(), fs::path(CLATTER_PROGRAM).parent_path().string(), command,
      streams.path().string());
  const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor)
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          read_file(streams / "out"), read_file(streams / "err")};
}

}  // namespace clatter::test
