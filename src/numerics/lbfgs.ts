/** Returns a function's value at `point`, and writes its gradient. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number;

export function dot(a: Float64Array, b: Float64Array): number {
  let even = 0;
  let odd = 0;
  const pairs = a.length & ~1;
  for (let i = 0; i < pairs; i += 2) {
    even += a[i] * b[i];
    odd += a[i + 1] * b[i + 1];
  }
  return even + odd + (pairs < a.length ? a[pairs] * b[pairs] : 0);
}

/** Adds scale · vector to `target`, and returns the new target's product with `next`, in one pass. */
function addThenDot(target: Float64Array, scale: number, vector: Float64Array, next: Float64Array): number {
  let even = 0;
  let odd = 0;
  let i = 0;
  for (const pairs = target.length & ~1; i < pairs; i += 2) {
    even += next[i] * (target[i] += scale * vector[i]);
    odd += next[i + 1] * (target[i + 1] += scale * vector[i + 1]);
  }
  return even + odd + (i < target.length ? next[i] * (target[i] += scale * vector[i]) : 0);
}

/** A past step, the fall of the gradient along it, and the product of the two. */
interface Secant {
  step: Float64Array;
  fall: Float64Array;
  curvature: number;
}

const MEMORY = 10;

/** Climbs a smooth function by limited-memory BFGS, a step for each call. */
export class Lbfgs {
  point: Float64Array;
  gradient: Float64Array;
  value: number;
  private readonly objective: Objective;
  private readonly scales: Float64Array;
  private readonly secants: Secant[] = [];
  private spare: Secant;
  private trial: Float64Array;
  private trialGradient: Float64Array;
  private stretch = 1;

  /** `scales` is a guess at each coordinate's inverse curvature. */
  constructor(objective: Objective, start: Float64Array, scales = new Float64Array(start.length).fill(1)) {
    this.objective = objective;
    this.scales = scales;
    this.point = start.slice();
    this.gradient = start.slice();
    this.trial = start.slice();
    this.trialGradient = start.slice();
    this.spare = { step: start.slice(), fall: start.slice(), curvature: 0 };
    this.value = objective(this.point, this.gradient);
  }

  /** False when no step gains anything. */
  step(): boolean {
    const { point, gradient, trial, trialGradient } = this;
    const direction = this.direction();
    const slope = dot(gradient, direction);
    for (let length = 1; slope > 0 && length > 1e-12;) {
      for (let i = 0; i < point.length; i++) trial[i] = point[i] + length * direction[i];
      const value = this.objective(trial, trialGradient);
      const gain = value - this.value;
      // Near the top a gain is lost in the value's rounding, and only the slope can show it (Hager and Zhang).
      const lost = Math.abs(gain) < 1e-12 * Math.abs(value);
      if (lost ? dot(trialGradient, direction) > -0.9 * slope : gain > 1e-4 * length * slope) {
        this.remember();
        [this.point, this.trial, this.gradient, this.trialGradient] = [trial, point, trialGradient, gradient];
        this.value = value;
        return true;
      }
      const peak = (length * slope) / (2 * (length * slope - gain));
      length *= peak > 0.1 ? Math.min(peak, 0.5) : 0.1;
    }
    return false;
  }

  /** Nocedal's two loops. */
  private direction(): Float64Array {
    const { secants, scales, stretch } = this;
    const direction = this.spare.step;
    direction.set(this.gradient);
    let product = secants.length ? dot(secants[0].step, direction) : 0;
    const shares = secants.map(({ fall, curvature }, k) => {
      const share = product / curvature;
      product = addThenDot(direction, -share, fall, secants[k + 1]?.step ?? fall);
      return share;
    });
    for (let i = 0; i < direction.length; i++) direction[i] *= stretch * scales[i];
    product = dot(secants.at(-1)?.fall ?? direction, direction);
    for (let k = secants.length - 1; k >= 0; k--) {
      const { step, curvature } = secants[k];
      product = addThenDot(
        direction,
        shares[k] - product / curvature,
        step,
        secants[Math.max(k - 1, 0)].fall,
      );
    }
    return direction;
  }

  private remember(): void {
    const { point, gradient, trial, trialGradient, scales, secants, spare } = this;
    const { step, fall } = spare;
    let squares = 0;
    for (let i = 0; i < point.length; i++) {
      step[i] = trial[i] - point[i];
      fall[i] = gradient[i] - trialGradient[i];
      squares += scales[i] * fall[i] * fall[i];
    }
    spare.curvature = dot(step, fall);
    if (!(spare.curvature > 0)) {
      // The slope grew along the step, so the next one may be longer.
      this.stretch *= 2;
      return;
    }
    this.stretch = spare.curvature / squares;
    secants.unshift(spare);
    this.spare = secants.splice(MEMORY)[0] ?? { step: step.slice(), fall: fall.slice(), curvature: 0 };
  }
}
