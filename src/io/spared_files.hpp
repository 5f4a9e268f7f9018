// No output replaces an input.
#pragma once

#include <filesystem>
#include <vector>

#include "support/input_file.hpp"

namespace clatter {

/// Throws InputError if the output is there and is one of these, by its place or by its contents,
/// or is another program's DICOM file. An input that is only a name spares every file of that name.
void require_spared(const std::filesystem::path& output, const std::vector<InputFile>& inputs);

/// Throws InputError for a file that exists.
void require_absent(const std::filesystem::path& output);

}  // namespace clatter
