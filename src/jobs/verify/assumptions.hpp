// What a check took for granted, in words.
#pragma once

#include "jobs/verify/verify.hpp"

namespace clatter {

void list_assumptions(const ImportedCase& imported, const VerifyOptions& options,
                      Verification& check);

}  // namespace clatter
