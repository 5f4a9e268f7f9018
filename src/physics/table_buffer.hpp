// The one buffer that holds all of a problem's tables.
#pragma once

#include <array>
#include <cstring>
#include <limits>
#include <vector>

#include "physics/device_records.hpp"
#include "support/append.hpp"
#include "support/errors.hpp"

namespace clatter {

struct alignas(16) Float4 : std::array<float, 4> {};

class TableBuffer {
 public:
  /// Appends rows that kernels load as float4, and returns where they start in that unit.
  template <class Record>
  shared::Table add_records(const std::vector<Record>& rows) {
    const std::size_t start = quads_.size();
    const std::size_t bytes = rows.size() * sizeof(Record);
    // An even count keeps a row of two float4 within one 32-byte sector.
    quads_.resize(start + (bytes + 31) / 32 * 2);
    if (quads_.size() > std::numeric_limits<shared::Table>::max() / 4) {
      throw SystemError("the physics tables exceed 8 GB; use fewer materials");
    }
    if (bytes > 0) std::memcpy(static_cast<void*>(&quads_[start]), rows.data(), bytes);
    return static_cast<shared::Table>(start);
  }

  /// Appends values that kernels load by the word, and returns where they start in that unit.
  template <class Value>
  shared::Table add_words(const std::vector<Value>& values) {
    return 4 * add_records(values);
  }

  [[nodiscard]] const std::vector<Float4>& quads() const { return quads_; }

 private:
  std::vector<Float4> quads_{2};  // idle lanes read the first row
};

}  // namespace clatter
