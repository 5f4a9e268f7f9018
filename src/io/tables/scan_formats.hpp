// What the readers of water-tank measurements share.
/// Sorts the points and turns a wedge's thin edge to +x. Returns what is wrong with the scan, if
/// anything.
#pragma once

#include <fmt/format.h>
#include <map>
#include "io/tables/table.hpp"
#include "model/linac/scan.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace clatter {

std::string settle(Scan& scan);

/// The same for points on a line, from which it first takes the scan's kind and positions.
std::string settle_line(Scan& scan);

/// The keys of one scan in a scanner's file. Failures are InputErrors that name its place.
struct ScanHeader {
  std::string place;
  std::map<std::string, std::string> keys;

  [[noreturn]] void fail(const std::string& message) const {
    throw InputError(fmt::format("{}: this scan {}", place, message));
  }

  [[nodiscard]] std::string word(const std::string& key, const std::string& usual) const {
    return keys.contains(key) ? keys.at(key) : usual;
  }

  [[nodiscard]] double number(const std::string& key, const std::string& usual = "") const {
    if (const std::optional<double> value = parse_number(word(key, usual))) return *value;
    fail(fmt::format("has no number for {}", key));
  }

  void require_zero(std::initializer_list<const char*> all) const {
    for (const char* key : all) {
      if (number(key, "0") != 0)
        fail(fmt::format("has a {} other than 0, which is not fitted; leave it out", key));
    }
  }
};

std::vector<Scan> mcc_scans(const std::vector<std::string>& lines, const std::string& name);
std::vector<Scan> asc_scans(const std::vector<std::string>& lines, const std::string& name);
std::vector<Scan> table_scans(const Table& table);

}  // namespace clatter
