#include "io/egs/egsphant.hpp"

#include <fmt/format.h>

#include <map>

#include "io/egs/word_reader.hpp"
#include "model/limits.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

/// DOSXYZnrc's characters for the media: 0 to 9, A to Z, a to z.
constexpr std::size_t max_media = 61;

std::size_t label_of(char c) {
  return c >= '0' && c <= '9'   ? c - '0'
         : c >= 'A' && c <= 'Z' ? c - 'A' + 10
         : c >= 'a' && c <= 'z' ? c - 'a' + 36
                                : max_media + 1;
}

void read_labels(WordReader& reader, EgsPhantom& phantom) {
  const std::size_t row = phantom.grid[0].bins();
  const std::size_t voxels = cell_count(phantom.grid);
  phantom.labels.reserve(voxels);
  while (phantom.labels.size() < voxels) {
    const std::string_view characters = reader.word("a row of media");
    if (phantom.labels.size() % row + characters.size() > row) {
      reader.fail(
          fmt::format("a row of media should have {} characters, one for each voxel along "
                      "x; check this row and the one before",
                      row));
    }
    for (const char c : characters) {
      if (label_of(c) > phantom.media.size()) {
        reader.fail(fmt::format("{} stands for none of the {} media listed at the top",
                                in_quotes({&c, 1}), phantom.media.size()));
      }
      phantom.labels.push_back(label_of(c));
    }
  }
}

}  // namespace

EgsPhantom read_egsphant(const std::filesystem::path& path) {
  WordReader reader(path);
  EgsPhantom phantom;
  const std::uint64_t media = parse_count(reader.word("the number of media")).value_or(0);
  if (media < 1 || media > max_media) {
    reader.fail(fmt::format("an .egsphant starts with its number of media, 1 to {}", max_media));
  }
  while (phantom.media.size() < media) phantom.media.push_back(reader.line("a medium's name"));
  for (std::size_t i = 0; i < media; ++i) reader.number("a medium's step limit");  // unused

  phantom.grid = reader.grid(3);
  // Fortran's single precision leaves noise in the edges of equal voxels.
  for (Axis& axis : phantom.grid) {
    if (evenly_spaced(axis)) axis = uniform_axis(axis.from(), axis.to(), axis.bins());
  }
  read_labels(reader, phantom);
  phantom.densities.reserve(phantom.labels.size());
  while (phantom.densities.size() < phantom.labels.size()) {
    const double density = reader.not_negative("a density");
    if (density > max_density) reader.fail(fmt::format("{} is no density in g/cm3", density));
    phantom.densities.push_back(static_cast<float>(density));
  }
  reader.require_end();
  return phantom;
}

std::string material_of_pegs_medium(const std::string& medium) {
  static const std::map<std::string, std::string> compounds{
      {"h2o", "water"}, {"icrutissue", "tissue soft icru four-component"}, {"icrpbone", "bone"}};
  std::string name = lowercase(medium);
  if (!name.ends_with("700icru") && !name.ends_with("521icru")) return {};
  name.resize(name.size() - 7);
  return compounds.contains(name) ? compounds.at(name) : name;
}

}  // namespace clatter
