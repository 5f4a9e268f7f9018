// Runs gnuplot. It reads its script from standard input and writes the picture to standard output,
// so that no file name passes through a shell or a script.
#include <fmt/core.h>
#include <spawn.h>

#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "plot/figure.hpp"
#include "plot/script.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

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

std::string run_gnuplot(const std::string& script) {
  const NamelessFile input(script);
  const NamelessFile output;
  const NamelessFile messages;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output.descriptor(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, messages.descriptor(), STDERR_FILENO);
  std::string program = "gnuplot";
  std::string no_startup_file = "--default-settings";
  const std::array<char*, 3> arguments{program.data(), no_startup_file.data(), nullptr};
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw SystemError(fmt::format(
        "cannot start gnuplot, which draws the pictures ({}); install it (apt install gnuplot-nox)",
        std::strerror(error)));
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (status != 0) {
    throw SystemError(fmt::format("gnuplot failed; version 5.2 or later with cairo is needed:\n{}",
                                  trimmed(messages.contents())));
  }
  return output.contents();
}

PictureFormat picture_format(const std::filesystem::path& picture) {
  const std::string extension = lowercase(picture.extension().string());
  if (extension == ".png") return PictureFormat::png;
  if (extension == ".svg") return PictureFormat::svg;
  throw InputError(fmt::format("{}: a picture's name ends in .png or .svg", picture.string()));
}

}  // namespace

void require_drawable(const std::filesystem::path& picture) {
  picture_format(picture);
  require_writable(picture);
  run_gnuplot("\n");
}

std::string inline_svg(const Figure& figure) {
  const std::string file = run_gnuplot(gnuplot_script(figure, PictureFormat::svg));
  return file.substr(file.find("<svg"));
}

void draw(const Figure& figure, const std::filesystem::path& picture) {
  write_file(picture, run_gnuplot(gnuplot_script(figure, picture_format(picture))));
}

}  // namespace clatter
