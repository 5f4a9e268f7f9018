#include <fmt/core.h>

#include "cli/commands.hpp"

namespace clatter::cli {
namespace {

class Devices : public Command {
  Description describe() override {
    return {"devices", "List the OpenCL devices and what each supports", {"clatter devices"}, {}};
  }

  int run() override { return 0; }
};

}  // namespace

std::unique_ptr<Command> devices_command() { return std::make_unique<Devices>(); }

}  // namespace clatter::cli
