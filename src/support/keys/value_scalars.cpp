// Values as words, numbers, vectors and files.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "support/keys/value.hpp"
#include "support/text.hpp"

namespace clatter {

namespace fs = std::filesystem;

bool Value::is(std::string_view word) const {
  if (node_->kind != Node::Kind::scalar || lowercase(node_->text) != lowercase(word)) return false;
  rewrite(std::string(word));
  return true;
}

std::string Value::text() const {
  if (node_->kind != Node::Kind::scalar) {
    fail(fmt::format("expected a single value here, not {}", in_quotes(yaml_line(*node_))));
  }
  return node_->text;
}

const NumberBlock& Value::block() const {
  if (!node_->block) fail("only Python can give an array of voxels; in a deck, name a `file`");
  return *node_->block;
}

bool Value::boolean() const { return choice({"true", "false"}) == 0; }

std::size_t Value::choice(const std::vector<std::string>& words) const {
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (is(words[i])) return i;
  }
  fail(fmt::format("{} is not a choice here; {}", in_quotes(text()), suggestion(text(), words)));
}

std::uint64_t Value::count(std::uint64_t least, std::uint64_t most) const {
  const std::optional<std::uint64_t> value = parse_count(trimmed(text()));
  if (!value || *value < least || *value > most) {
    fail(fmt::format("{} will not do; write a whole number from {} to {}{}", in_quotes(text()),
                     least, most, value ? "" : ", in a form such as 1000, 1e3 or 1_000"));
  }
  rewrite(std::to_string(*value));
  return *value;
}

double Value::quantity(Dimension dimension) const {
  const std::string written = text();
  // Zero is the same in every unit.
  const double value =
      parse_number(written) == 0.0 ? 0 : blame([&] { return parse_quantity(written, dimension); });
  if (dimension == Dimension::length && std::abs(value) > max_length) {
    fail(fmt::format("{} is past the limit of {:g} cm; check the unit", written, max_length));
  }
  rewrite(exact_quantity(value, dimension));
  return value;
}

double Value::positive(Dimension dimension) const {
  const double value = quantity(dimension);
  if (value <= 0) fail(fmt::format("{} will not do; give a value above 0", text()));
  if (dimension == Dimension::length && value < min_length) {
    fail(fmt::format("{} cm is under the limit of {:g} cm; check the unit", text(), min_length));
  }
  return value;
}

double Value::not_negative(Dimension dimension) const {
  const double value = quantity(dimension);
  if (value < 0) fail(fmt::format("{} is negative; give 0 or more", text()));
  return value;
}

Vector Value::point() const {
  const std::vector<Value> parts = items(3, "[0, 0, 10]");
  Vector vector{};
  for (std::size_t a = 0; a < 3; ++a) vector[a] = parts[a].quantity(Dimension::length);
  return vector;
}

Vector Value::direction() const {
  const std::vector<Value> parts = items(3, "[0, 0, 1]");
  Vector vector{};
  double largest = 0;
  for (std::size_t a = 0; a < 3; ++a) {
    vector[a] = parts[a].quantity(Dimension::number);
    largest = std::max(largest, std::abs(vector[a]));
  }
  if (largest == 0) fail("a direction cannot be zero; give one such as [0, 0, 1]");
  for (double& part : vector) part /= largest;  // or the squares might overflow
  return normalized(vector);
}

fs::path Value::path() const {
  std::string written = text();
  if (written.empty()) fail("the name is empty; name a file");
  if (const char* home = std::getenv("HOME"); home && written.starts_with("~/")) {
    written.replace(0, 1, home);
  }
  const fs::path given = (node_->overridden ? fs::path() : document_->path.parent_path()) / written;
  // Links among the folders are followed. The file keeps its name, which tells its format.
  std::error_code failed;
  const fs::path whole = fs::absolute(given, failed);
  const fs::path folder = fs::weakly_canonical(whole.parent_path(), failed);
  fs::path resolved = failed ? whole : folder / whole.filename();
  rewrite(resolved.string());
  node_->names_file = true;
  return resolved;
}

fs::path Value::input_path() const {
  const bool backslashes = text().find('\\') != std::string::npos;
  fs::path file = path();
  std::error_code failed;
  if (fs::is_regular_file(file, failed)) return file;
  fail(fmt::format(
      "{} is {}; {}", file.string(), fs::exists(file, failed) ? "not a plain file" : "not there",
      backslashes                                    ? "write / between folders"
      : node_->overridden || document_->path.empty() ? "this path starts from the current folder"
                                                     : "a path starts from the deck's folder"));
}

void Value::record(const fs::path& file) const {
  if (std::ranges::count(document_->files, file.string(), &InputFile::path) > 0) return;
  document_->files.push_back(hashed_file(file));
}

}  // namespace clatter
