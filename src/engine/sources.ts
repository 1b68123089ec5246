import { detected } from '../measurement/chunks.ts';
import type { DataSet } from '../measurement/data-set.ts';
import { detectorNoise, idealReadings } from '../measurement/simulator.ts';
import { RecentCache } from '../numerics/cache.ts';
import type { DensityMatrix } from '../quantum/density-matrix.ts';
import { stateNamed } from './reference.ts';
import type { Settings } from './settings.ts';

/** Readings, and what is known of where they came from. */
export interface Source {
  /** Changes exactly when the readings do. */
  key: string;
  data: DataSet;
  truth?: DensityMatrix;
  resolved?: Record<string, number | string | boolean>;
  notes?: string[];
  warnings?: string[];
}

/** The same text for settings that simulate the same readings. A mystery's sealed state may stand for theirs. */
export const simulationKey = ({ state, n, seed, phaseCount, eta }: Settings, sealed?: string) =>
  [sealed || state, n, seed, phaseCount, eta].join('/');

/** Simulates in stages, each kept for as long as its own settings stay the same. */
export class Simulation {
  private readonly ideal = new RecentCache<DataSet>();
  private readonly noise = new RecentCache<Float32Array>();
  private readonly sources = new RecentCache<Source>();

  source(settings: Settings): Source {
    const { state, n, seed, phaseCount, eta } = settings;
    const key = simulationKey(settings);
    return this.sources.get(key, () => {
      const truth = stateNamed(state, 'state');
      const ideal = this.ideal.get([state, n, seed, phaseCount], () =>
        idealReadings(truth, { n, seed, phaseCount }),
      );
      const noise = this.noise.get([n, seed], () => detectorNoise(n, seed));
      return { key, truth, data: detected(ideal, noise, eta) };
    });
  }
}
