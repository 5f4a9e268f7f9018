#include "io/dicom/folder.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/dicom/encoding.hpp"
#include "io/dicom/tags.hpp"
#include "support/errors.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace clatter::dicom {

namespace fs = std::filesystem;

std::vector<Dataset> read_folder(const fs::path& folder, Depth depth) {
  std::error_code failed;
  std::vector<fs::path> paths;
  for (fs::recursive_directory_iterator entry(folder, failed), end; !failed && entry != end;
       entry.increment(failed)) {
    const bool hidden = entry->path().filename().string().starts_with('.');
    if (hidden || depth == Depth::one_folder) entry.disable_recursion_pending();
    if (!hidden && entry->is_regular_file()) paths.push_back(entry->path());
  }
  if (failed)
    throw InputError(
        fmt::format("cannot read the folder {}: {}", folder.string(), failed.message()));
  std::ranges::sort(paths);

  std::vector<Dataset> headers(paths.size());
  parallel_ranges(paths.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
    if (is_dicom_file(paths[i])) headers[i] = decode_header(paths[i]);
  });
  std::erase_if(headers, [](const Dataset& header) { return !header.has(tag::modality); });
  return headers;
}

std::vector<Series> ct_series_in(const std::vector<Dataset>& headers) {
  std::map<std::string, Series> by_uid;
  for (const Dataset& header : headers) {
    // Scouts and screens of text have the modality too.
    const bool is_slice = header.text(tag::class_uid).starts_with("1.2.840.10008.5.1.4.1.1.2") ||
                          header.has(tag::image_position);
    if (header.text(tag::modality) != "CT" || !is_slice ||
        header.text(tag::image_type).find("LOCALIZER") != std::string::npos)
      continue;
    if (!header.elements.contains(tag::pixel_data.number))
      header.fail("its pixels are missing; copy or export it again");
    by_uid[header.text(tag::series_uid)].push_back(header);
  }
  std::vector<Series> all;
  for (auto& [uid, series] : by_uid) all.push_back(std::move(series));
  std::ranges::stable_sort(all, {}, [](const Series& series) {
    return std::pair(series[0].number(tag::series_number, 0), series.size());
  });
  return all;
}

std::string series_text(const std::vector<Series>& all) {
  std::vector<std::string> parts;
  for (const Series& series : all)
    parts.push_back(fmt::format("{} has {} slices", parts.size() + 1, series.size()));
  return listed(parts);
}

Series choose_ct_series(const fs::path& path, std::optional<std::size_t> place) {
  const bool is_folder = fs::is_directory(path);
  const fs::path folder = is_folder ? path : path.parent_path();
  std::vector<Series> all =
      ct_series_in(read_folder(folder, is_folder ? Depth::with_subfolders : Depth::one_folder));
  if (!is_folder && !place) {
    const std::string uid = read(path, "CT").text(tag::series_uid);
    std::erase_if(all,
                  [&](const Series& series) { return series[0].text(tag::series_uid) != uid; });
  }
  if (all.empty()) throw InputError(fmt::format("{} holds no CT slices", folder.string()));
  if (place ? *place > all.size() : all.size() > 1) {
    throw InputError(fmt::format(
        "{} holds {} CT series ({}); choose one with `series`, or name one of its files",
        folder.string(), all.size(), series_text(all)));
  }
  return std::move(all[place.value_or(1) - 1]);
}

}  // namespace clatter::dicom
