
#include "bench/kernel_report.hpp"
#include "cli/bench_command.hpp"
#include "cli/commands.hpp"

namespace clatter::cli {
namespace {

class Kernels : public BenchCommand {
  Description describe() override {
    return {"kernels",
            "Compile a deck's kernels without running them, and report what they need",
            {"clatter kernels deck.yaml --set engine.schedule=event",
             "clatter kernels deck.yaml --work-group-sizes 128 --write sources"},
            with_common_options(
                {deck_argument(&deck_),
                 set_option(&overrides_),
                 {"--work-group-sizes", &sizes_, "Such as 64,128,256", "LIST"},
                 {"--write", &folder_,
                  "Write each program's source and options, for another compiler", "FOLDER"}})};
  }

  Benchmark measure(Observer& observer, const Interim& /*interim*/) override {
    observer.begin("Compiling the kernels", 0);
    const std::vector<std::size_t> sizes = count_list("--work-group-sizes", sizes_);
    const Deck deck = read_deck(deck_, overrides_);
    const Device device(device_choice(device_, deck.settings.engine.device));
    return kernel_report(deck, device, sizes, folder_, observer);
  }

  std::string deck_, sizes_, folder_;
  std::vector<std::string> overrides_;
};

}  // namespace

std::unique_ptr<Command> kernels_command() { return std::make_unique<Kernels>(); }

}  // namespace clatter::cli
