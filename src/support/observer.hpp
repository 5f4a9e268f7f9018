// Where the library's notes, warnings and progress go. It prints nothing itself.
#pragma once

#include <cstdint>
#include <string_view>

namespace clatter {

/// By itself, it ignores everything.
class Observer {
 public:
  virtual ~Observer() = default;

  /// A choice that was made for the user.
  virtual void note(std::string_view /*text*/) {}

  /// Something that may not be what the user meant.
  virtual void warn(std::string_view /*text*/) {}
  /// What goes on from now, such as "Reading the deck", and for about how long; 0 if unknown.
  virtual void begin(std::string_view /*activity*/, double /*seconds*/) {}

  virtual void update(std::uint64_t /*done*/, std::uint64_t /*total*/, double /*per_second*/,
                      std::string_view /*unit*/) {}
};

/// For runs that the user did not write.
class WithoutNotes : public Observer {
 public:
  explicit WithoutNotes(Observer& next) : next_(next) {}
  void warn(std::string_view text) override { next_.warn(text); }
  void begin(std::string_view activity, double seconds) override { next_.begin(activity, seconds); }
  void update(std::uint64_t done, std::uint64_t total, double per_second,
              std::string_view unit) override {
    next_.update(done, total, per_second, unit);
  }

 private:
  Observer& next_;
};

/// One that ignores everything, for default arguments.
inline Observer& nobody() {
  static Observer stateless;
  return stateless;
}

}  // namespace clatter
