// What a value says when it checks itself: it refuses what cannot run, and doubts what can but may
// not be meant.
#pragma once

#include "support/errors.hpp"

namespace clatter {

class Findings {
 public:
  /// Doubts are added to the list.
  explicit Findings(std::vector<Fault>& doubts) : doubts_(&doubts) {}

  /// The same list, for the value under a key.
  [[nodiscard]] Findings at(const std::string& key) const {
    Findings inner = *this;
    inner.keys_.push_back(key);
    return inner;
  }

  [[noreturn]] void refuse(std::string text) const { throw KeyError({keys_, std::move(text)}); }
  void doubt(std::string text) const { doubts_->push_back({keys_, std::move(text)}); }

 private:
  std::vector<Fault>* doubts_;
  std::vector<std::string> keys_;
};

}  // namespace clatter
