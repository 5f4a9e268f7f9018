#include "io/deck/capsule_file.hpp"

#include <fmt/format.h>

#include "io/deck/solids_section.hpp"
#include "io/deck/yaml.hpp"
#include "physics/nuclides.hpp"
#include "support/embedded.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace clatter {
namespace {

Capsule read_capsule_keys(const Value& root) {
  root.allow({"description", "caution", "nuclide", "materials", "solids"});
  const Value nuclide = root.at("nuclide", "Ir-192");
  const Value solids =
      root.at("solids", "[{type: cylinder, ..., material: iridium, active: true}]");
  MaterialLibrary library(root.find("materials"));
  const Nuclide emitter = nuclide.blame([&] { return find_nuclide(nuclide.text()); });
  Capsule capsule{root.find("description") ? root.at("description", "").text() : "", emitter.name,
                  read_part(solids, library, {"active"})};
  for (std::size_t piece = 0; const Value& entry : solids.one_or_several()) {
    const bool active = entry.get("active", "false").boolean();
    if (active) capsule.active.push_back(piece);
    if (!entry.find("name")) capsule.pieces[piece].region = active ? "source core" : capsule_region;
    ++piece;
  }
  if (!emitter.daughter.empty())
    nuclide.fail("a capsule's nuclide has no radioactive daughter; use a volume source in a solid");
  if (total_weight(part_of(spectrum_of(emitter), ParticleKind::positron)) > 0.01)
    nuclide.fail(
        "a capsule emits only photons, and this nuclide's positrons give more; use a volume source "
        "in a solid");
  if (capsule.active.empty()) solids.fail("none of these emits; give those that do `active: true`");
  if (length(center_of(extent_of(capsule, Pieces::active))) > 0.02)
    solids.fail(
        "the middle of what is `active` is not at [0, 0, 0], where a position puts it; move all "
        "the solids");
  const Box whole = extent_of(capsule, Pieces::all);
  const Vector size = whole.to - whole.from;
  if (std::max(size[0], size[1]) > 1.5 * std::max(std::min(size[0], size[1]), size[2]))
    solids.fail("a capsule lies along z, with its tip at +z; turn all the solids");
  if (const std::optional<Value> caution = root.find("caution")) capsule.caution = caution->text();
  capsule.text = yaml_line(root.node());
  return capsule;
}

}  // namespace

std::vector<std::string> builtin_capsules() {
  std::vector<std::string> all;
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path.starts_with("data/capsules/"))
      all.push_back(std::filesystem::path(file.path).stem());
  }
  return all;
}

bool is_builtin_capsule(const std::string& name) {
  return std::ranges::count(builtin_capsules(), lowercase(name)) > 0;
}

std::string_view builtin_capsule_text(const std::string& name) {
  return embedded_file(fmt::format("data/capsules/{}.yaml", lowercase(name)));
}

Capsule load_capsule(const std::filesystem::path& path) {
  const bool built_in = is_builtin_capsule(path);
  if (!built_in && !std::filesystem::exists(path))
    throw InputError(fmt::format("{} is no file, and no built-in source; {}",
                                 in_quotes(path.string()),
                                 suggestion(path.string(), builtin_capsules())));
  Node tree = parse_yaml(
      built_in ? std::string(builtin_capsule_text(path)) : read_file(path, max_yaml_bytes), path);
  Document document{path};
  return read_capsule_keys(Value(tree, document));
}

Capsule read_capsule(const Value& model) {
  if (model.is_map()) return read_capsule_keys(model);
  if (std::filesystem::path(model.text()).has_extension()) return model.read_file(load_capsule);
  model.rewrite(builtin_capsules()[model.choice(builtin_capsules())]);
  return load_capsule(model.text());
}

}  // namespace clatter
