#include "engine/engine.hpp"

#include "app/inspect.hpp"
#include "binding.hpp"
#include "io/deck/resolved.hpp"

namespace clatter::python {
namespace {

nb::dict facts_of(const DeviceInfo& device) {
  nb::dict facts;
  facts["index"] = device.index;
  facts["name"] = device.name;
  facts["kind"] = device.kind == DeviceKind::gpu   ? "gpu"
                  : device.kind == DeviceKind::cpu ? "cpu"
                                                   : "other";
  facts["platform"] = device.platform;
  facts["driver"] = device.driver;
  facts["compute_units"] = device.compute_units;
  facts["memory_bytes"] = device.global_bytes;
  facts["same_bits"] = device.correctly_rounded;
  facts["obstacle"] = device.obstacle;
  return facts;
}

nb::list devices() {
  nb::list all;
  for (const DeviceInfo& device : list_devices()) all.append(facts_of(device));
  return all;
}

Run start(Scene& scene, const Deck& deck, Remarks& remarks) {
  report(deck, remarks);
  note_axes(deck, remarks);
  return scene.start(deck.problem.sources, deck.problem.tallies, deck.settings, {&remarks});
}

Result result_of(Run& run, const Deck& deck, Remarks& remarks) {
  Result result = with_deck(run.result(), deck);
  if (run.finished()) explain_end(deck, result, remarks);
  return result;
}

}  // namespace

void bind_engine(nb::module_& module) {
  module.def("devices", devices);
  nb::class_<Run>(module, "Run")
      .def("finished", &Run::finished)
      .def(
          "advance", [](Run& run) { run.advance(); }, WithoutInterpreter())
      .def("result", result_of, WithoutInterpreter());
  nb::class_<Scene>(module, "Scene")
      .def("start", start, WithoutInterpreter(), nb::keep_alive<0, 3>());
  nb::class_<Engine>(module, "Engine")
      .def_static(
          "on",
          [](const std::string& asked, const std::string& in_deck) {
            return Engine(device_choice(asked, in_deck));
          },
          WithoutInterpreter())
      .def_prop_ro("device", [](const Engine& engine) { return facts_of(engine.device().info()); })
      .def("load", [](const Engine& engine, const Deck& deck) {
        return engine.load(deck.problem.geometry, deck.problem.physics);
      });
}

}  // namespace clatter::python
