#include "device/program_source.hpp"

#include <fmt/format.h>

#include <set>

#include "support/embedded.hpp"

namespace clatter {

namespace {

void expand(std::string_view text, std::string_view name, std::set<std::string>& seen,
            std::string& out) {
  constexpr std::string_view include = "#include \"";
  out += fmt::format("#line 1 \"{}\"\n", name);
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.starts_with(include)) {
      const std::string_view rest = line.substr(include.size());
      const std::string path = fmt::format("kernels/{}", rest.substr(0, rest.find('"')));
      if (seen.insert(path).second) expand(embedded_file(path), path, seen, out);
      out += fmt::format("#line {} \"{}\"", number + 1, name);
    } else if (line != "#pragma once") {
      out += line;
    }
    out += '\n';
  }
}

}  // namespace

ProgramSource::ProgramSource(std::string_view path)
    : ProgramSource(from_text(fmt::format("#include \"{}\"", path), path)) {}

ProgramSource ProgramSource::from_text(std::string_view text, std::string_view name) {
  ProgramSource source;
  std::set<std::string> seen;
  expand(text, name, seen, source.text_);
  return source;
}

ProgramSource& ProgramSource::define(std::string_view name, std::string_view value) {
  return option(fmt::format("-D{}={}", name, value));
}

ProgramSource& ProgramSource::option(std::string_view option) {
  if (!options_.empty()) options_ += ' ';
  options_ += option;
  return *this;
}

}  // namespace clatter
