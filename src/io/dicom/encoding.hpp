// Between a DICOM file's bytes and its Dataset, by parts 5 and 10 of the standard. GDCM's own
// parser is not used, since it aborts the process on a damaged file.
#pragma once
#include "io/dicom/dataset.hpp"

namespace clatter::dicom {

/// Throws InputError, with the file's name, for one that is cut short or damaged. Compressed pixels
/// are left as the items of their element.
Dataset decode(const std::filesystem::path& path);

/// The same, with an empty element in place of the pixels.
Dataset decode_header(const std::filesystem::path& path);

/// A whole file, in explicit little-endian syntax.
std::string file_bytes(const Dataset& dataset);

std::string new_uid();

}  // namespace clatter::dicom
