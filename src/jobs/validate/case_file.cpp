#include "jobs/validate/case_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "io/deck/yaml.hpp"
#include "support/embedded.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/keys/node.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view suite_folder = "validation/";

bool is_yaml(const fs::path& path) {
  const std::string extension = lowercase(path.extension().string());
  return (extension == ".yaml" || extension == ".yml") &&
         !path.filename().string().starts_with('.');
}

std::string name_below(const fs::path& folder, const fs::path& path) {
  return path.lexically_relative(folder).replace_extension().string();
}

std::vector<CaseFile> built_in_files(const std::string& group) {
  std::vector<CaseFile> files;
  std::set<std::string> known;
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.path.starts_with(suite_folder) || !is_yaml(file.path)) continue;
    const std::string name = name_below(suite_folder, file.path);
    known.insert({name, name.substr(0, name.find('/'))});
    if (within_group(name, group) || within_group(group, name)) {
      files.push_back({name, file.path, true, group});
    }
  }
  if (files.empty()) {
    throw InputError(fmt::format("{} is no file, folder or built-in case; {}", in_quotes(group),
                                 suggestion(group, {known.begin(), known.end()})));
  }
  return files;
}

/// Decks may lie beside the cases that name them.
std::vector<CaseFile> files_in_folder(const fs::path& folder) {
  std::vector<CaseFile> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    const fs::path& path = entry->path();
    if (!is_yaml(path) || !fs::is_regular_file(path)) continue;
    if (parse_yaml(read_file(path, max_yaml_bytes), path.string()).find("geometry")) continue;
    files.push_back({name_below(folder, path), path});
  }
  if (error) throw InputError(fmt::format("cannot list {}: {}", folder.string(), error.message()));
  if (files.empty()) {
    throw InputError(
        fmt::format("{} holds no case; a case is a .yaml file with `deck`, `origin`, `tolerance` "
                    "and `reference`",
                    folder.string()));
  }
  std::ranges::sort(files, {}, &CaseFile::name);
  return files;
}

std::vector<CaseFile> files_named(std::string argument) {
  std::error_code error;
  if (fs::is_directory(argument, error)) return files_in_folder(argument);
  if (fs::exists(argument, error)) return {{fs::path(argument).stem().string(), argument}};
  if (argument.ends_with('/')) argument.pop_back();
  return built_in_files(argument);
}

}  // namespace

std::string CaseFile::read(const fs::path& relative) const {
  const fs::path other = path.parent_path() / relative;
  if (built_in && other.is_relative()) {
    return std::string(embedded_file(other.lexically_normal().string()));
  }
  return read_file(other, max_yaml_bytes);
}

Table CaseFile::table(const Value& file_name) const {
  return file_name.blame([&] {
    const std::string text = as_utf8(read(file_name.text()));
    const std::vector<std::string_view> lines = split_lines(text);
    Table found({lines.begin(), lines.end()}, file_name.text());
    for (std::size_t row = 1; row < found.rows(); ++row) {
      if (found.number(row, 0) < found.number(row - 1, 0))
        found.fail(row, "the first column must rise");
    }
    return found;
  });
}

std::vector<CaseFile> find_case_files(const std::vector<std::string>& arguments) {
  if (arguments.empty()) return built_in_files({});
  std::vector<CaseFile> files;
  for (const std::string& argument : arguments) {
    for (CaseFile& file : files_named(argument)) files.push_back(std::move(file));
  }
  return files;
}

bool within_group(const std::string& name, const std::string& group) {
  return group.empty() || name == group || name.starts_with(group + '/');
}

}  // namespace clatter
