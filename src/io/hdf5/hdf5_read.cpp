// Opening HDF5 files and reading from them.
#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <utility>

#include "io/hdf5/hdf5.hpp"
#include "io/hdf5/hdf5_library.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

namespace clatter::hdf5 {

namespace {

bool has_signature(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) {
    throw InputError(fmt::format("{} is a folder; name a file", path.string()));
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw InputError(fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
  }
  std::string start(8, '\0');
  file.read(start.data(), 8);
  return start == "\x89HDF\r\n\x1a\n";
}

hid_t open_to_read(const std::filesystem::path& path) {
  if (!has_signature(path)) {
    throw InputError(
        fmt::format("{} is not an HDF5 file; name one that clatter wrote", path.string()));
  }
  const hid_t file = H5Fopen(path.c_str(), H5F_ACC_RDONLY, Handle(file_access()));
  if (file < 0) {
    throw InputError(
        fmt::format("{} is cut short or damaged; copy it or make it again", path.string()));
  }
  return file;
}

std::string take_text(char* from_library) {
  std::string text = from_library ? from_library : "";
  H5free_memory(from_library);
  return text;
}

}  // namespace

Node::Node(std::int64_t id, std::string file, std::string place, Access access)
    : id_(id), file_(std::move(file)), place_(std::move(place)), access_(access) {}

Node::Node(const std::filesystem::path& path, std::string_view format)
    : Node(open_to_read(path), path.string(), "", Access::read) {
  if (format.empty()) return;
  const std::string found = has_attribute("format") ? text_attribute("format") : "foreign HDF5";
  if (found != format) {
    throw InputError(fmt::format("{} is a {} file; name a {} file", file_, found, format));
  }
  if (number_attribute<std::int64_t>("format_version") > format_version) {
    throw InputError(fmt::format("{} has the newer format of clatter {}; read it with that version",
                                 file_, text_attribute("clatter_version")));
  }
}

Node::Node(Node&& other) noexcept
    : Node(std::exchange(other.id_, -1), std::move(other.file_), std::move(other.place_),
           other.access_) {}

Node::~Node() { const Handle released(id_); }

void Node::fail(std::string_view what) const {
  const std::string place = place_.empty() ? "/" : place_;
  if (access_ == Access::write) {
    throw SystemError(fmt::format("cannot write {}: {}: {}", file_, place, what));
  }
  throw InputError(
      fmt::format("{} is damaged: {}: {}; copy it or make it again", file_, place, what));
}

Node Node::child(std::int64_t id, const std::string& name) const {
  return {checked(id, name), file_, place_ + "/" + name, access_};
}

bool Node::has(const std::string& name) const {
  return H5Lexists(id_, name.c_str(), H5P_DEFAULT) > 0;
}

Node Node::operator[](const std::string& name) const {
  return child(H5Oopen(id_, name.c_str(), H5P_DEFAULT), name);
}

std::vector<std::string> Node::children() const {
  std::vector<std::string> names;
  const auto note = [](hid_t, const char* name, const H5L_info_t*, void* list) -> herr_t {
    static_cast<std::vector<std::string>*>(list)->emplace_back(name);
    return 0;
  };
  // A copy made by another program may have lost the order.
  if (H5Literate(id_, H5_INDEX_CRT_ORDER, H5_ITER_INC, nullptr, note, &names) < 0) {
    names.clear();
    checked(H5Literate(id_, H5_INDEX_NAME, H5_ITER_INC, nullptr, note, &names));
  }
  return names;
}

Shape Node::shape() const {
  const Handle space(H5Dget_space(id_));
  std::vector<hsize_t> sizes(checked(H5Sget_simple_extent_ndims(space)));
  checked(H5Sget_simple_extent_dims(space, sizes.data(), nullptr));
  return {sizes.begin(), sizes.end()};
}

std::size_t Node::element_count() const {
  double count = 1;
  for (const std::size_t size : shape()) count *= static_cast<double>(size);
  std::error_code ignored;
  constexpr double best_compression = 1032;  // deflate's, for a file that was repacked
  if (count > best_compression * static_cast<double>(std::filesystem::file_size(file_, ignored))) {
    fail("it claims more values than the file can hold");
  }
  return static_cast<std::size_t>(count);
}

bool Node::holds_text() const { return H5Tget_class(Handle(H5Dget_type(id_))) == H5T_STRING; }

bool Node::holds_integers() const { return H5Tget_class(Handle(H5Dget_type(id_))) == H5T_INTEGER; }

template <class Number>
void Node::read_into(std::span<Number> values, std::size_t first) const {
  if (values.empty()) return;
  const bool whole = values.size() == element_count();
  const Handle in_memory(whole ? H5Dget_space(id_) : list_space(values.size()));
  checked(H5Dread(id_, number_type<Number>(), in_memory,
                  Handle(stretch_of(id_, first, values.size())), H5P_DEFAULT, values.data()));
}

template <class Number>
std::vector<Number> Node::numbers() const {
  std::vector<Number> values(element_count());
  read_into<Number>(values);
  return values;
}

std::vector<std::string> Node::texts() const {
  std::vector<char*> pointers(element_count());
  std::vector<std::string> values;
  if (pointers.empty()) return values;
  checked(H5Dread(id_, Handle(text_type()), H5S_ALL, H5S_ALL, H5P_DEFAULT, pointers.data()));
  values.reserve(pointers.size());
  for (char* pointer : pointers) values.push_back(take_text(pointer));
  return values;
}

bool Node::has_attribute(const std::string& name) const { return H5Aexists(id_, name.c_str()) > 0; }

void Node::read_attribute(const std::string& name, std::int64_t type, void* value) const {
  const Handle attribute(H5Aopen(id_, name.c_str(), H5P_DEFAULT));
  const bool single = H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) == 1;
  checked(single ? H5Aread(attribute, type, value) : -1, name);
}

template <class Number>
Number Node::number_attribute(const std::string& name) const {
  Number value{};
  read_attribute(name, number_type<Number>(), &value);
  return value;
}

std::string Node::text_attribute(const std::string& name) const {
  char* value = nullptr;
  read_attribute(name, Handle(text_type()), &value);
  return take_text(value);
}

std::string file_format(const std::filesystem::path& path) {
  const auto turn = take_turn();
  if (!has_signature(path)) return {};
  const Node root(path);
  return root.has_attribute("clatter_version") ? root.text_attribute("format") : "";
}

void require_replaceable(const std::filesystem::path& path, std::string_view format) {
  require_writable(path);
  if (std::filesystem::is_regular_file(path) && !std::filesystem::is_empty(path) &&
      file_format(path) != format) {
    throw InputError(fmt::format("{} exists and is not a {} file; remove it or give another name",
                                 path.string(), format));
  }
}

template void Node::read_into(std::span<double>, std::size_t) const;
template void Node::read_into(std::span<std::uint8_t>, std::size_t) const;
template void Node::read_into(std::span<std::uint16_t>, std::size_t) const;
template std::vector<double> Node::numbers() const;
template std::vector<std::int64_t> Node::numbers() const;
template std::vector<std::int32_t> Node::numbers() const;
template std::vector<std::uint64_t> Node::numbers() const;
template std::vector<std::uint8_t> Node::numbers() const;
template double Node::number_attribute(const std::string&) const;
template std::int64_t Node::number_attribute(const std::string&) const;
template std::uint64_t Node::number_attribute(const std::string&) const;
template std::uint8_t Node::number_attribute(const std::string&) const;

}  // namespace clatter::hdf5
