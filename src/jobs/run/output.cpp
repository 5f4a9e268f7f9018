#include "jobs/run/output.hpp"

#include <fmt/format.h>

#include "io/deck/resolved.hpp"
#include "result/normalise.hpp"
#include "support/embedded.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace clatter {

namespace {

/// Counts only the means and errors, since the size of the sums depends on their values.
void require_room(const std::filesystem::path& output, const Deck& deck) {
  std::error_code unknown;
  const std::filesystem::space_info disk = std::filesystem::space(
      std::filesystem::weakly_canonical(std::filesystem::absolute(output), unknown).parent_path(),
      unknown);
  const std::size_t least =
      2 * sum_count(deck.problem) *
      (deck.settings.store.precision == Precision::float32 ? sizeof(float) : sizeof(double));
  if (unknown || disk.capacity == 0 || disk.free >= least) return;
  throw SystemError(fmt::format(
      "cannot write {}: it needs over {:.3g} MB and its disk has {:.3g} MB; free some space or "
      "choose another place",
      output.string(), 1e-6 * static_cast<double>(least), 1e-6 * static_cast<double>(disk.free)));
}

void comment_on_batches(const RunInfo& run, const RunSettings& settings, Observer& observer) {
  const std::uint64_t wanted = settings.batch_size.value_or(settings.usual_batch_size());
  if (run.batch_size == wanted || run.histories >= settings.histories) return;
  const std::uint64_t batches = settings.histories / run.batch_size;
  if (batches > 10'000 && run.batch_size < wanted / 100) {
    observer.warn(fmt::format(
        "the run keeps its batches of {} histories, and {} of them will be slow; starting again "
        "with --force is likely to be faster",
        run.batch_size, batches));
  } else if (settings.batch_size) {
    observer.note(fmt::format("The run keeps its batches of {} histories.", run.batch_size));
  }
}

Result checkpoint_of(const Deck& deck, const std::string& file, Observer& observer) {
  // A phase space's file is checked against its tally's counts.
  const bool needs_tallies = std::ranges::any_of(deck.problem.tallies, is_by_history);
  Result checkpoint = read_result(file, needs_tallies ? ResultParts::all : ResultParts::state);
  if (!checkpoint.state) {
    throw InputError(
        fmt::format("cannot resume {}, which was stored with `resumable: false`; choose another "
                    "output with -o, or start again with --force",
                    file));
  }
  const std::vector<std::string> differences =
      deck_differences(checkpoint.deck, checkpoint.inputs, deck);
  if (!differences.empty()) {
    throw InputError(fmt::format(
        "cannot resume {}, which holds another problem:\n  {}\nUndo the change, choose another "
        "output with -o, or start again with --force in place of --resume",
        file, joined(differences, "\n  ")));
  }
  if (checkpoint.version != version()) {
    observer.warn(fmt::format("{} was begun by clatter {}; its digest may match neither version's",
                              file, checkpoint.version));
  }
  const std::uint64_t done = checkpoint.run.histories;
  observer.note(done < deck.settings.histories
                    ? fmt::format("Resuming {} after {} histories.", file, done)
                    : fmt::format("{} already holds {} histories; raise `histories` to extend it.",
                                  file, done));
  comment_on_batches(checkpoint.run, deck.settings, observer);
  return checkpoint;
}

}  // namespace

double checkpoint_seconds(const std::string& text) {
  const double seconds = parse_option("--checkpoint", text, Dimension::time);
  if (seconds <= 0) throw InputError("--checkpoint: give a time above zero, such as 5min");
  return seconds;
}

ExistingOutput existing_output(bool resume, bool force) {
  if (resume && force)
    throw InputError("--resume keeps the result file and --force discards it; give only one");
  return resume ? ExistingOutput::resume : force ? ExistingOutput::replace : ExistingOutput::refuse;
}

std::optional<Result> prepare_output(const std::filesystem::path& output, ExistingOutput existing,
                                     const Deck& deck, Observer& observer) {
  const bool exists = std::filesystem::exists(output);
  if (exists && existing == ExistingOutput::refuse) {
    throw InputError(fmt::format(
        "{} exists; replace it with --force, go on from it with --resume, or choose another name "
        "with -o",
        output.string()));
  }
  if (existing != ExistingOutput::refuse) remove_unfinished(output);
  require_room(output, deck);
  if (!exists) return std::nullopt;
  if (existing == ExistingOutput::resume) return checkpoint_of(deck, output.string(), observer);
  observer.note(fmt::format("{} will be replaced.", output.string()));
  return std::nullopt;
}

}  // namespace clatter
