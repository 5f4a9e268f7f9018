// What the reading and the writing side of hdf5.hpp share of the HDF5 library.
#pragma once

#include <hdf5.h>

#include <cstdint>
#include <type_traits>

namespace clatter::hdf5 {

static_assert(std::is_same_v<hid_t, std::int64_t>);

inline constexpr std::int64_t format_version = 1;

/// Owns an identifier of any kind. A failed call's identifier makes the next call fail too.
class Handle {
 public:
  explicit Handle(hid_t id) : id_(id) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() {
    if (id_ >= 0) H5Idec_ref(id_);
  }
  operator hid_t() const { return id_; }

 private:
  hid_t id_;
};

/// Starts the library, and gives the access properties of every file that we open.
inline hid_t file_access() {
  // The library's exit handler crashes on a file that could not be closed, as on a full disk.
  H5dont_atexit();
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
  // We never change a file in place, and many cluster file systems have no locks.
  H5Pset_file_locking(access, false, true);
  // A small dataset would wait in this buffer until it is closed, where a failure goes unseen.
  H5Pset_sieve_buf_size(access, 0);
  return access;
}

template <class Number>
hid_t number_type() {
  if constexpr (std::is_same_v<Number, float>) return H5T_NATIVE_FLOAT;
  if constexpr (std::is_same_v<Number, double>) return H5T_NATIVE_DOUBLE;
  if constexpr (std::is_same_v<Number, std::int64_t>) return H5T_NATIVE_INT64;
  if constexpr (std::is_same_v<Number, std::int32_t>) return H5T_NATIVE_INT32;
  if constexpr (std::is_same_v<Number, std::uint64_t>) return H5T_NATIVE_UINT64;
  if constexpr (std::is_same_v<Number, std::uint16_t>) return H5T_NATIVE_UINT16;
  return H5T_NATIVE_UINT8;
}

/// The space of a dataset of one dimension, with some of its elements selected.
inline hid_t stretch_of(hid_t dataset, hsize_t first, hsize_t count) {
  const hid_t space = H5Dget_space(dataset);
  if (H5Sget_simple_extent_ndims(space) == 1) {
    H5Sselect_hyperslab(space, H5S_SELECT_SET, &first, nullptr, &count, nullptr);
  }
  return space;
}

inline hid_t list_space(hsize_t count) { return H5Screate_simple(1, &count, nullptr); }

inline hid_t text_type() {
  const hid_t type = H5Tcopy(H5T_C_S1);
  H5Tset_size(type, H5T_VARIABLE);
  H5Tset_cset(type, H5T_CSET_UTF8);
  return type;
}

}  // namespace clatter::hdf5
