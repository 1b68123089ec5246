import type { Grid } from '../../numerics/grid.ts';
import type { Observable } from '../../quantum/observable.ts';
import { NOISE_SAMPLES, valueOf, WignerSpread } from '../ensemble.ts';
import type { Arm, Arms } from './arms.ts';
import type { Work } from './maximise.ts';

/** Takes in resamples one at a time, so that the last snapshot finds its values cached and holds nothing up. */
export class Digest {
  readonly spread: WignerSpread;
  private readonly arms: Arms;
  private readonly observables: Set<Observable>;
  private readonly taken = new Map<Arm, number>();

  constructor(grid: Grid, arms: Arms, observables: Set<Observable>) {
    this.spread = new WignerSpread(grid);
    this.arms = arms;
    this.observables = observables;
  }

  *catchUp(): Work<void> {
    for (const arm of this.arms) {
      for (let i = this.taken.get(arm) ?? 0; i < arm.resamples.length; i++) {
        const rho = arm.resamples[i];
        if (arm === this.arms[0]) this.spread.add(rho);
        for (const observable of this.observables) {
          valueOf(observable, rho);
          if (observable.noise && i < NOISE_SAMPLES) valueOf(observable.noise.about(arm.world), rho);
        }
        this.taken.set(arm, i + 1);
        yield;
      }
    }
  }
}
