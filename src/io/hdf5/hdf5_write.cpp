// Making HDF5 files and writing to them.
#include <fmt/format.h>
#include <hdf5_hl.h>

#include <cerrno>
#include <utility>

#include "io/hdf5/hdf5.hpp"
#include "io/hdf5/hdf5_library.hpp"
#include "support/embedded.hpp"
#include "support/files.hpp"

namespace clatter::hdf5 {

namespace {

hid_t ordered_creation(hid_t property_class) {
  const hid_t properties = H5Pcreate(property_class);
  H5Pset_link_creation_order(properties, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED);
  return properties;
}

hid_t utf8_link() {
  const hid_t properties = H5Pcreate(H5P_LINK_CREATE);
  H5Pset_char_encoding(properties, H5T_CSET_UTF8);
  return properties;
}

}  // namespace

std::int64_t Node::checked(std::int64_t status, std::string_view name) const {
  if (status >= 0) return status;
  const int code = errno;
  if (access_ == Access::write &&
      (code == ENOSPC || code == EDQUOT || code == EFBIG || code == EIO)) {
    throw write_error(file_, code);
  }
  const char* trouble = access_ == Access::read ? "missing or unreadable" : "refused by HDF5";
  fail(name.empty() ? trouble : fmt::format("\"{}\" is {}", name, trouble));
}

Node Node::add_group(const std::string& name) const {
  return child(H5Gcreate2(id_, name.c_str(), Handle(utf8_link()),
                          Handle(ordered_creation(H5P_GROUP_CREATE)), H5P_DEFAULT),
               name);
}

Node Node::add_dataset(const std::string& name, std::int64_t type, const Shape& shape,
                       const void* values) const {
  const std::vector<hsize_t> sizes(shape.begin(), shape.end());
  const Handle space(shape.empty()
                         ? H5Screate(H5S_SCALAR)
                         : H5Screate_simple(static_cast<int>(sizes.size()), sizes.data(), nullptr));
  Node dataset = child(
      H5Dcreate2(id_, name.c_str(), type, space, Handle(utf8_link()), H5P_DEFAULT, H5P_DEFAULT),
      name);
  if (values && H5Sget_simple_extent_npoints(space) > 0) {
    checked(H5Dwrite(dataset.id_, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values), name);
  }
  return dataset;
}

template <class Number>
Node Node::add_array(const std::string& name, std::span<const Number> values,
                     const Shape& shape) const {
  std::size_t count = 1;
  for (const std::size_t size : shape) count *= size;
  if (count != values.size()) fail(fmt::format("the values of \"{}\" do not fit its shape", name));
  return add_dataset(name, number_type<Number>(), shape, values.data());
}

Node Node::add_pieces(const std::string& name,
                      std::span<const LargeVector<std::uint8_t>> pieces) const {
  std::size_t count = 0;
  for (const auto& piece : pieces) count += piece.size();
  Node dataset = add_dataset(name, H5T_NATIVE_UINT8, {count}, nullptr);
  std::size_t first = 0;
  for (const auto& piece : pieces) {
    if (piece.empty()) continue;
    checked(
        H5Dwrite(dataset.id_, H5T_NATIVE_UINT8, Handle(list_space(piece.size())),
                 Handle(stretch_of(dataset.id_, first, piece.size())), H5P_DEFAULT, piece.data()),
        name);
    first += piece.size();
  }
  return dataset;
}

Node Node::add_number(const std::string& name, double value) const {
  return add_dataset(name, number_type<double>(), {}, &value);
}

Node Node::add_texts(const std::string& name, const std::vector<std::string>& values) const {
  std::vector<const char*> pointers;
  pointers.reserve(values.size());
  for (const std::string& value : values) pointers.push_back(value.c_str());
  return add_dataset(name, Handle(text_type()), {values.size()}, pointers.data());
}

Node Node::add_text(const std::string& name, const std::string& value) const {
  const char* pointer = value.c_str();
  return add_dataset(name, Handle(text_type()), {}, &pointer);
}

void Node::write_attribute(const std::string& name, std::int64_t type, const void* value) const {
  const Handle attribute(
      H5Acreate2(id_, name.c_str(), type, Handle(H5Screate(H5S_SCALAR)), H5P_DEFAULT, H5P_DEFAULT));
  checked(H5Awrite(attribute, type, value), name);
}

template <class Number>
void Node::set_number(const std::string& name, Number value) const {
  write_attribute(name, number_type<Number>(), &value);
}

void Node::set_shape(const std::string& name, const Shape& shape) const {
  const std::vector<std::int64_t> sizes(shape.begin(), shape.end());
  const hsize_t count = sizes.size();
  const Handle attribute(H5Acreate2(id_, name.c_str(), H5T_NATIVE_INT64,
                                    Handle(H5Screate_simple(1, &count, nullptr)), H5P_DEFAULT,
                                    H5P_DEFAULT));
  checked(H5Awrite(attribute, H5T_NATIVE_INT64, sizes.data()), name);
}

void Node::set_text(const std::string& name, std::string_view value) const {
  const std::string terminated(value);
  const char* pointer = terminated.c_str();
  write_attribute(name, Handle(text_type()), &pointer);
}

void Node::make_scale() const {
  checked(H5DSset_scale(id_, place_.substr(place_.rfind('/') + 1).c_str()));
}

void Node::attach_as_scale(const Node& dataset, std::size_t dimension) const {
  checked(H5DSattach_scale(dataset.id_, id_, static_cast<unsigned>(dimension)));
}

void write_file(const std::filesystem::path& path, std::string_view format,
                const std::function<void(const Node& root)>& fill) {
  PendingFile pending(path);
  const Handle access(file_access());
  errno = 0;
  Node root(H5Fcreate(pending.path().c_str(), H5F_ACC_TRUNC,
                      Handle(ordered_creation(H5P_FILE_CREATE)), access),
            path.string(), "", Node::Access::write);
  root.checked(root.id_);
  root.set_text("format", format);
  root.set_number("format_version", format_version);
  root.set_text("clatter_version", version());
  fill(root);
  root.checked(H5Fflush(root.id_, H5F_SCOPE_LOCAL));
  root.checked(H5Fclose(std::exchange(root.id_, -1)));
  pending.commit();
}

template Node Node::add_array(const std::string&, std::span<const float>, const Shape&) const;
template Node Node::add_array(const std::string&, std::span<const double>, const Shape&) const;
template Node Node::add_array(const std::string&, std::span<const std::int64_t>,
                              const Shape&) const;
template Node Node::add_array(const std::string&, std::span<const std::uint64_t>,
                              const Shape&) const;
template Node Node::add_array(const std::string&, std::span<const std::uint16_t>,
                              const Shape&) const;
template Node Node::add_array(const std::string&, std::span<const std::uint8_t>,
                              const Shape&) const;
template Node Node::add_array(const std::string&, std::span<const std::int32_t>,
                              const Shape&) const;
template void Node::set_number(const std::string&, double) const;
template void Node::set_number(const std::string&, std::int64_t) const;
template void Node::set_number(const std::string&, std::uint64_t) const;
template void Node::set_number(const std::string&, std::uint8_t) const;

}  // namespace clatter::hdf5
