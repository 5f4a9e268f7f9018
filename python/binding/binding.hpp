// The module clatter._core, which only the package python/clatter uses. It converts, and lets go
// of the interpreter for whatever takes long.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "io/deck/yaml.hpp"
#include "support/observer.hpp"

namespace clatter::python {

namespace nb = nanobind;

using WithoutInterpreter = nb::call_guard<nb::gil_scoped_release>;

/// Keeps what the library says until Python asks.
struct Remarks : Observer {
  void note(std::string_view text) override { notes.emplace_back(text); }
  void warn(std::string_view text) override { warnings.emplace_back(text); }
  void update(std::uint64_t done, std::uint64_t total, double /*per_second*/,
              std::string_view /*unit*/) override {
    progress = {done, total};
  }

  std::vector<std::string> notes;
  std::vector<std::string> warnings;
  std::pair<std::uint64_t, std::uint64_t> progress;
};

Node node_of(nb::handle value);
std::vector<Override> overrides_of(const nb::dict& changes);

void bind_decks(nb::module_& module);
void bind_results(nb::module_& module);
void bind_comparisons(nb::module_& module);
void bind_engine(nb::module_& module);
void bind_verification(nb::module_& module);

}  // namespace clatter::python
