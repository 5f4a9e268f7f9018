// Small DICOM objects, and what reads each kind.
#include "fuzz/targets.hpp"
#include "io/deck/machine_file.hpp"
#include "io/dicom/encoding.hpp"
#include "io/dicom/images.hpp"
#include "io/dicom/plan.hpp"
#include "io/dicom/structure_set.hpp"
#include "io/dicom/tags.hpp"
#include "io/tally_input.hpp"
#include "model/linac/delivery.hpp"

namespace clatter::test {
namespace {

namespace tag = dicom::tag;
using dicom::Dataset;
using Items = std::vector<Dataset>;
using Numbers = std::vector<double>;

Dataset image(const char* modality) {
  Dataset file;
  file.set(tag::modality, modality)
      .set(tag::image_position, "0\\0\\0")
      .set(tag::image_orientation, "1\\0\\0\\0\\1\\0")
      .set(tag::pixel_spacing, "1\\1");
  file.set(tag::rows, Numbers{2})
      .set(tag::columns, Numbers{2})
      .set(tag::bits_allocated, Numbers{16})
      .set(tag::pixel_representation, Numbers{0});
  return file;
}

std::string slice_seed() {
  return dicom::file_bytes(image("CT")
                               .set(tag::rescale_slope, "1")
                               .set(tag::rescale_intercept, "-1024")
                               .set(tag::padding, Numbers{0})
                               .set(tag::pixel_data, "12345678"));
}

void read_slice(const std::filesystem::path& path) {
  Dataset next = dicom::read(path, "CT");
  const Dataset first = next;
  next.set(tag::image_position, "0\\0\\2");
  dicom::read_ct({first, next});
}

std::string dose_seed() {
  return dicom::file_bytes(image("RTDOSE")
                               .set(tag::frames, "2")
                               .set(tag::frame_offsets, "0\\2")
                               .set(tag::dose_scaling, "0.1")
                               .set(tag::pixel_data, "1234567812345678"));
}

std::string structures_seed() {
  const auto contour = [](const char* points) {
    return Dataset().set(tag::contour_type, "CLOSED_PLANAR").set(tag::contour_data, points);
  };
  const Items contours{contour("0\\0\\0\\90\\0\\0\\0\\90\\0"),
                       contour("9\\9\\0\\30\\9\\0\\9\\30\\0"),
                       contour("0\\0\\9\\50\\0\\9\\0\\50\\9")};
  return dicom::file_bytes(
      Dataset()
          .set(tag::modality, "RTSTRUCT")
          .set(tag::character_set, "\\ISO 2022 IR 87")
          .set(tag::structure_rois,
               Items{Dataset().set(tag::roi_number, "1").set(tag::roi_name, "A\x1b$B;3ED\x1b(B")})
          .set(tag::roi_contours,
               Items{Dataset().set(tag::referenced_roi, "1").set(tag::contours, contours)})
          .set(tag::roi_observations,
               Items{Dataset().set(tag::referenced_roi, "1").set(tag::interpreted_type, "PTV")}));
}

void read_structures(const std::filesystem::path& path) {
  const Axis axis = uniform_axis(-1, 9, 10);
  for (const auto& each : dicom::read_structure_set(dicom::read(path, "RTSTRUCT"), {}, axis))
    voxels_inside(each.slabs, {axis, axis, axis});
}

std::string plan_seed() {
  const auto device = [](const char* type) { return Dataset().set(tag::device_type, type); };
  Dataset first;
  first.set(tag::nominal_energy, "6")
      .set(tag::isocenter, "0\\0\\0")
      .set(tag::cumulative_weight, "0")
      .set(tag::gantry_direction, "CW");
  first.set(tag::gantry_angle, "0").set(tag::collimator_angle, "0").set(tag::couch_angle, "0");
  first.set(tag::device_positions, Items{device("Y").set(tag::leaf_positions, "-9\\9"),
                                         device("MLCX").set(tag::leaf_positions, "-5\\-6\\7\\8")});
  Dataset beam;
  beam.set(tag::beam_number, "1")
      .set(tag::radiation_type, "PHOTON")
      .set(tag::control_point_count, "2");
  beam.set(tag::devices, Items{device("MLCX").set(tag::leaf_boundaries, "-9\\0\\9")});
  beam.set(tag::control_points,
           Items{first, Dataset().set(tag::cumulative_weight, "1").set(tag::gantry_angle, "20")});
  const Items references{Dataset().set(tag::referenced_beam, "1").set(tag::beam_meterset, "100")};
  return dicom::file_bytes(
      Dataset()
          .set(tag::modality, "RTPLAN")
          .set(tag::beams, Items{beam})
          .set(tag::fraction_groups, Items{Dataset()
                                               .set(tag::fraction_group_number, "1")
                                               .set(tag::referenced_beams, references)}));
}

void read_plan(const std::filesystem::path& path) {
  static const Machine machine = machine_of(machine_tree("generic"), "generic");
  const Dataset plan = dicom::read(path, "RTPLAN");
  Delivery(machine, dicom::read_beams(plan, dicom::fraction_groups(plan)[0], machine, {}));
}

}  // namespace

std::vector<FuzzTarget> dicom_targets() {
  return {{"dicom_ct", "a.dcm", {slice_seed()}, read_slice},
          {"dicom_dose",
           "a.dcm",
           {dose_seed()},
           [](const std::filesystem::path& path) { load_tallies(path); }},
          {"dicom_structures", "a.dcm", {structures_seed()}, read_structures},
          {"dicom_plan", "a.dcm", {plan_seed()}, read_plan}};
}

}  // namespace clatter::test
