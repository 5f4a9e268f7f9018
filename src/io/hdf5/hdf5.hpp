// HDF5 files as groups of attributes and datasets. The library's header stays behind this one.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <mutex>
#include "support/large_vector.hpp"

namespace clatter::hdf5 {

using Shape = std::vector<std::size_t>;

/// An open file, group or dataset. A Number is float, double, a signed integer of 64 or 32 bits, or
/// an unsigned integer of 64, 16 or 8 bits, and text is UTF-8. Failures name the file and the place
/// in it: InputError in reading, SystemError in writing.
class Node {
 public:
  /// Opens a file to read. Unless `format` is empty, the attribute of that name must equal it.
  explicit Node(const std::filesystem::path& path, std::string_view format = {});
  Node(Node&& other) noexcept;
  ~Node();

  [[nodiscard]] bool has(const std::string& name) const;
  [[nodiscard]] Node operator[](const std::string& name) const;
  /// The names in a group, in the order of their creation.
  [[nodiscard]] std::vector<std::string> children() const;

  /// A dataset's contents. A scalar has an empty shape and one value.
  [[nodiscard]] Shape shape() const;
  [[nodiscard]] bool holds_text() const;
  [[nodiscard]] bool holds_integers() const;
  template <class Number = double>
  [[nodiscard]] std::vector<Number> numbers() const;
  [[nodiscard]] std::vector<std::string> texts() const;

  [[nodiscard]] bool has_attribute(const std::string& name) const;
  template <class Number = double>
  [[nodiscard]] Number number_attribute(const std::string& name) const;
  [[nodiscard]] std::string text_attribute(const std::string& name) const;

  /// Fills `values`, which must be as many as the dataset has from the index `first` on. Unless
  /// that is 0 and they are all, it has one dimension.
  template <class Number>
  void read_into(std::span<Number> values, std::size_t first = 0) const;

  /// Fails for more than the file can hold.
  [[nodiscard]] std::size_t element_count() const;

  /// Each of these returns what it made, so that attributes can be set on it.
  Node add_group(const std::string& name) const;
  template <class Number>
  Node add_array(const std::string& name, std::span<const Number> values, const Shape& shape) const;
  template <class Number>
  Node add_numbers(const std::string& name, const std::vector<Number>& values) const {
    return add_array<Number>(name, values, {values.size()});
  }
  /// One dimension of bytes, from pieces that lie apart.
  Node add_pieces(const std::string& name, std::span<const LargeVector<std::uint8_t>> pieces) const;
  Node add_number(const std::string& name, double value) const;
  Node add_texts(const std::string& name, const std::vector<std::string>& values) const;
  Node add_text(const std::string& name, const std::string& value) const;

  /// Attributes.
  template <class Number>
  void set_number(const std::string& name, Number value) const;
  void set_shape(const std::string& name, const Shape& shape) const;
  void set_text(const std::string& name, std::string_view value) const;

  /// Makes this dataset a dimension scale, which netCDF readers take for a coordinate.
  void make_scale() const;
  void attach_as_scale(const Node& dataset, std::size_t dimension) const;

  /// Throws the error of this node's file, for contents that are not as they should be.
  [[noreturn]] void fail(std::string_view what) const;

 private:
  friend void write_file(const std::filesystem::path& path, std::string_view format,
                         const std::function<void(const Node& root)>& fill);
  enum class Access { read, write };
  Node(std::int64_t id, std::string file, std::string place, Access access);
  [[nodiscard]] Node child(std::int64_t id, const std::string& name) const;
  std::int64_t checked(std::int64_t status, std::string_view name = {}) const;
  Node add_dataset(const std::string& name, std::int64_t type, const Shape& shape,
                   const void* values) const;
  void read_attribute(const std::string& name, std::int64_t type, void* value) const;
  void write_attribute(const std::string& name, std::int64_t type, const void* value) const;

  std::int64_t id_;
  std::string file_;
  std::string place_;
  Access access_;
};

/// Writes a file that appears whole or not at all. Its root gets the attributes `format`,
/// `format_version` and `clatter_version`; `fill` adds the rest.
void write_file(const std::filesystem::path& path, std::string_view format,
                const std::function<void(const Node& root)>& fill);

/// The `format` of one of our files, such as "clatter-result"; empty for any other readable file.
std::string file_format(const std::filesystem::path& path);

/// Throws now if `path` cannot be written, or holds anything but an earlier file of this format.
void require_replaceable(const std::filesystem::path& path, std::string_view format);

/// The library need not have been built for threads. What Python can call takes turns at it.
inline std::unique_lock<std::recursive_mutex> take_turn() {
  static std::recursive_mutex library;
  return std::unique_lock(library);
}

}  // namespace clatter::hdf5
