#include "results/result_file.hpp"

#include <fmt/core.h>

#include "problem/problem.hpp"
#include "results/hdf5.hpp"
#include "results/packed_integers.hpp"
#include "results/tally_file.hpp"
#include "support/errors.hpp"

namespace clatter {

namespace {

using hdf5::Node;

void write_run(const Node& group, const RunInfo& run) {
  const EngineSettings& engine = run.engine;
  group.set_number("histories", run.histories);
  group.set_number("batches", run.batches);
  group.set_number("seed", run.seed);
  group.set_number<std::int64_t>("complete", run.complete ? 1 : 0);
  group.set_text("device", engine.device);
  group.set_text("layout", name_of(engine.layout.value_or(Layout{})));
  group.set_text("schedule", name_of(engine.schedule.value_or(Schedule{})));
  group.set_text("reduction", name_of(engine.reduction.value_or(Reduction{})));
  group.set_text("reduction_loop", name_of(engine.reduction_loop.value_or(ReductionLoop{})));
  group.set_number<std::uint64_t>("work_group_size", engine.work_group_size.value_or(0));
  group.set_number<std::uint64_t>("vector_width", engine.vector_width.value_or(0));
  group.set_number<std::uint64_t>("particles_in_flight", engine.particles_in_flight.value_or(0));
  group.set_text("math", name_of(engine.math));
  group.set_text("electrons", name_of(run.electrons));
  group.set_number("ranks", run.ranks);
  group.set_number("setup_seconds", run.setup_seconds);
  group.set_number("transport_seconds", run.transport_seconds);
  group.set_number("histories_per_second", run.histories_per_second());
  group.set_number("scale", run.scale.value_or(1));
  group.set_text("digest", run.digest);
}

RunInfo read_run(const Node& group) {
  const auto count = [&](const char* name) { return group.number_attribute<std::uint64_t>(name); };
  const double scale = group.number_attribute("scale");
  return {.histories = count("histories"),
          .batches = count("batches"),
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
          .ranks = count("ranks"),
          .setup_seconds = group.number_attribute("setup_seconds"),
          .transport_seconds = group.number_attribute("transport_seconds"),
          .scale = scale == 1 ? std::nullopt : std::optional(scale),
          .digest = group.text_attribute("digest")};
}

void write_inputs(const Node& group, const std::vector<InputFile>& inputs) {
  std::vector<std::string> paths;
  std::vector<std::string> hashes;
  for (const InputFile& input : inputs) {
    paths.push_back(input.path);
    hashes.push_back(input.hash);
  }
  group.add_texts("path", paths);
  group.add_texts("hash", hashes);
}

std::vector<InputFile> read_inputs(const Node& group) {
  const std::vector<std::string> paths = group["path"].texts();
  const std::vector<std::string> hashes = group["hash"].texts();
  if (paths.size() != hashes.size()) group.fail("paths and hashes differ in number");
  std::vector<InputFile> inputs;
  for (std::size_t i = 0; i < paths.size(); ++i) inputs.push_back({paths[i], hashes[i]});
  return inputs;
}

void write_state(const Node& group, const RunState& state) {
  group.set_number("batch_size", state.sums.batch_size);
  group.set_number("next_judgement", state.next_judgement);
  group.add_number("totals_quantum", state.quanta.totals);
  group.add_numbers("tally_quanta", state.quanta.tallies);
  write_packed(group, "closed", state.sums.closed);
  write_packed(group, "squares", state.sums.squares);
  write_packed(group, "open", state.sums.open);
}

template <class Value>
Value only_value(const Node& dataset, const std::vector<Value>& values) {
  if (values.size() != 1) dataset.fail("it is not a single value");
  return values.front();
}

double read_scalar(const Node& dataset) { return only_value(dataset, dataset.numbers()); }

RunState read_state(const Node& group, std::uint64_t histories) {
  RunState state{{histories, group.number_attribute<std::uint64_t>("batch_size"),
                  read_packed<Wide>(group["closed"]), read_packed<Wide>(group["squares"]),
                  read_packed<std::uint64_t>(group["open"])},
                 {read_scalar(group["totals_quantum"]), group["tally_quanta"].numbers()},
                 group.number_attribute<std::uint64_t>("next_judgement")};
  const Sums& sums = state.sums;
  if (sums.batch_size == 0 || sums.batch_size > max_batch_size || histories > max_histories ||
      sums.squares.size() != sums.closed.size() || sums.open.size() != sums.closed.size()) {
    group.fail("its sizes do not agree");
  }
  return state;
}

Result read_header(const Node& root) {
  return {.title = root.text_attribute("title"),
          .deck = only_value(root, root["deck"].texts()),
          .inputs = read_inputs(root["inputs"]),
          .run = read_run(root["run"])};
}

}  // namespace

void write_result(const std::filesystem::path& path, const Result& result, const RunState& state) {
  hdf5::write_file(path, result_format, [&](const Node& root) {
    root.set_text("title", result.title);
    root.add_text("deck", result.deck);
    write_inputs(root.add_group("inputs"), result.inputs);
    write_run(root.add_group("run"), result.run);
    const Node totals = root.add_group("totals");
    for (std::size_t i = 0; i < total_count; ++i) {
      const Node total = totals.add_group(total_names[i]);
      total.add_number("mean", result.totals[i].mean).set_text("units", "MeV");
      total.add_number("stderr", result.totals[i].error).set_text("units", "MeV");
    }
    const Node tallies = root.add_group("tallies");
    for (const TallyResult& tally : result.tallies) write_tally(tallies, tally);
    if (!state.sums.closed.empty()) write_state(root.add_group("state"), state);
  });
}

Result read_result(const std::filesystem::path& path) {
  const Node root(path, result_format);
  Result result = read_header(root);
  for (std::size_t i = 0; i < total_count; ++i) {
    const Node total = root["totals"][total_names[i]];
    result.totals[i] = {read_scalar(total["mean"]), read_scalar(total["stderr"])};
  }
  const Node tallies = root["tallies"];
  for (const std::string& name : tallies.children()) {
    result.tallies.push_back(read_tally(tallies, name));
  }
  return result;
}

Checkpoint read_checkpoint(const std::filesystem::path& path) {
  const Node root(path, result_format);
  if (!root.has("state")) {
    throw InputError(fmt::format(
        "{} has no /state group, so it cannot be resumed; choose another output", path.string()));
  }
  Checkpoint checkpoint{root.text_attribute("clatter_version"), read_header(root)};
  checkpoint.state = read_state(root["state"], checkpoint.header.run.histories);
  return checkpoint;
}

}  // namespace clatter
