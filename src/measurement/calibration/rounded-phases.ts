/**
 * A sweep whose phases were logged coarsely looks like steps. This spreads each run of one phase over the step to its
 * neighbours, and gives the usual step, in the phases' own unit. Undefined if there are no such runs.
 */
export function sweptPhases(phase: Float64Array): { phase: Float64Array; step: number } | undefined {
  const starts = [0];
  for (let i = 1; i < phase.length; i++) {
    if (phase[i] !== phase[i - 1] && starts.push(i) > phase.length / 2) return undefined;
  }
  if (starts.length < 3) return undefined;
  const swept = new Float64Array(phase.length);
  const steps = starts.map((from, k) => {
    const to = starts.at(k + 1) ?? phase.length;
    const before = k > 0 ? phase[from] - phase[from - 1] : Infinity;
    const after = to < phase.length ? phase[to] - phase[from] : Infinity;
    // The larger jump may be where the phase wraps round.
    const step = Math.abs(before) < Math.abs(after) ? before : after;
    for (let i = from; i < to; i++) swept[i] = phase[from] + step * ((i + 0.5 - from) / (to - from) - 0.5);
    return Math.abs(step);
  });
  return { phase: swept, step: steps.sort((a, b) => a - b)[steps.length >> 1] };
}
