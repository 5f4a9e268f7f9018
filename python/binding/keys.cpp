// Python's dicts as trees of keys.

#include <fmt/format.h>
#include <nanobind/ndarray.h>
#include "binding.hpp"
#include "support/hash.hpp"

namespace clatter::python {
namespace {

Node voxels_node(nb::handle value) {
  const auto array = nb::cast<nb::ndarray<nb::ro, nb::ndim<3>, nb::c_contig>>(value, false);
  const auto code = static_cast<nb::dlpack::dtype_code>(array.dtype().code);
  // The hash keeps a run from being resumed on other voxels.
  Hash hash;
  hash.add(std::string_view(static_cast<const char*>(array.data()), array.nbytes()));
  Node node = scalar_node(fmt::format("{} x {} x {} voxels from Python with the hash {}",
                                      array.shape(2), array.shape(1), array.shape(0), hash.hex()));
  node.block = std::make_shared<NumberBlock>(
      NumberBlock{code == nb::dlpack::dtype_code::Float ? NumberBlock::Kind::floating
                  : code == nb::dlpack::dtype_code::Int ? NumberBlock::Kind::signed_integer
                                                        : NumberBlock::Kind::unsigned_integer,
                  array.itemsize(),
                  {array.shape(0), array.shape(1), array.shape(2)},
                  static_cast<const char*>(array.data()),
                  std::make_shared<decltype(array)>(array)});
  return node;
}

}  // namespace

/// From what clatter._keys.plain gives. The tree keeps its arrays alive.
Node node_of(nb::handle value) {
  if (value.is_none()) return {};
  if (nb::isinstance<nb::str>(value)) return scalar_node(nb::cast<std::string>(value));
  if (nb::isinstance<nb::list>(value)) {
    Node list{Node::Kind::list};
    for (const nb::handle item : value) list.items.push_back(node_of(item));
    return list;
  }
  if (!nb::isinstance<nb::dict>(value)) return voxels_node(value);
  Node map = empty_map();
  for (const auto [key, item] : nb::borrow<nb::dict>(value)) {
    map.items.emplace_back(node_of(item)).key = nb::cast<std::string>(key);
  }
  return map;
}

std::vector<Override> overrides_of(const nb::dict& changes) {
  std::vector<Override> overrides;
  for (Node& change : node_of(changes).items) overrides.push_back({change.key, std::move(change)});
  return overrides;
}

}  // namespace clatter::python
