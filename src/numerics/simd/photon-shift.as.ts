/** Transitions whose amplitudes are all below this are left out. Their weight is its square. */
const NEGLIGIBLE = 3e-5;

/**
 * The loss of this share of the light or, if `raise`, its adjoint. Both Hermitian matrices are lower
 * triangles, row by row with re and im interleaved. `amplitudes` is room for `levels` doubles.
 */
export function shiftPhotons(
  from: usize,
  to: usize,
  amplitudes: usize,
  levels: usize,
  lostShare: f64,
  raise: bool,
): void {
  const keptRoot = Math.sqrt(1 - lostShare);
  memory.fill(to, 0, (levels * (levels + 1)) << 3);
  // Amplitude n is that for n + lost photons to leave n. Once past their peak they only fall.
  for (let lost: usize = 0, largest = 1.0; lost < levels && largest > NEGLIGIBLE; lost++) {
    largest = 0;
    const odds = lostShare / f64(lost);
    for (let j: usize = 0, kept = 1.0; j + lost < levels; j++, kept *= keptRoot) {
      const last = amplitudes + (j << 3);
      const left = lost ? load<f64>(last) * Math.sqrt(odds * f64(j + lost)) : kept;
      store<f64>(last, left);
      if (left > largest) largest = left;
      const low = (j * (j + 1)) << 3;
      const high = ((j + lost) * (j + lost + 1) + 2 * lost) << 3;
      const scale = f64x2.splat(left);
      let source = from + (raise ? low : high);
      let target = to + (raise ? high : low);
      for (let right = amplitudes; right <= last; right += 8, source += 16, target += 16) {
        const weight = f64x2.mul(scale, v128.load64_splat(right));
        v128.store(target, f64x2.add(v128.load(target), f64x2.mul(weight, v128.load(source))));
      }
    }
  }
}
