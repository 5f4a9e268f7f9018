// A validation as text for the terminal.
#pragma once

#include <string>

#include "jobs/validate/validation.hpp"

namespace clatter {

/// Every value, or only each check's worst one and those that missed.
enum class Detail { worst, all };

std::string summary(const Validation& validation, Detail detail = Detail::worst);

}  // namespace clatter
