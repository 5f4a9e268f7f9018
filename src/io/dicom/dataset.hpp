// DICOM objects as plain values.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/images/image.hpp"
#include "model/geometry/patient.hpp"
#include "support/errors.hpp"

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
    std::string representation;  // empty where the file does not say

    /// Whether it has only blanks and zeros.
    [[nodiscard]] bool is_empty() const;
  };

  std::string file;
  std::string syntax;  // the transfer syntax of a file's own dataset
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
  [[nodiscard]] int whole(Tag tag) const;
  /// In cm.
  [[nodiscard]] Vector point(Tag tag) const;
  [[nodiscard]] const std::vector<Dataset>& items(Tag tag) const;

  Dataset& set(Tag tag, std::string bytes);
  Dataset& set(Tag tag, const std::vector<double>& values);
  Dataset& set(Tag tag, std::vector<Dataset> items);

  [[noreturn]] void fail(const std::string& message) const;
};

/// Throws InputError unless it is a whole object of the wanted modality. It has no pixels.
Dataset read(const std::filesystem::path& path, std::string_view wanted);

/// Stands for a UID without telling it. Empty for none.
std::string uid_key(const std::string& uid);

/// Throws InputError for a position that is not modelled, such as a seated patient's.
std::optional<PatientPosition> patient_position(const Dataset& holder);

Identity identity_of(const Dataset& object);

/// Whether the name ends in .dcm, or the file opens as DICOM's do.
bool is_dicom_file(const std::filesystem::path& path);

/// Runs `work`, and gives any InputError from it the object's file.
template <class Work>
auto blaming(const Dataset& object, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    object.fail(error.what());
  }
}

}  // namespace clatter::dicom
