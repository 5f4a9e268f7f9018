#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/interrupts.hpp"
#include "jobs/run/run_job.hpp"
#include "result/analysis/summary.hpp"
#include "support/errors.hpp"

namespace clatter::cli {
namespace {

class RunCommand : public Command {
  Description describe() override {
    return {"run",
            "Run a deck and write its result to an HDF5 file",
            {"clatter run deck.yaml", "clatter run deck.yaml --set histories=1e9 --resume",
             "mpirun -n 4 clatter run deck.yaml -o result.h5"},
            {deck_argument(&deck_),
             {"-o,--output", &output_, "The result; default: the deck's `output`, else DECK.h5",
              "FILE"},
             set_option(&overrides_),
             device_option(&device_),
             {"--resume", &resume_, "Go on from the result file, or start it if there is none"},
             {"--force", &force_, "Replace the result file"},
             {"--checkpoint", &checkpoint_, "Save the result this often; default: 1min", "TIME"},
             {"--quiet", &quiet_, "No progress or notes; only the summary, warnings and errors"}}};
  }

  /// Returns the result, and the signal that cut the run short, if any did.
  std::pair<Result, int> run_job(Ranks& ranks, Observer& observer) const {
    exit_on_interrupt();
    RunJob job([&] { return read_deck(deck_, overrides_); },
               {output_, existing_output(resume_, force_),
                checkpoint_.empty() ? std::nullopt : std::optional(checkpoint_seconds(checkpoint_)),
                device_},
               observer, ranks);
    int signal = 0;
    do {
      if (!job.finished()) job.advance();
      // Not before the first round: some drivers compile in it, and there is nothing yet to lose.
      defer_interrupts();
      if (!job.finished()) signal = std::ranges::max(ranks.gather(deferred_interrupt()));
    } while (!job.finished() && signal == 0);
    return {job.end(), signal};
  }

  int run(Terminal& terminal) override {
    if (quiet_) terminal.be_quiet();
    const std::unique_ptr<Ranks> ranks = join_ranks();
    if (!ranks->is_first()) terminal.be_quiet();
    if (!ranks->is_first()) return assist(*ranks);

    if (const char* tasks = std::getenv("SLURM_STEP_NUM_TASKS");
        tasks && ranks->count() == 1 && tasks != std::string("1")) {
      terminal.warn(
          "srun started several tasks, but gave MPI no way to join them, so each runs its deck "
          "alone; to share one run, give srun the --mpi that matches the MPI library");
    }
    const auto [result, signal] = run_job(*ranks, terminal);
    terminal.print(summary(result));
    return signal == 0 ? 0 : 128 + signal;
  }

  /// The first rank speaks for all. Were another to fail too, mpirun might kill it before it had.
  int assist(Ranks& ranks) const {
    try {
      run_job(ranks, nobody());
    } catch (const InputError&) {
      return 0;
    } catch (const SystemError&) {
      return 0;
    }
    return 0;
  }

  std::string deck_;
  std::string output_;
  std::vector<std::string> overrides_;
  std::string device_;
  std::string checkpoint_;
  bool resume_ = false;
  bool force_ = false;
  bool quiet_ = false;
};

}  // namespace

std::unique_ptr<Command> run_command() { return std::make_unique<RunCommand>(); }

}  // namespace clatter::cli
