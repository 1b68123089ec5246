const TO_UNIT = 2 ** -32;

// Marsaglia and Tsang's ziggurat: 128 layers of equal area under exp(−x²/2), the widest first.
const LAYERS = 128;
const TAIL_START = 3.442619855899;
const LAYER_AREA = 9.91256303526217e-3;
const bell = (x: number) => Math.exp((-x * x) / 2);
const edges = new Float64Array(LAYERS + 1);
edges.set([LAYER_AREA / bell(TAIL_START), TAIL_START]);
for (let i = 2; i < LAYERS; i++) {
  edges[i] = Math.sqrt(-2 * Math.log(LAYER_AREA / edges[i - 1] + bell(edges[i - 1])));
}
const heights = edges.map(bell);

const rotateLeft = (bits: number, by: number) => (bits << by) | (bits >>> (32 - by));

/** A reproducible stream of random numbers: Blackman and Vigna's xoshiro128++. Saved links depend on its output. */
export class Random {
  private readonly words: Int32Array;

  /** Continues a stream from its saved `state`. */
  constructor(state: readonly number[]) {
    this.words = Int32Array.from(state);
  }

  /** The stream for a key such as (seed, 'chain', 2). Different keys give unrelated streams. */
  static keyed(...key: (string | number)[]): Random {
    const text = key.join('/');
    const hash = (salt: number) => {
      let h = Math.imul(salt, 0x9e3779b9);
      for (const character of `${text}..`) {
        h = Math.imul(h ^ character.charCodeAt(0), 0x85ebca6b);
        h ^= h >>> 15;
      }
      return h;
    };
    return new Random([1, 2, 3, 4].map(hash));
  }

  get state(): readonly number[] {
    return [...this.words];
  }

  private next(): number {
    const { words } = this;
    const a = words[0];
    const b = words[1];
    const c = words[2] ^ a;
    const d = words[3];
    words[0] = a ^ d ^ b;
    words[1] = b ^ c;
    words[2] = c ^ (b << 9);
    words[3] = rotateLeft(d ^ b, 11);
    return (rotateLeft(a + d, 7) + a) | 0;
  }

  /** Uniform between 0 and 1, never either, in steps of 2⁻³². */
  uniform(): number {
    return ((this.next() >>> 0) + 0.5) * TO_UNIT;
  }

  /** Normal with mean 0 and variance 1. */
  normal(): number {
    const bits = this.next();
    const layer = bits & (LAYERS - 1);
    const x = ((bits >> 7) + 0.5) * 2 ** -24 * edges[layer];
    return Math.abs(x) < edges[layer + 1] ? x : this.normalAtEdge(layer, x);
  }

  private normalAtEdge(layer: number, x: number): number {
    if (layer > 0) {
      const low = heights[layer];
      return low + this.uniform() * (heights[layer + 1] - low) < bell(x) ? x : this.normal();
    }
    for (;;) {
      const excess = -Math.log(this.uniform()) / TAIL_START;
      if (this.uniform() < bell(excess)) return Math.sign(x) * (TAIL_START + excess);
    }
  }
}
