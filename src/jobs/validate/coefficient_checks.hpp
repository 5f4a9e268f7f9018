// Cases that need no transport: a material's coefficients against a table.
#pragma once

#include <vector>

#include "jobs/validate/case_file.hpp"
#include "jobs/validate/validation.hpp"
#include "support/keys/value.hpp"

namespace clatter {

/// `root` is a case with a `material`. Each check is named after its coefficient.
std::vector<Check> check_coefficients(const Value& root, const CaseFile& file);

}  // namespace clatter
