#include <utility>

#include "binding.hpp"
#include "support/embedded.hpp"
#include "support/errors.hpp"

namespace clatter::python {
namespace {

/// A message may quote bytes of a user's file, which need not be UTF-8.
void raise(const char* type, std::string_view message) {
  const nb::object text = nb::steal(
      PyUnicode_DecodeUTF8(message.data(), static_cast<Py_ssize_t>(message.size()), "replace"));
  PyErr_SetObject(nb::module_::import_("clatter._errors").attr(type).ptr(), text.ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    raise("InputError", error.what());
  } catch (const DeviceError& error) {
    raise("DeviceError", error.what());
  } catch (const SystemError& error) {
    raise("HostError", error.what());
  }
}

void bind(nb::module_& module) {
  nb::set_leak_warnings(false);  // a notebook keeps its results to the end
  nb::register_exception_translator(translate);
  module.attr("version") = std::string(version());
  nb::class_<Remarks>(module, "Remarks")
      .def(nb::init<>())
      .def("take_notes", [](Remarks& remarks) { return std::exchange(remarks.notes, {}); })
      .def("take_warnings", [](Remarks& remarks) { return std::exchange(remarks.warnings, {}); })
      .def_ro("progress", &Remarks::progress);
  bind_decks(module);
  bind_results(module);
  bind_comparisons(module);
  bind_engine(module);
  bind_verification(module);
}

}  // namespace
}  // namespace clatter::python

NB_MODULE(_core, module) { clatter::python::bind(module); }  // NOLINT
