// Joins vectors.
#pragma once

#include <vector>

namespace clatter {

template <class Value>
void append(std::vector<Value>& to, const std::vector<Value>& values) {
  to.insert(to.end(), values.begin(), values.end());
}

}  // namespace clatter
