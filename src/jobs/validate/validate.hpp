// Runs cases and judges them.
#pragma once

#include <string>
#include <vector>

#include "jobs/validate/case.hpp"
#include "jobs/validate/validation.hpp"
#include "support/observer.hpp"
#include "support/stopwatch.hpp"

namespace clatter {

/// `arguments` are as for find_case_files. The device, as `--device` names it, is opened only if a
/// case needs it.
Validation validate(const std::vector<std::string>& arguments, const ValidationOptions& options,
                    const std::string& device, Observer& observer);

}  // namespace clatter
