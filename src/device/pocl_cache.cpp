#include "device/pocl_cache.hpp"

#include <elf.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "support/files.hpp"

namespace clatter {

namespace {

/// Zeros where the file ends too soon.
template <class Plain>
Plain value_at(std::ifstream& file, std::uint64_t offset) {
  Plain value{};
  file.seekg(static_cast<std::streamoff>(offset))
      .read(reinterpret_cast<char*>(&value), sizeof value);
  return value;
}

/// The linker puts the table of sections last.
bool is_whole_library(std::ifstream& file, std::uint64_t size) {
  const auto header = value_at<Elf64_Ehdr>(file, 0);
  return std::memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 &&
         header.e_shoff + std::uint64_t{header.e_shnum} * header.e_shentsize <= size;
}

/// After its signature, LLVM bitcode is blocks that each give their length in their second word.
bool is_whole_bitcode(std::ifstream& file, std::uint64_t size) {
  if (value_at<std::uint32_t>(file, 0) != 0xDEC04342) return false;
  std::uint64_t end = 4;
  int blocks = 0;
  for (; end < size; ++blocks) end += 8 + 4 * std::uint64_t{value_at<std::uint32_t>(file, end + 4)};
  return end == size && blocks >= 3;  // identification, module and strings at least
}

}  // namespace

std::filesystem::path pocl_cache_folder() {
  return cache_folder().empty() ? "" : cache_folder() / "pocl";
}

void place_pocl_cache() {
  if (!pocl_cache_folder().empty()) setenv("POCL_CACHE_DIR", pocl_cache_folder().c_str(), 0);
}

void remove_damaged_kernels(const std::filesystem::path& folder) {
  std::error_code ignored;  // other runs may be changing the folder
  for (std::filesystem::recursive_directory_iterator entry(folder, ignored), end; entry != end;
       entry.increment(ignored)) {
    const std::filesystem::path& path = entry->path();
    const bool library = path.extension() == ".so";
    if (entry.depth() == 0 || (!library && path.filename() != "program.bc"))
      continue;  // 0: temporaries
    std::ifstream file(path, std::ios::binary | std::ios::ate);
    if (!file) continue;
    const std::uint64_t size = file.tellg();
    if (!(library ? is_whole_library(file, size) : is_whole_bitcode(file, size))) {
      std::filesystem::remove(path, ignored);
    }
  }
}

}  // namespace clatter
