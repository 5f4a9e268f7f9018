// One queue of a device, which takes histories to their ends.
//
// Work goes in rounds. A photon round runs the queued photons and some new histories to their ends;
// a charged round does the same for the queued electrons and positrons. Each fills the queues of
// secondaries for the next.
#pragma once

#include "engine/history_tallies.hpp"
#include "engine/open_batch.hpp"
#include "engine/particle_window.hpp"
#include "engine/pass.hpp"
#include "engine/secondary_queue.hpp"

namespace clatter {

class Stream {
 public:
  /// No call will have more than `most_histories`. The device, the problem and the layout must
  /// outlive this.
  Stream(const Device& device, const ProblemBuffers& problem,
         const std::vector<PassProgram>& programs, const TallyLayout& layout,
         const EngineSettings& settings, std::uint64_t most_histories);
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  /// Adds histories first to first + count - 1 to the batch, secondaries and all, and waits for the
  /// device. Each call ends in a tail that leaves most of the device idle.
  void transport(std::uint64_t first, std::uint64_t count);

  /// The same for the turns of so many beamlets, which come to less than 2^32 histories.
  void sweep(shared::Sweep turns, std::size_t beamlets);

  [[nodiscard]] Buffer<std::uint64_t>& batch() { return batch_.bins(); }
  std::vector<CrossingParticle> take_crossings() { return by_history_.take_crossings(); }
  [[nodiscard]] const shared::Census& census(PassKind kind) const {
    return counters_.census[static_cast<std::size_t>(kind)];
  }
  [[nodiscard]] std::size_t queue_doublings() const {
    return photons_.doublings() + charged_.doublings();
  }
  [[nodiscard]] std::size_t queue_bytes() const {
    return sizeof(Float4) * (photons_.records().size() + charged_.records().size());
  }

 private:
  void run_to_end(std::uint64_t first, std::uint64_t count);
  /// Returns how full the fuller queue gets in such rounds.
  double run_round(PassKind kind, std::uint64_t first_history, std::uint32_t histories);
  [[nodiscard]] double fullness() const {
    return std::max(photons_.fullness(), charged_.fullness());
  }

  const Device& device_;
  const ProblemBuffers& problem_;
  shared::Counters counters_{};
  Buffer<shared::Counters> counters_on_device_;
  OpenBatch batch_;
  HistoryTallies by_history_;
  ParticleWindow window_;
  SecondaryQueue photons_;
  SecondaryQueue charged_;
  std::uint64_t histories_a_round_;
  std::uint64_t first_room_ = 0, histories_ended_ = 0, entries_run_ = 0;  // of the queues
  std::vector<Pass> passes_;
  shared::Work work_{};
};

}  // namespace clatter
