#include "support/embedded.hpp"

#include <stdexcept>
#include <string>

namespace clatter {

std::string_view embedded_file(std::string_view path) {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path == path) return file.contents;
  }
  throw std::logic_error("no embedded file " + std::string(path));
}

std::string_view version() { return CLATTER_VERSION; }

}  // namespace clatter
