#include "support/input_file.hpp"
#include <fstream>
#include "support/errors.hpp"
#include "support/hash.hpp"

#include <fmt/format.h>

namespace clatter {

InputFile hashed_file(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  std::string block(std::size_t{1} << 20, '\0');
  Hash hash;
  while (stream.read(block.data(), std::ssize(block)) || stream.gcount() > 0)
    hash.add(std::string_view(block).substr(0, stream.gcount()));
  if (!stream.eof()) throw SystemError(fmt::format("cannot read {} to its end", file.string()));
  return {file.string(), hash.hex()};
}

std::string own_name(const std::filesystem::path& path) {
  std::error_code absent;
  return path.has_filename() && !std::filesystem::is_directory(path, absent)
             ? path.filename().string()
             : "(a folder)";
}

}  // namespace clatter
