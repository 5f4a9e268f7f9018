// Runs gnuplot. It reads its script from standard input and writes the picture to standard output,
// so that no file name passes through a shell or a script.
#include <fmt/format.h>

#include <cstring>

#include "plot/figure.hpp"
#include "plot/script.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace clatter {

namespace {

std::string run_gnuplot(const std::string& script) {
  const ProcessOutcome run = run_process({"gnuplot", "--default-settings"}, script);
  if (run.start_error != 0) {
    throw SystemError(fmt::format(
        "cannot start gnuplot, which draws the pictures ({}); install it (apt install gnuplot-nox)",
        std::strerror(run.start_error)));
  }
  if (!run.succeeded) {
    throw SystemError(fmt::format("gnuplot failed; version 5.2 or later with cairo is needed:\n{}",
                                  trimmed(run.messages)));
  }
  return run.output;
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

void draw(const Figure& figure, const std::filesystem::path& picture) {
  write_file(picture, run_gnuplot(gnuplot_script(figure, picture_format(picture))));
}

}  // namespace clatter
