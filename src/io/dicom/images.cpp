#include "io/dicom/images.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "io/dicom/pixels.hpp"
#include "io/dicom/tags.hpp"
#include "model/limits.hpp"
#include "support/errors.hpp"
#include "support/names.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace clatter::dicom {
namespace {

/// Of a file's first plane. Its third step is the unit normal.
ImageLayout plane_layout(const Dataset& header) {
  const std::vector<double> cosines = header.numbers(tag::image_orientation, 6);
  const std::vector<double> spacing = header.numbers(tag::pixel_spacing, 2);  // rows first
  const Vector along_row{cosines[0], cosines[1], cosines[2]};
  const Vector down_column{cosines[3], cosines[4], cosines[5]};
  return {
      .patient = PatientAxes::lps,
      .origin = 10 * header.point(tag::image_position),
      .steps = {spacing[1] * along_row, spacing[0] * down_column, cross(along_row, down_column)}};
}

void store_values(const std::vector<double>& values, char* to) {
  std::ranges::copy(values, reinterpret_cast<float*>(to));
}

/// Padding lies around the scanner's field of view, and counts as air. Within the field, the same
/// stored value is a measured one.
void rescale_to_ct_numbers(const Dataset& slice, Pixels& pixels) {
  const std::string type = slice.text(tag::rescale_type);
  if (slice.has(tag::modality_table) || !(type.empty() || type == "HU" || type == "US"))
    slice.fail(
        "its RescaleType or ModalityLUTSequence says that it holds no CT numbers; export it in HU");
  const double slope = slice.number(tag::rescale_slope);
  const double intercept = slice.number(tag::rescale_intercept);
  if (slope <= 0) slice.fail("its RescaleSlope is not above 0; export it again");
  const auto stored = [&](Tag which, double otherwise) {
    const double value = slice.number(which, otherwise);
    return slice.number(tag::pixel_representation) == 1 && value >= 0x8000 ? value - 0x10000
                                                                           : value;
  };
  const double padding = stored(tag::padding, NAN);
  const double limit = stored(tag::padding_limit, padding);
  const auto is_measured = [&](double value) {
    return !((value - padding) * (value - limit) <= 0);
  };
  constexpr double air = -1024;
  for (std::size_t first = 0; first < pixels.values.size(); first += pixels.counts[0]) {
    const std::span row = std::span(pixels.values).subspan(first, pixels.counts[0]);
    const auto begin = std::ranges::find_if(row, is_measured);
    const auto end = std::find_if(row.rbegin(), row.rend(), is_measured).base();
    for (auto value = row.begin(); value != row.end(); ++value)
      *value = value >= begin && value < end ? slope * *value + intercept : air;
  }
}

/// In cm along an axis of the patient, rising.
std::vector<double> plane_positions(const Dataset& header, const ImageLayout& layout,
                                    const std::vector<double>& offsets, std::size_t axis) {
  std::vector<double> positions;
  for (const double offset : offsets)
    positions.push_back((layout.origin[axis] + offset * plane_layout(header).steps[2][axis]) / 10);
  std::ranges::sort(positions);
  return positions;
}

/// Planes of floats, at `offsets` in mm from the first. Unequal ones meet halfway.
Image stacked(const Dataset& header, ImageLayout layout, const std::vector<double>& offsets,
              std::vector<char> floats) {
  Image image = blaming(header, [&] {
    return laid_out(std::move(floats), layout, {VoxelEncoding::Kind::floating, sizeof(float)});
  });
  const std::size_t a = image.orientation.axes[2];
  const std::vector<double> centers = plane_positions(header, layout, offsets, a);
  Axis& axis = image.grid[a];
  bool even = true;
  for (std::size_t i = 0; i < centers.size(); ++i)
    even = even && std::abs(centers[i] - axis.center(i)) < 0.02 * axis.width(i);
  if (even) return image;
  for (std::size_t i = 1; i < centers.size(); ++i)
    axis.edges[i] = (centers[i - 1] + centers[i]) / 2;
  axis.edges.front() = 2 * centers.front() - axis.edges[1];
  axis.edges.back() = 2 * centers.back() - axis.edges[centers.size() - 1];
  return image;
}

/// A series may change its spacing, but a gap that stands out on both sides has lost a slice.
void require_every_slice(const Series& series, const std::vector<double>& offsets) {
  const auto gap = [&](std::size_t i) {
    return i > 0 && i < offsets.size() ? offsets[i] - offsets[i - 1] : 0;
  };
  for (std::size_t i = 1; i < offsets.size(); ++i) {
    if (gap(i) < 1e-3)
      series[i].fail(
          fmt::format("this slice lies where {} does; keep one of them", series[i - 1].file));
    const double thickness = (series[i - 1].number(tag::slice_thickness, 0) +
                              series[i].number(tag::slice_thickness, 0)) /
                             2;
    const double usual = std::max(gap(i - 1), gap(i + 1));
    if (usual == 0 || gap(i) < 1.5 * usual) continue;
    if (gap(i) < 1.01 * thickness &&
        thickness > series[i > 1 ? i - 2 : i + 1].number(tag::slice_thickness, 0))
      continue;
    series[i].fail(
        fmt::format("a slice is missing before this one: the gap at z = {:g} mm is {:.3g} mm, and "
                    "its neighbours {:.3g} mm; export the series again",
                    series[i].numbers(tag::image_position)[2], gap(i), usual));
  }
}

}  // namespace

Image read_ct(Series series) {
  const Vector normal = plane_layout(series[0]).steps[2];
  const auto height = [&](const Dataset& slice) {
    return 10 * dot(slice.point(tag::image_position), normal);
  };
  std::ranges::stable_sort(series, {}, height);
  const Dataset& first = series.front();
  if (series.size() == 1)
    first.fail("this is the only slice of its series in the folder; a CT needs two or more");
  std::vector<double> offsets;
  for (const Dataset& slice : series) offsets.push_back(height(slice) - height(first));
  require_every_slice(series, offsets);

  const auto counts = read_pixels(first.file).counts;
  ImageLayout layout = plane_layout(first);
  layout.counts = {1.0 * counts[0], 1.0 * counts[1], 1.0 * series.size()};
  require_grid_size(layout.counts);
  const Vector whole = plane_layout(series.back()).origin - layout.origin;
  const std::size_t bytes = counts[0] * counts[1] * sizeof(float);
  std::vector<char> floats(bytes * series.size());
  parallel_ranges(series.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
    const Dataset& slice = series[i];
    ImageLayout expected = layout;
    expected.origin = layout.origin + offsets[i] / offsets.back() * whole;
    expected.counts[2] = 1;
    Pixels pixels = read_pixels(slice.file);
    if (pixels.counts != counts || counts[2] != 1 || !look_alike(expected, plane_layout(slice)) ||
        slice.text(tag::frame_uid) != first.text(tag::frame_uid)) {
      slice.fail(
          "its pixels or its frame of reference are not those of the other slices; export one "
          "reconstruction alone");
    }
    blaming(slice, [&] { require_same_scan(identity_of(slice), identity_of(first)); });
    rescale_to_ct_numbers(slice, pixels);
    store_values(pixels.values, &floats[i * bytes]);
  });
  layout.steps[2] = (1 / (layout.counts[2] - 1)) * whole;
  return stacked(first, layout, offsets, std::move(floats));
}

Array read_dose(const Dataset& header) {
  if (header.number(tag::dose_scaling, 0) <= 0) header.fail("it holds no grid of doses");
  Pixels pixels = read_pixels(header.file);
  ImageLayout layout = plane_layout(header);
  layout.counts = {1.0 * pixels.counts[0], 1.0 * pixels.counts[1], 1.0 * pixels.counts[2]};
  std::vector<double> offsets{0};
  if (pixels.counts[2] > 1) {
    // They start at 0, or else are the planes' own z.
    offsets = header.numbers(tag::frame_offsets, pixels.counts[2]);
    for (const double first = offsets[0]; double& offset : offsets) offset -= first;
    layout.steps[2] = offsets.back() / (layout.counts[2] - 1) * layout.steps[2];
    for (std::size_t i = 1; i < offsets.size(); ++i) {
      if ((offsets[i] - offsets[i - 1]) * offsets.back() <= 0)
        header.fail("its planes are out of order");
    }
  }
  std::vector<char> floats(pixels.counts[0] * pixels.counts[1] * pixels.counts[2] * sizeof(float));
  for (const double unit = header.number(tag::dose_scaling); double& value : pixels.values)
    value *= unit;
  store_values(pixels.values, floats.data());
  const Image image = stacked(header, layout, offsets, std::move(floats));
  Array dose{.name = "RTDOSE",
             .units = header.text(tag::dose_units) == "GY" ? "Gy" : "",
             .axes = mesh_axes(image.grid),
             .mean = values_of(image),
             .orientation = image.orientation};
  // Uneven planes do not lie at their bins' centres.
  if (const std::size_t a = image.orientation.axes[2]; !evenly_spaced(image.grid[a]))
    dose.axes[2 - a].points = plane_positions(header, layout, offsets, a);
  dose.error.assign(dose.mean.size(), 0);
  return dose;
}

DoseLabel dose_label(const Dataset& header) {
  const std::string sum = header.text(tag::dose_summation);
  const bool of_beams = sum == "BEAM" || sum == "BEAM_SESSION";
  const bool of_group = of_beams || sum == "FRACTION" || sum == "FRACTION_SESSION";
  DoseLabel label{.one_fraction = sum.ends_with("_SESSION"),
                  .relative = header.text(tag::dose_units) != "GY"};
  for (const Dataset& plan : header.items(tag::referenced_plans)) {
    const std::string key = uid_key(plan.text(tag::referenced_instance));
    if (!of_group || !plan.has(tag::referenced_fraction_groups)) label.parts.push_back({key});
    for (const Dataset& group :
         of_group ? plan.items(tag::referenced_fraction_groups) : std::vector<Dataset>{}) {
      DoseLabel::Part& part = label.parts.emplace_back(
          DoseLabel::Part{key, group.whole(tag::referenced_fraction_group)});
      for (const Dataset& beam : group.items(tag::referenced_beams)) {
        if (of_beams) part.beams.push_back(beam.whole(tag::referenced_beam));
      }
    }
  }
  if (const std::string type = header.text(tag::dose_type); type != "PHYSICAL") {
    label.obstacle = fmt::format("its DoseType is {}; export the physical dose", in_quotes(type));
  } else if (!of_group && sum != "PLAN" && sum != "MULTI_PLAN") {
    label.obstacle = fmt::format(
        "its DoseSummationType is {}; export the dose of a plan or of whole beams", in_quotes(sum));
  } else if (of_beams && (label.parts.empty() || label.parts[0].beams.empty())) {
    label.obstacle = "it is the dose of some beams, and does not say which; export the plan's dose";
  }
  return label;
}

}  // namespace clatter::dicom
