#include "io/hdf5/result_file.hpp"

#include <fmt/format.h>

#include "io/hdf5/hdf5.hpp"
#include "io/hdf5/packed_file.hpp"
#include "io/hdf5/patient_file.hpp"
#include "io/hdf5/tally_file.hpp"
#include "model/sources/passes.hpp"
#include "model/tallies/totals.hpp"
#include "support/errors.hpp"

namespace clatter {

namespace {

void write_run(const hdf5::Node& group, const Result& result) {
  for (const auto& attribute : run_attributes(result)) {
    const char* const name = attribute.first.c_str();
    std::visit(
        [&]<class Value>(const Value& value) {
          if constexpr (std::is_arithmetic_v<Value>) {
            group.set_number(name, value);
          } else {
            group.set_text(name, value);
          }
        },
        attribute.second);
  }
}

RunInfo read_run(const hdf5::Node& group) {
  const auto count = [&](const char* name) { return group.number_attribute<std::uint64_t>(name); };
  const double scale = group.number_attribute("scale");
  return {.histories = count("histories"),
          .batches = count("batches"),
          .batch_size = group.has_attribute("batch_size") ? count("batch_size") : 0,
          .seed = count("seed"),
          .complete = count("complete") != 0,
          .engine = {.device = group.text_attribute("device"),
                     .layout = word_attribute<Layout>(group, "layout"),
                     .schedule = word_attribute<Schedule>(group, "schedule"),
                     .reduction = word_attribute<Reduction>(group, "reduction"),
                     .reduction_loop = word_attribute<ReductionLoop>(group, "reduction_loop"),
                     .work_group_size = count("work_group_size"),
                     .vector_width = count("vector_width"),
                     .particles_in_flight = count("particles_in_flight"),
                     .math = word_attribute<Math>(group, "math")},
          .electrons = word_attribute<ElectronMode>(group, "electrons"),
          .patient_axes = group.has_attribute("patient_axes")
                              ? word_attribute<PatientAxes>(group, "patient_axes")
                              : PatientAxes::none,
          .ranks = count("ranks"),
          .setup_seconds = group.number_attribute("setup_seconds"),
          .transport_seconds = group.number_attribute("transport_seconds"),
          .scale = scale == 1 ? std::nullopt : std::optional(scale),
          .digest = group.text_attribute("digest"),
          .fractions = group.has_attribute("fractions") ? count("fractions") : 0,
          .planned_fractions =
              group.has_attribute("planned_fractions") ? count("planned_fractions") : 0};
}

void write_inputs(const hdf5::Node& group, const std::vector<InputFile>& inputs) {
  std::vector<std::string> paths;
  std::vector<std::string> hashes;
  for (const InputFile& input : inputs) {
    paths.push_back(input.path);
    hashes.push_back(input.hash);
  }
  group.add_texts("path", paths);
  group.add_texts("hash", hashes);
}

std::vector<InputFile> read_inputs(const hdf5::Node& group) {
  const std::vector<std::string> paths = group["path"].texts();
  const std::vector<std::string> hashes = group["hash"].texts();
  if (paths.size() != hashes.size()) group.fail("paths and hashes differ in number");
  std::vector<InputFile> inputs;
  for (std::size_t i = 0; i < paths.size(); ++i) inputs.push_back({paths[i], hashes[i]});
  return inputs;
}

constexpr std::pair<const char*, std::int64_t PlannedBeam::*> beam_columns[] = {
    {"fraction_group", &PlannedBeam::group},
    {"number", &PlannedBeam::number},
    {"deliveries", &PlannedBeam::deliveries}};

void write_beams(const hdf5::Node& group, const std::vector<PlannedBeam>& beams) {
  std::vector<std::string> plans;
  for (const PlannedBeam& beam : beams) plans.push_back(beam.plan);
  group.add_texts("plan", plans);
  for (const auto& [name, member] : beam_columns) {
    std::vector<double> column;
    for (const PlannedBeam& beam : beams) column.push_back(beam.*member);
    group.add_numbers(name, column);
  }
}

std::vector<PlannedBeam> read_beams(const hdf5::Node& group) {
  std::vector<PlannedBeam> beams;
  for (std::string& plan : group["plan"].texts()) beams.push_back({std::move(plan)});
  for (const auto& [name, member] : beam_columns) {
    const std::vector<double> column = group[name].numbers();
    if (column.size() != beams.size()) group.fail("its datasets differ in length");
    for (std::size_t i = 0; i < beams.size(); ++i) beams[i].*member = std::llround(column[i]);
  }
  return beams;
}

void write_state(const hdf5::Node& group, const RunState& state, std::uint64_t batch_size) {
  group.set_number("batch_size", batch_size);
  group.set_number("next_judgement", state.next_judgement);
  group.add_number("totals_quantum", state.quanta.totals);
  group.add_numbers("tally_quanta", state.quanta.tallies);
  write_packed(group, "closed", state.closed);
  write_packed(group, "squares", state.squares);
  write_packed(group, "open", state.open);
}

template <class Value>
Value only_value(const hdf5::Node& dataset, const std::vector<Value>& values) {
  if (values.size() != 1) dataset.fail("it is not a single value");
  return values.front();
}

double read_scalar(const hdf5::Node& dataset) { return only_value(dataset, dataset.numbers()); }

RunState read_state(const hdf5::Node& group, RunInfo& run) {
  run.batch_size = group.number_attribute<std::uint64_t>("batch_size");
  RunState state{{read_scalar(group["totals_quantum"]), group["tally_quanta"].numbers()},
                 group.number_attribute<std::uint64_t>("next_judgement"),
                 read_packed(group["closed"], sizeof(Wide)),
                 read_packed(group["squares"], sizeof(Wide)),
                 read_packed(group["open"], sizeof(std::uint64_t))};
  if (run.batch_size == 0 || run.batch_size > max_batch_size || run.histories > max_histories ||
      state.squares.count != state.closed.count || state.open.count != state.closed.count) {
    group.fail("its sizes do not agree");
  }
  return state;
}

void read_arrays(const hdf5::Node& root, Result& result) {
  // A copy made by another program may have lost their order.
  for (const char* name : total_names) result.totals.push_back(read_array(root["totals"], name));
  for (const std::string& name : root["totals"].children()) {
    if (std::ranges::count(total_names, name) == 0)
      result.totals.push_back(read_array(root["totals"], name));
  }
  const hdf5::Node tallies = root["tallies"];
  for (const std::string& name : tallies.children()) {
    if (tallies[name].has("indptr")) continue;
    Array& tally = result.tallies.emplace_back(read_array(tallies, name));
    if (tally.axes.empty()) tallies[name].fail("it has no axes");
    tally.batches = result.run.batches;
    if (root.has("gas")) read_gas(root["gas"], tally);
    if (tally.axis("x"))
      result.run.patient_axes = std::max(result.run.patient_axes, tally.orientation.patient);
  }
}

}  // namespace

void write_result(const std::filesystem::path& path, const Result& result) {
  const auto turn = hdf5::take_turn();
  hdf5::write_file(path, result_format, [&](const hdf5::Node& root) {
    root.set_text("title", result.title);
    root.add_text("deck", result.deck);
    write_inputs(root.add_group("inputs"), result.inputs);
    write_run(root.add_group("run"), result);
    if (!result.run.reuse.empty()) root["run"].add_numbers("reuse", result.run.reuse);
    if (!result.run.beams.empty()) write_beams(root.add_group("beams"), result.run.beams);
    const hdf5::Node totals = root.add_group("totals");
    for (const Array& total : result.totals) write_array(totals, total, Precision::float64);
    const hdf5::Node tallies = root.add_group("tallies");
    const hdf5::Node gas = root.add_group("gas");
    for (const Array& tally : result.tallies) {
      write_array(tallies, tally, result.precision);
      write_gas(gas, tally);
    }
    if (result.matrix) {
      write_sparse(tallies, *result.matrix, result.precision);
    }
    if (result.patient) write_patient(root.add_group("patient"), *result.patient);
    if (result.state) write_state(root.add_group("state"), *result.state, result.run.batch_size);
  });
}

Result read_result(const std::filesystem::path& path, ResultParts parts) {
  const auto turn = hdf5::take_turn();
  const hdf5::Node root(path, result_format);
  Result result{.title = root.text_attribute("title"),
                .deck = only_value(root, root["deck"].texts()),
                .inputs = read_inputs(root["inputs"]),
                .version = root.text_attribute("clatter_version"),
                .run = read_run(root["run"])};
  if (root["run"].has_attribute("precision"))
    result.precision = word_attribute<Precision>(root["run"], "precision");
  if (root["run"].has("reuse")) result.run.reuse = root["run"]["reuse"].numbers();
  if (!std::ranges::all_of(result.run.reuse,
                           [](double reuse) { return reuse >= 1 && reuse <= most_reuse; }))
    root["run"].fail("its `reuse` is out of range");
  if (root.has("beams")) result.run.beams = read_beams(root["beams"]);
  if (parts != ResultParts::state) read_arrays(root, result);
  for (const std::string& name : root["tallies"].children()) {
    if (root["tallies"][name].has("indptr")) result.matrix = read_sparse(root["tallies"], name);
  }
  if (parts != ResultParts::state && root.has("patient")) {
    result.patient = std::make_shared<Geometry>(read_patient(root["patient"]));
    result.scan = result.patient->scan;
  }
  if (parts != ResultParts::values && root.has("state"))
    result.state = read_state(root["state"], result.run);
  return result;
}

}  // namespace clatter
