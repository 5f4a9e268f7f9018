// What a folder of DICOM files holds.
#pragma once

#include "io/dicom/dataset.hpp"

namespace clatter::dicom {

using Series = std::vector<Dataset>;

enum class Depth { one_folder, with_subfolders };

/// The headers of its DICOM files, in the order of their paths. Other files are passed over.
std::vector<Dataset> read_folder(const std::filesystem::path& folder, Depth depth);

/// The CT series among them, without scouts, by their numbers and then by their lengths.
std::vector<Series> ct_series_in(const std::vector<Dataset>& headers);

/// "1 has 98 slices, 2 has 40 slices"
std::string series_text(const std::vector<Series>& all);

/// That of a file, or a folder's only one, or the one at a place in its list, counted from 1.
Series choose_ct_series(const std::filesystem::path& path, std::optional<std::size_t> place);

}  // namespace clatter::dicom
