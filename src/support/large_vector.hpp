// Vectors that may hold a number for each voxel of a CT.
#pragma once

#include <cstdlib>
#include <utility>
#include <vector>

namespace clatter {

/// Large blocks lie on huge pages where the system has them: most of the time to fill a block, or
/// to score all over it, otherwise goes into the table of pages. Free it with std::free.
void* allocate_large(std::size_t bytes);

/// Leaves new elements uninitialised, so that the threads that fill them also fault their pages in.
template <class Item>
struct LargeAllocator {
  using value_type = Item;

  LargeAllocator() = default;
  template <class Other>
  explicit LargeAllocator(const LargeAllocator<Other>& /*other*/) {}

  Item* allocate(std::size_t count) {
    return static_cast<Item*>(allocate_large(count * sizeof(Item)));
  }
  void deallocate(Item* items, std::size_t /*count*/) { std::free(items); }
  void construct(Item* /*item*/) {}
  template <class From>
  void construct(Item* item, From&& from) {
    *item = std::forward<From>(from);
  }
  bool operator==(const LargeAllocator&) const = default;
};

/// Of plain items. A size alone leaves them undefined: for zeros, write `LargeVector<int>(n, 0)`.
template <class Item>
using LargeVector = std::vector<Item, LargeAllocator<Item>>;

}  // namespace clatter
