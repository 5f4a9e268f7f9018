#include "transport/output.hpp"

#include <fmt/core.h>

#include "deck/resolved.hpp"
#include "results/normalise.hpp"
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
  const std::size_t least = 2 * sizeof(double) * sum_count(deck.problem);
  if (unknown || disk.capacity == 0 || disk.free >= least) return;
  throw SystemError(fmt::format(
      "cannot write {}: it needs over {:.3g} MB and its disk has {:.3g} MB; free some space or "
      "choose another place",
      output.string(), 1e-6 * static_cast<double>(least), 1e-6 * static_cast<double>(disk.free)));
}

void comment_on_batches(const Sums& sums, const Deck& deck, Progress& progress) {
  if (sums.batch_size == deck.batch_size || sums.histories >= deck.histories) return;
  const std::uint64_t batches = deck.histories / sums.batch_size;
  if (batches > 10'000 && sums.batch_size < deck.batch_size / 100) {
    progress.warn(fmt::format(
        "the run keeps its batches of {} histories, and {} of them will be slow; starting again "
        "with --force is likely to be faster",
        sums.batch_size, batches));
  } else if (deck.batch_size_fixed) {
    progress.note(fmt::format("The run keeps its batches of {} histories.", sums.batch_size));
  }
}

Checkpoint checkpoint_of(const Deck& deck, const std::string& file, Progress& progress) {
  Checkpoint checkpoint = read_checkpoint(file);
  const std::vector<std::string> differences =
      deck_differences(checkpoint.header.deck, checkpoint.header.inputs, deck);
  if (!differences.empty()) {
    throw InputError(fmt::format(
        "cannot resume {}, which holds another problem:\n  {}\nUndo the change, choose another "
        "output with -o, or start again with --force in place of --resume",
        file, joined(differences, "\n  ")));
  }
  if (checkpoint.version != version()) {
    progress.warn(fmt::format("{} was begun by clatter {}; its digest may match neither version's",
                              file, checkpoint.version));
  }
  const Sums& sums = checkpoint.state.sums;
  progress.note(sums.histories < deck.histories
                    ? fmt::format("Resuming {} after {} histories.", file, sums.histories)
                    : fmt::format("{} already holds {} histories; raise `histories` to extend it.",
                                  file, sums.histories));
  comment_on_batches(sums, deck, progress);
  return checkpoint;
}

}  // namespace

std::optional<Checkpoint> prepare_output(const std::filesystem::path& output,
                                         ExistingOutput existing, const Deck& deck,
                                         Progress& progress) {
  require_writable(output);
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
  if (existing == ExistingOutput::resume) return checkpoint_of(deck, output.string(), progress);
  progress.note(fmt::format("{} will be replaced.", output.string()));
  return std::nullopt;
}

}  // namespace clatter
