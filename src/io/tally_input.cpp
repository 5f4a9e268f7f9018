#include "io/tally_input.hpp"

#include <fmt/format.h>

#include <cmath>
#include <fstream>

#include "io/dicom/images.hpp"
#include "io/dicom/tags.hpp"
#include "io/egs/dose_3d.hpp"
#include "io/hdf5/result_file.hpp"
#include "io/images/image.hpp"
#include "io/tables/measured_curve.hpp"
#include "result/analysis/comparison.hpp"
#include "support/errors.hpp"
#include "support/input_stream.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

namespace fs = std::filesystem;

bool is_hdf5(const fs::path& path) {
  std::string start(4, '\0');
  std::error_code absent;
  if (fs::is_regular_file(path, absent)) {
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  }
  return start == "\x89HDF" || format_extension(path) == ".h5";
}

bool is_curve_name(const fs::path& path) {
  const std::string extension = format_extension(path);
  return extension == ".csv" || extension == ".tsv" || extension == ".txt" || extension == ".dat";
}

Result read_rtdose(const fs::path& path, const Orientation& frame) {
  if (frame.patient == PatientAxes::ras) {
    throw InputError(
        fmt::format("{} is in DICOM's axes, and the result in NIfTI's; run it with `frame: lps`",
                    path.string()));
  }
  const dicom::Dataset header = dicom::read(path, "RTDOSE");
  Result data{.tallies = {dicom::read_dose(header)},
              .scan = dicom::identity_of(header),
              .label = dicom::dose_label(header)};
  data.tallies[0].type = rtdose_type;
  data.scan.position.reset();
  return data;
}

Array read_dose_image(const fs::path& path, const Orientation& frame) {
  const Image image = read_image(path, frame);
  const std::string file = path.filename().string();
  const std::size_t ending = lowercase(file).rfind(format_extension(path));
  Array dose{.name = file.substr(0, ending),
             .type = image_type,
             .axes = mesh_axes(image.grid),
             .mean = values_of(image),
             .orientation = image.orientation};
  if (!std::ranges::all_of(dose.mean, [](double value) { return std::isfinite(value); })) {
    throw InputError(fmt::format("{}: a voxel is NaN or infinite; replace it by 0", path.string()));
  }
  dose.error.assign(dose.mean.size(), 0);
  const fs::path twin = path.parent_path() / (dose.name + "_stderr" + file.substr(ending));
  if (!fs::exists(twin)) return dose;
  const Image errors = read_image(twin, frame);
  if (errors.grid != image.grid) {
    throw InputError(
        fmt::format("{} has other voxels than {}, whose errors it should hold; move it away",
                    twin.string(), file));
  }
  dose.error = values_of(errors);
  return dose;
}

}  // namespace

bool holds_tallies(const fs::path& path) {
  return is_hdf5(path) || format_extension(path) == ".3ddose" || is_image_name(path) ||
         is_curve_name(path) || dicom::is_dicom_file(path);
}

Result load_tallies(const fs::path& path, const Orientation& frame) {
  if (is_hdf5(path)) return read_result(path);
  if (dicom::is_dicom_file(path)) return read_rtdose(path, frame);
  if (!holds_tallies(path)) {
    throw InputError(
        fmt::format("{} is not a file of tallies; name a result (.h5), an RTDOSE, a .3ddose, an "
                    "image (.mha, .mhd, .nii or .nii.gz), or a curve (.csv or .txt)",
                    path.string()));
  }
  Result data;
  data.tallies.push_back(is_curve_name(path)   ? read_measured_curve(path)
                         : is_image_name(path) ? read_dose_image(path, frame)
                                               : read_3ddose(path));
  return data;
}

std::vector<Result> load_together(const std::vector<fs::path>& paths) {
  std::vector<Result> all(paths.size());
  Orientation frame;
  for (const bool images : {false, true}) {
    for (std::size_t i = 0; i < paths.size(); ++i) {
      if ((is_image_name(paths[i]) || dicom::is_dicom_file(paths[i])) != images) continue;
      all[i] = load_tallies(paths[i], frame);
      if (frame.patient == PatientAxes::none) frame = frame_of(all[i]);
    }
  }
  return all;
}

Orientation frame_of(const Result& result) {
  for (const Array& tally : result.tallies) {
    if (tally.orientation.patient != PatientAxes::none) return tally.orientation;
  }
  return {};
}

}  // namespace clatter
