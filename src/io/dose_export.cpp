#include "io/dose_export.hpp"

#include "io/deck/yaml.hpp"
#include "io/dicom/folder.hpp"
#include "io/dicom/tags.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

const Node* node_at(const Node* node, std::initializer_list<const char*> keys) {
  for (const char* key : keys) node = node ? node->find(key) : nullptr;
  return node && node->kind != Node::Kind::null ? node : nullptr;
}

}  // namespace

dicom::DoseOrigin dose_origin(const Result& result) {
  const Node deck = parse_yaml(result.deck, "the stored deck");
  const Node* const file = node_at(&deck, {"geometry", "phantom", "file"});
  if (!file || result.frame.empty()) {
    throw InputError(
        "an RTDOSE lies in the frame of a DICOM CT, and this result has none; export to .mha or "
        ".nii.gz");
  }
  if (node_at(&deck, {"geometry", "phantom", "center"}))
    throw InputError(
        "`center` has moved this phantom out of its DICOM frame; export to .mha or .nii.gz");
  if (!result.run.scale)
    throw InputError(
        "an RTDOSE is in Gy, and this result is per particle; give its deck a `scale`");
  const Node* const series = node_at(&deck, {"geometry", "phantom", "series"});
  dicom::DoseOrigin origin;
  try {
    origin.ct =
        dicom::choose_ct_series(file->text, series ? parse_count(series->text) : std::nullopt)
            .front();
  } catch (const InputError& error) {
    throw InputError(std::string("the patient's identity is read from the CT again, and ") +
                     error.what());
  }
  if (dicom::frame_key(origin.ct.text(dicom::tag::frame_uid)) != result.frame) {
    throw InputError(file->text + " no longer holds the CT of this result; put that back");
  }
  if (const Node* const plan = node_at(&deck, {"source", "file"});
      plan && result.run.planned_fractions > 0) {
    origin.plan = dicom::read(plan->text, "RTPLAN");
    const Node* const group = node_at(&deck, {"source", "fraction_group"});
    if (group && result.run.fractions == 1 && result.run.planned_fractions > 1)
      origin.one_fraction_of = parse_number(group->text);
  }
  return origin;
}

}  // namespace clatter
