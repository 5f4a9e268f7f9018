// Scores fluence and kerma in a round mesh. A flight's length in each shell is exact, and one
// random point of that piece gives its angles, its height and its medium.
#pragma once

#include "geometry/cells.cl"
#include "tally/round_mesh.cl"
#include "tally/track_score.cl"

INLINE void walk_shells(const Model* model, Scores* scores, Plan plan, const Particle* photon,
                        Vec from, Mask active) {
  const MeshPlan mesh = plan->mesh;
  const Vec start = in_mesh_axes(mesh, difference(from, vec_of(mesh.center)));
  const Vec along = in_mesh_axes(mesh, photon->direction);
  // The radius squared after a length s is nearest + pace (s - turn)^2.
  const Vec offset = radial_part(mesh, start);
  const Vec drift = radial_part(mesh, along);
  const Float per_pace = quotient(1.0f, greater(inner(drift, drift), 1e-20f));
  const Float turn = -inner(offset, drift) * per_pace;
  const Vec closest = moved(offset, drift, turn);
  const Float nearest = inner(closest, closest);

  const Float length = inner(difference(photon->position, from), photon->direction);
  const Int first_bin = first_bin_of(model, plan->filters, photon, active);
  active = active && first_bin >= 0 && length > 0.0f;
  TrackWorth known = track_worth(model, &plan->track, plan->track.score, photon, active);
  Int shell = round_bin(model, mesh.x, inner(offset, offset), active);
  Mask inwards = turn > 0.0f;
  Float done = 0.0f;
  for (Uint noise = rounding_noise(photon->random); any_lane(active); noise = next_noise(noise)) {
    inwards = inwards && shell >= 0 &&
              load_float(model->plans, mesh.x.edges, shell, active && shell >= 0) > nearest;
    active = active && (inwards || shell < mesh.x.bins);
    const Float edge = load_float(model->plans, mesh.x.edges, inwards ? shell : shell + 1, active);
    const Float half_chord = root(greater(edge - nearest, 0.0f) * per_pace);
    const Float end =
        lesser(greater(inwards ? turn - half_chord : turn + half_chord, done), length);

    const Float picked = madd(end - done, one_to_two(noise) - 1.0f, done);
    const Int place = place_in_shell(model, mesh, shell, moved(start, along, picked), active);
    const Mask in_mesh = active && place >= 0;
    if (any_lane(in_mesh)) {
      const Vec at = clamped_into(world_box(model), moved(from, photon->direction, picked));
      const PaletteEntry medium =
          contents_of(model, medium_in(model, cell_at(model, at, in_mesh), in_mesh), in_mesh);
      add_rounded(scores, plan->filters, first_bin + place,
                  (end - done) * worth_in(model, photon, medium, &known, in_mesh),
                  rounding_noise((Random){noise, photon->random.value}),
                  in_mesh && medium.region >= 0);
    }
    shell += inwards ? (Int)-1 : (Int)1;
    done = end;
    active = active && done < length;
  }
}
