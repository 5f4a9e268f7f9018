// A check's verdict: for the terminal, as a page, and for programs.
#pragma once

#include "jobs/verify/verify.hpp"

namespace clatter {

std::string verification_summary(const Verification& check);
std::string verification_page(const Verification& check);
std::string verification_json(const Verification& check);

/// Whether the file is a page or a JSON of `verify`.
bool is_verification(const std::filesystem::path& path);

}  // namespace clatter
