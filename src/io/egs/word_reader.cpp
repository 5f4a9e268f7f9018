#include "io/egs/word_reader.hpp"

#include <fmt/format.h>

#include "model/limits.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

/// A row of media in an .egsphant is one word.
constexpr std::size_t longest_word = max_axis_bins;

bool separates_words(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == ','; }

}  // namespace

WordReader::WordReader(const std::filesystem::path& path) : stream_(path, Packing::gzip_if_marked) {
  refill();
  if (buffer_.starts_with("\xEF\xBB\xBF")) next_ = 3;
  if (buffer_.starts_with("\xFF\xFE") || buffer_.starts_with("\xFE\xFF")) {
    fail("this is UTF-16 text; save it as UTF-8 or ASCII");
  }
}

bool WordReader::refill() {
  constexpr std::size_t block = std::size_t{1} << 16;
  buffer_.erase(0, next_);
  next_ = 0;
  const std::size_t kept = buffer_.size();
  buffer_.resize(kept + block);
  buffer_.resize(kept + stream_.read(&buffer_[kept], block));
  return buffer_.size() > kept;
}

bool WordReader::at_end() {
  for (std::size_t skipped = 0; next_ < buffer_.size() || refill(); ++next_, ++skipped) {
    if (!separates_words(buffer_[next_])) return false;
    if (skipped > longest_word) fail("there is nothing but blanks here; the file is damaged");
    line_ += buffer_[next_] == '\n';
  }
  return true;
}

template <class Ends>
std::string_view WordReader::take_until(std::string_view what, Ends ends) {
  if (at_end()) {
    fail(fmt::format(
        "the file ends where {} should be; it is cut short, or the counts at its top are wrong",
        what));
  }
  std::size_t size = 0;
  while ((next_ + size < buffer_.size() || refill()) && !ends(buffer_[next_ + size])) {
    if (++size > longest_word) fail(fmt::format("this is far too long to be {}", what));
  }
  next_ += size;
  return std::string_view(buffer_).substr(next_ - size, size);
}

std::string_view WordReader::word(std::string_view what) {
  return take_until(what, [](char c) { return separates_words(c); });
}

std::string WordReader::line(std::string_view what) {
  return as_utf8(trimmed(take_until(what, [](char c) { return c == '\n' || c == '\r'; })));
}

double WordReader::number(std::string_view what) {
  const std::string_view text = word(what);
  const std::optional<double> value = parse_number(text);
  if (!value)
    fail(fmt::format("expected {}, a finite number, and found {}", what, in_quotes(text)));
  return *value;
}

double WordReader::not_negative(std::string_view what) {
  const double value = number(what);
  if (value < 0) fail(fmt::format("{} cannot be negative, and this one is {}", what, value));
  return value;
}

Grid WordReader::grid(double least_bytes_per_voxel) {
  std::array<double, 3> counts{};
  for (double& count : counts) count = number("a count of voxels");
  try {
    require_grid_size(counts);
  } catch (const InputError& error) {
    fail(error.what());
  }
  stream_.require_room(counts[0] * counts[1] * counts[2] * least_bytes_per_voxel);
  Grid axes;
  for (std::size_t a = 0; a < 3; ++a) {
    for (std::vector<double>& edges = axes[a].edges; edges.size() <= counts[a];) {
      const double edge = number("a voxel boundary");
      if ((!edges.empty() && edge <= edges.back()) || std::abs(edge) > max_length) {
        fail(fmt::format(
            "{} cannot be boundary {} of {} along {}; they must rise, and be one more than the "
            "count of voxels",
            edge, edges.size() + 1, counts[a] + 1, "xyz"[a]));
      }
      edges.push_back(edge);
    }
  }
  return axes;
}

void WordReader::require_end() {
  if (!at_end()) fail("there is more here than the counts at the top call for; check them");
}

void WordReader::fail(const std::string& message) const {
  throw InputError(fmt::format("{}:{}: {}", stream_.name(), line_, message));
}

}  // namespace clatter
