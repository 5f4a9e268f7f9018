#include <fmt/format.h>
#include <nanobind/ndarray.h>

#include "binding.hpp"
#include "result/analysis/summary.hpp"

#include "io/hdf5/result_file.hpp"
#include "io/result_export.hpp"
#include "io/spared_files.hpp"
#include "io/tally_input.hpp"
#include "support/files.hpp"
#include "support/input_stream.hpp"

namespace clatter::python {
namespace {

namespace fs = std::filesystem;

/// No copy: the view keeps its array, and so the result, alive.
nb::ndarray<nb::numpy, const double> view_of(const Array& array, const Values& values) {
  const std::vector<std::size_t> shape = array.shape();
  return {values.data(), shape.size(), shape.data(), nb::find(&array)};
}

std::vector<double> positions_of(const Coordinate& axis) {
  std::vector<double> positions(axis.size);
  for (std::size_t i = 0; i < axis.size; ++i) positions[i] = axis.position(i);
  return positions;
}

void save(const Result& result, const fs::path& path) {
  require_spared(path, result.inputs);
  if (format_extension(path) == ".yaml")
    throw InputError(fmt::format("{} is a deck's name; end a result's in .h5", path.string()));
  const OutputClaim claim(path);
  write_result(path, result);
}

Result load(const fs::path& path) { return read_result(path, ResultParts::all); }

Result load_beside(const fs::path& path, const Result* other) {
  return load_tallies(path, other ? frame_of(*other) : Orientation{});
}

std::vector<fs::path> export_to(const Result& result, const fs::path& path,
                                const std::string& tally,
                                const std::vector<std::string>& selections,
                                const std::string& image, const std::string& file,
                                const std::string& deck, Remarks& remarks) {
  return export_result(result, {path, tally, selections, image, file, deck}, remarks);
}

template <auto member>
auto list_in(const SparseArray& matrix) {
  const auto& values = matrix.columns.*member;
  using Number = std::remove_reference_t<decltype(values[0])>;
  return nb::ndarray<nb::numpy, Number>(values.data(), {values.size()}, nb::find(&matrix));
}

void bind_arrays(nb::module_& module) {
  nb::class_<Column>(module, "Column")
      .def_ro("name", &Column::name)
      .def_ro("unit", &Column::unit)
      .def_ro("values", &Column::values);
  nb::class_<Coordinate>(module, "Coordinate")
      .def_ro("name", &Coordinate::name)
      .def_ro("unit", &Coordinate::unit)
      .def_ro("labels", &Coordinate::labels)
      .def_ro("columns", &Coordinate::columns)
      .def_prop_ro("edges", [](const Coordinate& axis) { return axis.bins.edges; })
      .def_prop_ro("positions", positions_of);
  nb::class_<Array>(module, "Array")
      .def_ro("name", &Array::name)
      .def_ro("type", &Array::type)
      .def_ro("units", &Array::units)
      .def_ro("axes", &Array::axes)
      .def_prop_ro("score", [](const Array& array) { return std::string(name_of(array.score)); })
      .def_prop_ro("mean", [](const Array& array) { return view_of(array, array.mean); })
      .def_prop_ro("flat",
                   [](const Array& array) {
                     return nb::ndarray<nb::numpy, const double>(
                         array.flat.data(), {array.flat.size()}, nb::find(&array));
                   })
      .def_prop_ro("stderr", [](const Array& array) { return view_of(array, array.error); });
  nb::class_<SparseArray>(module, "SparseArray")
      .def_ro("form", &SparseArray::form)
      .def_prop_ro("dropped_share", &SparseArray::dropped_share)
      .def_prop_ro("data", list_in<&SparseColumns::data>)
      .def_prop_ro("indices", list_in<&SparseColumns::indices>)
      .def_prop_ro("indptr", list_in<&SparseColumns::indptr>)
      .def_prop_ro("relative_errors", list_in<&SparseColumns::relative_errors>);
}

}  // namespace

void bind_results(nb::module_& module) {
  bind_arrays(module);
  module.def("load", load, WithoutInterpreter());
  module.def("load_beside", load_beside, nb::arg("path"), nb::arg("other").none(),
             WithoutInterpreter());
  nb::class_<Result>(module, "Result")
      .def_ro("title", &Result::title)
      .def_ro("deck", &Result::deck)
      .def_ro("totals", &Result::totals)
      .def_ro("tallies", &Result::tallies)
      .def_prop_ro("matrix",
                   [](const Result& result) { return result.matrix ? &*result.matrix : nullptr; })
      .def("attributes", run_attributes)
      .def("require_whole", require_whole)
      .def("summary", summary, WithoutInterpreter())
      .def("save", save, WithoutInterpreter())
      .def("export", export_to, WithoutInterpreter());
}

}  // namespace clatter::python
