#include "support/process.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include "support/errors.hpp"

namespace clatter {
namespace {

/// A file without a name. Unlike a pipe, it cannot fill up and leave two processes waiting.
class NamelessFile {
 public:
  explicit NamelessFile(std::string_view contents = "") : file_(std::tmpfile()) {
    if (!file_ || std::fwrite(contents.data(), 1, contents.size(), file_.get()) < contents.size() ||
        std::fseek(file_.get(), 0, SEEK_SET) != 0) {
      throw SystemError(fmt::format("cannot write a temporary file: {}", std::strerror(errno)));
    }
  }
  [[nodiscard]] int descriptor() const { return fileno(file_.get()); }
  [[nodiscard]] std::string contents() const {
    std::string text(std::max<off_t>(0, lseek(descriptor(), 0, SEEK_END)), '\0');
    text.resize(std::max<ssize_t>(0, pread(descriptor(), text.data(), text.size(), 0)));
    return text;
  }

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };
  std::unique_ptr<std::FILE, Close> file_;
};

}  // namespace

ProcessOutcome run_process(std::vector<std::string> arguments, std::string_view input) {
  const std::array streams{NamelessFile(input), NamelessFile(), NamelessFile()};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_adddup2(&actions, streams[stream].descriptor(), stream);
  std::vector<char*> words;
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);
  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return {error};
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  return {0, status == 0, streams[STDOUT_FILENO].contents(), streams[STDERR_FILENO].contents()};
}

}  // namespace clatter
