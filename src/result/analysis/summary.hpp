// The text that `run` and `show` print.
#pragma once

#include <string>

#include "result/result.hpp"

namespace clatter {

/// Takes a result per source particle, and applies its scale itself.
std::string summary(const Result& result);

}  // namespace clatter
