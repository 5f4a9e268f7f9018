#include "io/spared_files.hpp"

#include <fmt/format.h>
#include "io/dicom/encoding.hpp"
#include "io/dicom/tags.hpp"
#include "io/hdf5/hdf5.hpp"

namespace clatter {

void require_spared(const std::filesystem::path& output, const std::vector<InputFile>& inputs) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(output, absent)) return;
  const bool has_hashes =
      std::ranges::any_of(inputs, [](const InputFile& input) { return !input.hash.empty(); });
  const std::string hash =
      has_hashes && hdf5::file_format(output).empty() ? hashed_file(output).hash : "none";
  for (const InputFile& input : inputs) {
    if (input.hash == hash || (!input.hash.empty() && output.filename() == input.path) ||
        std::filesystem::equivalent(input.path, output, absent))
      throw InputError(
          fmt::format("{} is one of the inputs, and would be overwritten; choose another name",
                      output.string()));
  }
  if (dicom::is_dicom_file(output) && !std::filesystem::is_empty(output) &&
      dicom::decode_header(output).text(dicom::tag::manufacturer) != "clatter")
    throw InputError(
        fmt::format("{} is another program's DICOM file; choose another name", output.string()));
}

void require_absent(const std::filesystem::path& output) {
  if (std::filesystem::exists(output))
    throw InputError(
        fmt::format("{} exists; choose another name, or replace it with --force", output.string()));
}

}  // namespace clatter
