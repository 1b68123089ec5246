import { expect } from './explorer.ts';

/** A result that the page saved is the one that the command line printed. */
export function expectSameNumbers(page, command) {
  const largestGap = Math.max(
    ...page.wigner.map((row, p) => Math.max(...row.map((w, q) => Math.abs(w - command.wigner[p][q])))),
  );
  expect(page.axis).toEqual(command.axis);
  expect(largestGap).toBeLessThan(1e-9);
  expect(page.observables.wignerOrigin.value).toBeCloseTo(command.observables.wignerOrigin.value, 9);
}
