#include "binding.hpp"
#include "jobs/run/inspect.hpp"

#include "io/deck/resolved.hpp"
#include "model/geometry/mass.hpp"
#include "support/files.hpp"

namespace clatter::python {
namespace {

Deck deck_of_file(const std::filesystem::path& path, const nb::dict& changes) {
  std::vector<Override> overrides = overrides_of(changes);
  const nb::gil_scoped_release released;
  return deck_from_tree(parse_yaml(read_file(path, max_yaml_bytes), path.string()), path,
                        std::move(overrides));
}

Deck deck_of_keys(const nb::dict& keys, const nb::dict& changes) {
  Node tree = node_of(keys);
  std::vector<Override> overrides = overrides_of(changes);
  const nb::gil_scoped_release released;
  return deck_from_tree(std::move(tree), {}, std::move(overrides));
}

Deck changed(const Deck& deck, const nb::dict& changes) {
  std::vector<Override> overrides = overrides_of(changes);
  const nb::gil_scoped_release released;
  return changed_deck(deck, std::move(overrides));
}

struct Inspection {
  std::string deck;
  std::string description;
  MemoryNeeds memory;
  std::vector<std::string> regions;
  RegionSizes sizes;
};

Inspection inspect(const Deck& deck, Remarks& remarks) {
  const RunSettings& settings = deck.settings;
  const MemoryNeeds memory = memory_needs(deck);
  foresee(deck, remarks);
  return {resolved_deck(deck, settings.histories,
                        settings.batch_size.value_or(settings.usual_batch_size())),
          describe_deck(deck, memory), memory, deck.problem.geometry->regions,
          region_sizes(*deck.problem.geometry)};
}

}  // namespace

void bind_decks(nb::module_& module) {
  nb::class_<Inspection>(module, "Inspection")
      .def_ro("deck", &Inspection::deck)
      .def_ro("description", &Inspection::description)
      .def_ro("regions", &Inspection::regions)
      .def_prop_ro("masses", [](const Inspection& found) { return found.sizes.masses; })
      .def_prop_ro("device_bytes",
                   [](const Inspection& found) { return found.memory.device_bytes; })
      .def_prop_ro("host_bytes", [](const Inspection& found) { return found.memory.host_bytes; });
  nb::class_<Deck>(module, "Deck")
      .def_static("of_file", deck_of_file)
      .def_static("of_keys", deck_of_keys)
      .def("changed", changed)
      .def("inspect", inspect, WithoutInterpreter());
}

}  // namespace clatter::python
