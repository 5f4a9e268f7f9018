// DICOM objects as plain values. Only library.cpp knows the library that reads and writes them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/images/image.hpp"

namespace clatter::dicom {

struct Tag {
  std::uint32_t number;  // group and element
  const char* name;
  const char* representation;  // the VR
};

/// A file's elements, or those of an item in a sequence. Failures are InputErrors that name the
/// file and the element.
class Dataset {
 public:
  struct Element {
    std::string bytes;
    std::vector<Dataset> items;
    const char* representation = nullptr;  // only of what is to be written
  };

  std::string file;
  std::map<std::uint32_t, Element> elements;

  /// An empty element counts as absent.
  [[nodiscard]] bool has(Tag tag) const;
  /// Without padding; empty if it is absent.
  [[nodiscard]] std::string text(Tag tag) const;
  [[nodiscard]] std::vector<double> numbers(Tag tag) const;
  [[nodiscard]] std::vector<double> numbers(Tag tag, std::size_t count) const;
  [[nodiscard]] double number(Tag tag) const { return numbers(tag, 1)[0]; }
  [[nodiscard]] double number(Tag tag, double otherwise) const {
    return has(tag) ? number(tag) : otherwise;
  }
  /// In cm.
  [[nodiscard]] Vector point(Tag tag) const;
  [[nodiscard]] const std::vector<Dataset>& items(Tag tag) const;

  Dataset& set(Tag tag, std::string bytes);
  Dataset& set(Tag tag, const std::vector<double>& values);
  Dataset& set(Tag tag, std::vector<Dataset> items);

  [[noreturn]] void fail(const std::string& message) const;
};

struct Pixels {
  std::array<std::size_t, 3> counts{};  // columns, rows and frames
  VoxelEncoding encoding;
  std::string bytes;
};

/// Throws InputError in a build that lacks the library.
void require_library();

/// All but the pixels. None for a file that is not DICOM.
std::optional<Dataset> try_read(const std::filesystem::path& path);

/// Throws InputError unless it is an object of the wanted modality.
Dataset read(const std::filesystem::path& path, std::string_view wanted);

/// Decompressed.
Pixels read_pixels(const std::filesystem::path& path);

/// A whole file, in explicit little-endian syntax.
std::string file_bytes(const Dataset& dataset);

std::string new_uid();

/// Stands for a frame of reference without telling its UID. Empty for none.
std::string frame_key(const std::string& uid);

/// Whether the name ends in .dcm, or the file opens as DICOM's do.
bool is_dicom_file(const std::filesystem::path& path);

}  // namespace clatter::dicom
