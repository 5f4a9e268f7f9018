// The processes that share one run.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include <algorithm>
#include "result/sums.hpp"

namespace clatter {

/// The time that ranks have spent in adding up their sums, from the devices and back.
struct MergeCosts {
  std::uint64_t shared_batches = 0;
  double shared_batch_seconds = 0;  // of all
  double collect_seconds = 0;       // of the last
};

/// By itself, a process that runs alone. Every rank must make the same calls in the same order.
class Ranks {
 public:
  virtual ~Ranks() = default;

  /// For default arguments.
  static Ranks& alone() {
    static Ranks constant;
    return constant;
  }

  [[nodiscard]] std::size_t index() const { return index_; }
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::size_t index_on_node() const { return index_on_node_; }
  [[nodiscard]] bool is_first() const { return index_ == 0; }

  /// Does this rank's own work, which must not talk to the others. If it throws on any rank, it
  /// throws on all, so that none is left waiting.
  void together(const std::function<void()>& work);

  /// Every rank's value, in order.
  template <class Plain>
  std::vector<Plain> gather(const Plain& mine) {
    std::vector<Plain> all(count_, mine);
    exchange(all.data(), sizeof(Plain));
    return all;
  }

  template <class Plain>
  Plain from_first(Plain value) {
    broadcast(&value, sizeof value, 0);
    return value;
  }

  /// All ranks pass vectors of one length.
  template <class Plain>
  void copy_from_first(std::vector<Plain>& values) {
    broadcast(values.data(), values.size() * sizeof(Plain), 0);
  }

  /// One rank's values, on all.
  template <class Plain>
  std::vector<Plain> copy_from(std::size_t rank, const std::vector<Plain>& mine) {
    std::vector<Plain> values = rank == index_ ? mine : std::vector<Plain>();
    values.resize(gather(mine.size())[rank]);
    constexpr std::size_t piece = 1 << 24;
    for (std::size_t first = 0; first < values.size(); first += piece)
      broadcast(&values[first], std::min(piece, values.size() - first) * sizeof(Plain), rank);
    return values;
  }

  /// Adds every rank's values into the first rank's.
  virtual void add_up(std::span<std::uint64_t> /*values*/) {}
  virtual void add_up(std::span<Wide> /*values*/) {}

 protected:
  /// `all` has one item a rank, of which only this rank's own is filled in.
  virtual void exchange(void* /*all*/, std::size_t /*item_bytes*/) {}
  virtual void broadcast(void* /*data*/, std::size_t /*bytes*/, std::size_t /*from*/) {}

  std::size_t index_ = 0;
  std::size_t count_ = 1;
  std::size_t index_on_node_ = 0;
};

/// Starts MPI only if a launcher such as mpirun or srun started this process.
std::unique_ptr<Ranks> join_ranks();

}  // namespace clatter
