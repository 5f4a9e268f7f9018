// SIGINT and SIGTERM, for a command that has work to save.
#pragma once

namespace clatter {

/// From now on, either signal ends the process at once with status 128 plus its number.
void exit_on_interrupt();

/// From now on, either signal is only noted, and the caller must ask for it.
void defer_interrupts();

/// The number of the first signal noted, or 0.
int deferred_interrupt();

}  // namespace clatter
