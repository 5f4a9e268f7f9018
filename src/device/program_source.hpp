// The text and options from which a program is built.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>

namespace clatter {

class ProgramSource {
 public:
  /// Starts from an embedded file, named from kernels/ on: "reduce/stage_one.cl".
  explicit ProgramSource(std::string_view path);

  /// Starts from text, which may include embedded files.
  static ProgramSource from_text(std::string_view text, std::string_view name);

  /// Another's `text` and `options`.
  ProgramSource(std::string text, std::string options)
      : text_(std::move(text)), options_(std::move(options)) {}

  /// Adds -D NAME=VALUE. The value may not hold a space.
  ProgramSource& define(std::string_view name, std::string_view value);
  template <class Integer>
  requires std::is_integral_v<Integer> ProgramSource& define(std::string_view name, Integer value) {
    return define(name, std::to_string(value));
  }
  ProgramSource& option(std::string_view option);

  /// One self-contained text. Each `#include "path"` is replaced by that embedded file the first
  /// time it appears, even under a false #if, and #line keeps the compiler's messages true.
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::string& options() const { return options_; }

 private:
  ProgramSource() = default;
  std::string text_;
  std::string options_;
};

}  // namespace clatter
