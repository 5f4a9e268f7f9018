"""The list of built-in materials, from ESTAR's."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

import h5py

SYMBOLS = re.findall(
    "[A-Z][a-z]?",
    "HHeLiBeBCNOFNeNaMgAlSiPSClArKCaScTiVCrMnFeCoNiCuZnGaGeAsSeBrKrRbSrYZrNbMoTcRuRhPdAgCdInSn"
    "SbTeIXeCsBaLaCePrNdPmSmEuGdTbDyHoErTmYbLuHfTaWReOsIrPtAuHgTlPbBiPoAtRnFrRaAcThPaUNpPuAmCm"
    "BkCfEsFm",
)

RENAMED = {
    "amorphous carbon": "carbon",
    "carbon graphite": "graphite",
    "air dry near sea level": "air",
    "water liquid": "water",
    "1 2-dichlorobenzene": "1-2-dichlorobenzene",
    "1 2-dichloroethane": "1-2-dichloroethane",
    "n n-dimethyl formamide": "n-n-dimethyl formamide",
    "cellulose acetate cellophane": "cellulose acetate",
    "gypsum plaster of paris": "gypsum",
    "polycarbonate makrolon lexan": "polycarbonate",
    "polyethylene terephthalate mylar": "polyethylene terephthalate",
    "polymethyl methacralate lucite perspex plexiglass": "polymethyl methacrylate",
    "polytetrafluoroethylene teflon": "polytetrafluoroethylene",
    "polyvinylidene chloride saran": "polyvinylidene chloride",
}

ALIASES = {
    "a-150 tissue-equivalent plastic": ["a-150"],
    "adipose tissue icrp": ["adipose", "adipose tissue", "fat"],
    "air": ["dry air"],
    "aluminium oxide": ["alumina"],
    "b-100 bone-equivalent plastic": ["b-100"],
    "bismuth germanium oxide": ["bgo"],
    "blood icrp": ["blood"],
    "bone compact icru": ["compact bone"],
    "bone cortical icrp": ["bone", "cortical bone"],
    "brain icrp": ["brain"],
    "c-552 air-equivalent plastic": ["c-552"],
    "cadmium telluride": ["cdte"],
    "caesium iodide": ["csi"],
    "cellulose acetate": ["cellophane"],
    "concrete portland": ["concrete"],
    "ethyl alcohol": ["ethanol"],
    "eye lens icrp": ["eye lens"],
    "gadolinium oxysulfide": ["gos", "gadox"],
    "gallium arsenide": ["gaas"],
    "glass lead": ["lead glass"],
    "glass plate": ["glass"],
    "gypsum": ["plaster of paris"],
    "kapton polyimide film": ["kapton"],
    "lithium fluoride": ["lif"],
    "lung inflated": ["lung"],
    "muscle skeletal icrp": ["muscle"],
    "nylon type 6 and type 6/6": ["nylon"],
    "paraffin wax": ["paraffin"],
    "plastic scintillator vinyltoluene based": ["plastic scintillator"],
    "polycarbonate": ["lexan", "makrolon"],
    "polyethylene terephthalate": ["mylar", "pet"],
    "polymethyl methacrylate": ["pmma", "acrylic", "lucite", "perspex", "plexiglass"],
    "polyoxymethylene": ["pom"],
    "polytetrafluoroethylene": ["teflon", "ptfe"],
    "polyvinyl chloride": ["pvc"],
    "polyvinylidene chloride": ["saran"],
    "pyrex glass": ["pyrex"],
    "silicon dioxide": ["silica"],
    "skin icrp": ["skin"],
    "sodium iodide": ["nai"],
    "tissue soft icrp": ["soft tissue", "tissue"],
    "water vapor": ["water vapour"],
}

INFLATED_LUNG_DENSITY = 0.26
NOMINAL_DENSITY = 10.0  # ESTAR's figure for californium, its last element


@dataclass(frozen=True)
class Material:
    name: str
    density: float  # g/cm3
    mean_excitation: float  # eV
    fractions: dict[int, float]


def plain_name(estar_name: str) -> str:
    """Without commas and brackets, so that it needs no quotes in YAML."""
    name = " ".join(re.sub(r"[_,()]", " ", estar_name.lower()).split())
    name = name.replace("aluminum", "aluminium").replace("cesium", "caesium")
    return RENAMED.get(name, name)


def read(star: Path, heavy_excitations: list[float]) -> tuple[list[Material], dict[int, float]]:
    """The 100 elements and then the compounds; and the atomic weights that ESTAR uses."""
    elements, compounds, weights = [], [], {}
    with h5py.File(star) as file:
        for number, name, _, z_over_a, excitation, density in file["material_parameters"]:
            fractions = {int(z): float(w) for z, w in file[f"composition/M{number:03}"]}
            material = Material(plain_name(name.decode()), density, excitation, fractions)
            if list(fractions) == [number]:
                elements.append(material)
                weights[int(number)] = number / z_over_a
            else:
                compounds.append(material)
    for name, excitation in zip(["einsteinium", "fermium"], heavy_excitations, strict=True):
        elements.append(Material(name, NOMINAL_DENSITY, excitation, {len(elements) + 1: 1}))
    lung = next(material for material in compounds if material.name == "lung icrp")
    compounds.append(replace(lung, name="lung inflated", density=INFLATED_LUNG_DENSITY))
    return elements + sorted(compounds, key=lambda material: material.name), weights


def as_text(materials: list[Material]) -> str:
    """A line a material: names; density; mean excitation energy; pairs of Z and mass fraction."""
    aliases = ALIASES | {m.name: [symbol] for m, symbol in zip(materials, SYMBOLS, strict=False)}
    if unknown := aliases.keys() - {material.name for material in materials}:
        raise ValueError(f"aliases of no material: {unknown}")
    lines = []
    for m in materials:
        names = ",".join([m.name, *aliases.get(m.name, [])])
        fractions = " ".join(f"{z} {w:.6g}" for z, w in sorted(m.fractions.items()))
        lines.append(f"{names};{m.density:.6g} {m.mean_excitation:.6g} {fractions}\n")
    return "".join(lines)
