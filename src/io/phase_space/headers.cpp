// As in the IAEA's report INDC(NDS)-0484, and in the BEAMnrc manual, PIRS-0509(A), section 7.
#include <fmt/format.h>

#include <map>

#include <cstring>
#include <utility>
#include "io/phase_space/particle_file.hpp"
#include "io/tables/table.hpp"
#include "support/errors.hpp"
#include "support/input_stream.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

namespace fs = std::filesystem;

/// Blocks that open with a line such as `$PARTICLES:`, and have a number on each line.
class IaeaHeader {
 public:
  explicit IaeaHeader(const fs::path& path) : name_(path.string()) {
    std::string block;
    for (const std::string& whole : read_text_lines(path)) {
      const std::string_view line = trimmed(std::string_view(whole).substr(0, whole.find("//")));
      if (line.starts_with('$')) {
        block = line.substr(1, line.find(':') - 1);
      } else if (!line.empty()) {
        blocks_[block].emplace_back(split_words(line)[0]);
      }
    }
  }

  [[nodiscard]] bool has(const std::string& block, std::size_t line) const {
    return blocks_.contains(block) && line < blocks_.at(block).size();
  }

  [[nodiscard]] double number(const std::string& block, std::size_t line = 0) const {
    if (const auto value = has(block, line) ? parse_number(blocks_.at(block)[line]) : std::nullopt)
      return *value;
    fail(fmt::format("${} lacks its number on line {}", block, line + 1));
  }

  [[noreturn]] void fail(const std::string& message) const {
    throw InputError(fmt::format("{}: {}", name_, message));
  }

 private:
  std::string name_;
  std::map<std::string, std::vector<std::string>> blocks_;
};

/// The header's count decides, since the original histories go with it.
void set_particles(ParticleFile& file, double announced) {
  const std::uintmax_t bytes = fs::file_size(file.path);
  const std::uint64_t held = (bytes - std::min(bytes, file.first_byte)) / file.record_bytes;
  if (announced != static_cast<double>(held) || held == 0) {
    throw InputError(fmt::format(
        "{} holds {} particles, and its header says {:.0f}; copy it again, or mend the header",
        file.path.string(), held, announced));
  }
  if (!(file.original_histories > 0 && std::isfinite(file.original_histories))) {
    throw InputError(
        fmt::format("{}: the header gives no number of original histories", file.path.string()));
  }
  file.particles = held;
}

}  // namespace

ParticleFile read_iaea_header(const fs::path& path) {
  ParticleFile file{.path = fs::path(path).replace_extension(".IAEAphsp"),
                    .header = fs::path(path).replace_extension(".IAEAheader")};
  (format_extension(path) == ".iaeaphsp" ? file.path : file.header) = path;
  for (const fs::path& each : {file.path, file.header}) {
    if (!fs::is_regular_file(each))
      throw InputError(fmt::format("{} is missing; keep the two files together", each.string()));
  }
  const IaeaHeader header(file.header);
  if (header.number("FILE_TYPE") != 0) header.fail("this is an event generator, not a phase space");
  const double order = header.number("BYTE_ORDER");
  if (order != 1234 && order != 4321) header.fail("$BYTE_ORDER is neither 1234 nor 4321");
  file.big_endian = order == 4321;

  file.energy.offset = 1;
  std::size_t offset = 5;
  std::size_t constants = 0;
  RecordField w;  // only its sign is stored, with the particle's type
  const std::array fields{&file.x, &file.y, &file.z, &file.u, &file.v, &w, &file.weight};
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (header.number("RECORD_CONTENTS", i) == 0) {
      const bool unweighted =
          fields[i] == &file.weight && !header.has("RECORD_CONSTANT", constants);
      fields[i]->constant =
          unweighted ? 1 : static_cast<float>(header.number("RECORD_CONSTANT", constants++));
    } else if (fields[i] != &w) {
      fields[i]->offset = std::exchange(offset, offset + 4);
    }
  }
  file.z.constant = 0;  // the deck places the plane
  const double length = header.number("RECORD_LENGTH");
  if (length < static_cast<double>(offset) || length > 1000)
    header.fail("$RECORD_LENGTH does not fit $RECORD_CONTENTS");
  file.record_bytes = static_cast<std::size_t>(length);
  file.original_histories = header.number("ORIG_HISTORIES");
  set_particles(file, header.number("PARTICLES"));
  return file;
}

ParticleFile read_egs_header(const fs::path& path) {
  std::string start(25, '\0');
  InputStream(path, Packing::plain).read(start.data(), start.size());
  if (!start.starts_with("MODE0") && !start.starts_with("MODE2")) {
    throw InputError(
        fmt::format("{} opens with neither MODE0 nor MODE2, as EGSnrc's phase spaces do, and is "
                    "not named .IAEAphsp; give one of those, unpacked",
                    path.string()));
  }
  const std::size_t length = start[4] == '0' ? 28 : 32;
  std::int32_t particles = 0;
  float histories = 0;
  std::memcpy(&particles, &start[5], sizeof particles);
  std::memcpy(&histories, &start[21], sizeof histories);
  ParticleFile file{.format = ParticleFile::Format::egs,
                    .path = path,
                    .first_byte = length,
                    .record_bytes = length,
                    .original_histories = histories,
                    .energy = {4},
                    .x = {8},
                    .y = {12},
                    .u = {16},
                    .v = {20},
                    .weight = {24}};
  set_particles(file, particles);
  return file;
}

ParticleFile read_particle_header(const fs::path& path) {
  return format_extension(path).starts_with(".iaea") ? read_iaea_header(path)
                                                     : read_egs_header(path);
}

}  // namespace clatter
