import { detectedDensity } from '../../estimators/ensemble.ts';
import type { Passband } from '../../estimators/linear/filter.ts';
import { histogramNear } from '../../measurement/pictures.ts';
import { type Grid, linspace } from '../../numerics/grid.ts';
import { asAssumed, type Snapshot } from '../analysis.ts';
import { dataExtent } from '../extent.ts';
import type { Frame } from '../frame.ts';
import { arrivals } from './arrivals.ts';
import { fourierPlane, frequencyGrid, sliceCurves } from './fourier-plane.ts';
import { smearsOf } from './smears.ts';

/** Smears are summed on no finer a grid than this, to keep up with the eye. */
const FINEST = 256;
const DEGREE = Math.PI / 180;

const correctedData = ({ data, frame }: Snapshot) => asAssumed(data, frame.settings);

const truthOf = ({ reference }: Frame) => (reference?.kind === 'truth' ? reference.rho : undefined);

const bandOf = ({ resolved, settings }: Frame): Passband => ({
  cutOff: 1 / Number(resolved.bandwidth),
  window: settings.window,
});

const smearGrid = ({ grid }: Frame): Grid => ({ extent: grid.extent, size: Math.min(grid.size, FINEST) });

/** Of a disc that holds the state at every phase. A square that fits it may have it in a corner. */
const stateRadius = ({ data, frame }: Snapshot) => Math.max(frame.grid.extent, dataExtent(data));

const discRadius = (snapshot: Snapshot) =>
  Math.min(stateRadius(snapshot), Math.SQRT2 * snapshot.frame.grid.extent);

/** What each scene shows at one moment, from a finished kernel estimate. Angles are in degrees. */
const scenes = {
  readings: (snapshot: Snapshot, { arrived, dealt }: { arrived: number; dealt: boolean }) =>
    arrivals(correctedData(snapshot), snapshot.frame, arrived, dealt),

  shadow(snapshot: Snapshot, { phi }: { phi: number }) {
    const radius = discRadius(snapshot);
    const x = linspace(-radius, radius, 481);
    const truth = truthOf(snapshot.frame);
    const density = truth
      ? detectedDensity(truth, 1, phi * DEGREE, x)
      : snapshot.marginal(phi * DEGREE, x, 1).value;
    return { phi, radius, x, density };
  },

  projection(snapshot: Snapshot, moment: { swept: number; angles: number; filtered: boolean }) {
    const { frame } = snapshot;
    const [data, grid] = [correctedData(snapshot), smearGrid(frame)];
    const { swept, angles, filtered } = moment;
    const smears = smearsOf(data, grid, angles, filtered ? bandOf(frame) : undefined);
    const count = Math.ceil((swept * angles) / 180);
    const phase = smears.phaseOf(count - 1);
    return {
      ...moment,
      count,
      phi: phase / DEGREE,
      radius: discRadius(snapshot),
      near: histogramNear(snapshot.data, phase),
      x: smears.x,
      kernel: smears.kernel(),
      profile: smears.profile(count - 1),
      grid,
      smear: smears.smear(count - 1),
      mean: smears.sum(count, count),
    };
  },

  fourier(snapshot: Snapshot, { swept, phi }: { swept: number; phi: number }) {
    const { frame } = snapshot;
    const [data, radius, grid] = [correctedData(snapshot), stateRadius(snapshot), smearGrid(frame)];
    return {
      swept,
      phi,
      band: bandOf(frame),
      frequencies: frequencyGrid(radius),
      plane: fourierPlane(data, radius, swept * DEGREE),
      slice: sliceCurves(data, radius, phi * DEGREE, truthOf(frame)),
      grid: swept < 180 ? grid : frame.grid,
      wigner:
        swept < 180 ? smearsOf(data, grid, 180, bandOf(frame)).sum(Math.ceil(swept), 180) : frame.wigner,
    };
  },
};

export type SceneName = keyof typeof scenes;
export type Moment<Name extends SceneName> = Parameters<(typeof scenes)[Name]>[1];
export type ScenePicture<Name extends SceneName> = ReturnType<(typeof scenes)[Name]>;

export function scenePicture<Name extends SceneName>(snapshot: Snapshot, name: Name, moment: Moment<Name>) {
  return scenes[name](snapshot, moment as never) as ScenePicture<Name>;
}
