const SLAB_BYTES = 1 << 16;

let slab = new ArrayBuffer(0);
let used = 0;

/**
 * Zeros for numbers that are soon dropped, cut from a shared buffer: one each would cost more than most arithmetic
 * on them. Keeping them, or sending them to another thread, takes that whole buffer along.
 */
export function transient(length: number): Float64Array {
  if (used + 8 * length > slab.byteLength)
    [slab, used] = [new ArrayBuffer(Math.max(8 * length, SLAB_BYTES)), 0];
  used += 8 * length;
  return new Float64Array(slab, used - 8 * length, length);
}

export function transientCopy(values: Float64Array): Float64Array {
  const copy = transient(values.length);
  copy.set(values);
  return copy;
}
