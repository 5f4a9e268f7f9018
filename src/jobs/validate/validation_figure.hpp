// Pictures of a validation: our values over the reference's, with the residuals beneath.
#pragma once

#include <filesystem>

#include "jobs/validate/validation.hpp"
#include "plot/figure.hpp"

namespace clatter {

/// Each check of a case that ran.
Figure case_figure(const CaseResult& result);

/// For each case that ran, how much of its allowance the worst value uses. Throws InputError if
/// none ran.
Figure overview_figure(const Validation& validation);

/// The figure of the case with this name, or the overview for an empty one. Throws InputError.
Figure validation_figure(const Validation& validation, const std::string& case_name);

/// Makes the folder, and throws now what `plot_validation` would throw after the work is done.
void prepare_plot_folder(const std::filesystem::path& folder);

/// Writes overview.png, and a PNG named after each case that ran.
void plot_validation(const Validation& validation, const std::filesystem::path& folder);

}  // namespace clatter
