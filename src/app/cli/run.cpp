#include <fmt/core.h>

#include "analysis/summary.hpp"
#include "app/cli/commands.hpp"
#include "app/cli/job.hpp"
#include "app/cli/terminal.hpp"
#include "support/errors.hpp"

namespace clatter::cli {
namespace {

double checkpoint_seconds(const std::string& text) {
  const double seconds = parse_option("--checkpoint", text, Dimension::time);
  if (seconds <= 0) throw InputError("--checkpoint: give a time above zero, such as 5min");
  return seconds;
}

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

  [[nodiscard]] Job job() const {
    if (resume_ && force_) {
      throw InputError("--resume keeps the result file and --force discards it; give only one");
    }
    return {deck_,
            overrides_,
            output_,
            resume_  ? ExistingOutput::resume
            : force_ ? ExistingOutput::replace
                     : ExistingOutput::refuse,
            device_,
            checkpoint_.empty() ? std::nullopt : std::optional(checkpoint_seconds(checkpoint_))};
  }

  int run() override {
    const std::unique_ptr<Ranks> ranks = join_ranks();
    if (!ranks->is_first()) return assist(*ranks);
    Terminal terminal(quiet_ ? Verbosity::warnings : Verbosity::all);
    if (const char* tasks = std::getenv("SLURM_STEP_NUM_TASKS");
        tasks && ranks->count() == 1 && tasks != std::string("1")) {
      terminal.warn(
          "srun started several tasks, but gave MPI no way to join them, so each runs its deck "
          "alone; to share one run, give srun the --mpi that matches the MPI library");
    }
    const JobOutcome outcome = run_job(job(), *ranks, terminal);
    terminal.print(summary(outcome.result));
    return outcome.signal == 0 ? 0 : 128 + outcome.signal;
  }

  /// The first rank speaks for all. Were another to fail too, mpirun might kill it before it had.
  int assist(Ranks& ranks) const {
    try {
      run_job(job(), ranks, nobody());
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
