#include "support/large_vector.hpp"

#include <sys/mman.h>

#include <new>

namespace clatter {

void* allocate_large(std::size_t bytes) {
  constexpr std::size_t huge_page = 2 << 20;
  const std::size_t whole = (bytes + huge_page - 1) / huge_page * huge_page;
  void* const block = bytes < huge_page ? std::malloc(bytes) : std::aligned_alloc(huge_page, whole);
  if (!block) throw std::bad_alloc();
  if (bytes >= huge_page) madvise(block, whole, MADV_HUGEPAGE);
  return block;
}

}  // namespace clatter
