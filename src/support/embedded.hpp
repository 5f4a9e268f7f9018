// Files of the source tree that are built into the program: kernels, tables, examples and cases.
#pragma once

#include <string_view>
#include <vector>

namespace clatter {

struct EmbeddedFile {
  std::string_view path;  // as in the source tree: "kernels/core/random.cl"
  std::string_view contents;
};

/// All of them, sorted by path.
const std::vector<EmbeddedFile>& embedded_files();

/// One file's contents. Asking for a file that is not there is a bug.
std::string_view embedded_file(std::string_view path);

std::string_view version();

}  // namespace clatter
