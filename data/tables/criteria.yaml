# The limits of `clatter verify`. A file of your own needs only the keys that it changes.
#
# The limits on doses are the action levels of AAPM TG-219 (Med. Phys. 48, e808, 2021) as they are
# commonly recalled. Its table was not at hand, so they are unconfirmed: check them for your clinic.

targets:
  # On each target's mean dose. TG-219 gives 3% for a whole plan in a high, even dose.
  limit: 3%
  # The targets are the PTVs; without any, the CTVs and GTVs over 1 cm3; and without those, the volume
  # above 90% of the planned peak. A list of structures, such as [PTV 60, PTV 54], takes their place.
  names: auto

# On the dose at the plan's reference points. TG-219 gives these for a whole plan in heterogeneous tissue.
points:
  limit: 5%       # from half of the planned peak up
  low_limit: 7%   # from 10% of it to half; a point with less is not judged

# On each beam's dose at its own point, where the plan gives one. TG-219 gives 7% for one beam in
# heterogeneous tissue.
beams:
  limit: 7%

# Global gamma, in absolute dose, within the body. These are the tolerance of AAPM TG-218 (Med. Phys. 45,
# e53, 2018) for a measured plan, which MPPG 5.b (J. Appl. Clin. Med. Phys. 23, e13641, 2022) repeats.
gamma:
  dose: 3%        # of the planned peak
  distance: 2 mm
  threshold: 10%  # points with less of the planned peak do not count
  pass: 95%
