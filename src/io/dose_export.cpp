#include "io/dose_export.hpp"

#include "io/deck/deck.hpp"
#include "io/dicom/encoding.hpp"
#include "io/dicom/tags.hpp"

namespace clatter {
namespace {

namespace fs = std::filesystem;

/// The first DICOM object that fits, at one of these places or up to three folders under it.
template <class Fits>
dicom::Dataset find_object(const std::vector<fs::path>& places, const char* what, Fits fits) {
  std::optional<dicom::Dataset> found;
  const auto look_at = [&](const fs::path& path) {
    std::error_code absent;
    if (found || !fs::is_regular_file(path, absent) || !dicom::is_dicom_file(path)) return;
    try {
      if (dicom::Dataset header = dicom::decode_header(path); fits(header))
        found = std::move(header);
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): not a file that the run has read
    }
  };
  for (const fs::path& place : places) {
    look_at(place);
    std::error_code failed;
    for (fs::recursive_directory_iterator
             entry(place, fs::directory_options::skip_permission_denied, failed),
         end;
         !found && !failed && entry != end; entry.increment(failed)) {
      if (entry.depth() >= 3) entry.disable_recursion_pending();
      look_at(entry->path());
    }
  }
  if (found) return std::move(*found);
  throw InputError(
      fmt::format("an RTDOSE names its patient and its plan, and the run's {} is not found beside "
                  "the result; give the run's deck with --deck",
                  what));
}

/// Fills in what of its plan the dose is.
void name_part(const RunInfo& run, const std::vector<PlannedBeam>& beams,
               dicom::DoseOrigin& origin) {
  const std::optional<DoseLabel::Part> part = delivered_part(beams);
  if (!part)
    throw InputError(
        "an RTDOSE holds a plan, a fraction group or some of its beams, and this run is none of "
        "those; export to .mha or .nii.gz");
  origin.part = *part;
  origin.one_fraction = run.fractions != run.planned_fractions;
  if (!origin.one_fraction) return;
  const auto is_other = [&](const PlannedBeam& beam) {
    return beam.deliveries > 0 && beam.group != origin.part.group;
  };
  if (!origin.part.group) origin.part.group = beams[0].group;
  if (run.fractions == 1 && std::ranges::none_of(beams, is_other)) return;
  throw InputError(
      fmt::format("an RTDOSE holds one fraction of a group or all that are planned, and this run "
                  "has {}; run it with `scale: {{fractions: all}}`, or export to .mha or .nii.gz",
                  run.fractions));
}

}  // namespace

dicom::DoseOrigin dose_origin(const Result& result, const Array& tally,
                              const ExportRequest& request) {
  if (result.scan.frame.empty())
    throw InputError(
        "an RTDOSE lies in the frame of a DICOM CT, and this result has none; export to .mha or "
        ".nii.gz");
  if (result.scan.frame == "moved")
    throw InputError(
        "`center` has moved this phantom out of its DICOM frame; export to .mha or .nii.gz");
  if (!result.run.scale)
    throw InputError(
        "an RTDOSE is in Gy, and this result is per particle; give its deck a `scale`");
  const fs::path folder =
      fs::absolute(request.file.empty() ? "result" : request.file).parent_path();
  const Node stored = parse_yaml(result.deck, "the stored deck");
  std::vector<PlannedBeam> beams = result.run.beams;
  std::vector<fs::path> places;
  // A result of release 1.1 has its files' whole paths, and no list of its beams.
  const bool lacks_beams = beams.empty() && result.run.planned_fractions > 0;
  if (!request.deck.empty() || lacks_beams) {
    const Deck deck = request.deck.empty() ? deck_from_tree(stored, folder / "the stored deck")
                                           : read_deck(request.deck);
    for (const InputFile& file : deck.files) places.emplace_back(file.path);
    if (lacks_beams) beams = deck.settings.beams;
  }
  for (const InputFile& file : result.inputs) places.push_back(folder / file.path);
  places.push_back(folder);

  dicom::DoseOrigin origin{find_object(places, "CT", [&](const dicom::Dataset& header) {
    const Identity own = dicom::identity_of(header);
    return header.text(dicom::tag::modality) == "CT" && own.frame == result.scan.frame &&
           (result.scan.patient.empty() || own.patient == result.scan.patient);
  })};
  if (beams.empty()) return origin;
  if (!request.selections.empty() || stored.find("tallies")->find(tally.name)->find("particle"))
    throw InputError(
        "an RTDOSE holds all the dose of its beams, and `--select` or `particle` keeps only a "
        "part; export to .mha or .nii.gz");
  name_part(result.run, beams, origin);
  origin.plan = find_object(places, "plan", [&](const dicom::Dataset& header) {
    return header.text(dicom::tag::modality) == "RTPLAN" &&
           dicom::uid_key(header.text(dicom::tag::instance_uid)) == origin.part.plan;
  });
  return origin;
}

}  // namespace clatter
