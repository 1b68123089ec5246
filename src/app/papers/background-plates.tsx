// The figures of Lounici, Meziani and Peyré's introduction.
import { useMemo } from 'react';
import { exactObservables, exactWigner, stateNamed } from '../../engine/reference.ts';
import { formatFixed } from '../../numerics/format.ts';
import { imageSketch } from '../../figures/papers-sketches.ts';
import { levelSets } from '../../figures/papers.ts';
import { fieldImage } from '../../figures/phase-space.ts';
import { largestMagnitude } from '../../numerics/grid.ts';
import Matrices from '../panels/matrix.tsx';
import { Marginal, Readings } from '../panels/measurement.tsx';
import { usePhi } from '../panels/phase.tsx';
import { change, useExplorer } from '../state/store.ts';
import { Apparatus } from '../watch/apparatus.tsx';
import { FieldPanel, useFrame } from './fields.tsx';
import { Plate, type PlateProps } from './plate.tsx';
import { SketchBox } from './sketch.tsx';

export function DensityMatrix({ name }: PlateProps) {
  const frame = useFrame();
  const exact = frame?.reference!.observables;
  const facts = exact && {
    'True mean photon number': formatFixed(exact.meanPhotons, 2),
    'True purity': formatFixed(exact.purity, 3),
  };
  return (
    <Plate name={name} layout="matrices" facts={facts}>
      {frame && <Matrices frame={frame} />}
    </Plate>
  );
}

export function Scheme({ name }: PlateProps) {
  const frame = useFrame();
  const eta = useExplorer(({ settings }) => settings.eta);
  const sketch = useMemo(() => {
    if (!frame) return undefined;
    const { grid, reference } = frame;
    const scale = { palette: 'wigner', limit: largestMagnitude(reference!.wigner) } as const;
    return imageSketch(fieldImage(reference!.wigner, grid, scale, 'W'), [grid.extent, grid.extent]);
  }, [frame]);
  const watch = (
    <button type="button" className="small" onClick={() => change({ view: { view: 'watch' } })}>
      Watch it measure
    </button>
  );
  return (
    <Plate name={name} layout="apparatus" tools={watch}>
      <div className="plate-scheme">
        <Apparatus eta={eta} phase={usePhi()} source={<SketchBox sketch={sketch} />} />
      </div>
      {frame && <Readings readingsKey={frame.readingsKey} />}
      {frame && <Marginal frame={frame} />}
    </Plate>
  );
}

export function ExactStates({ name }: PlateProps) {
  const frame = useFrame();
  const vacuum = stateNamed('vacuum', 'state');
  const shared = { grid: frame?.grid, palette: 'wigner', largest: 1 / Math.PI, draw: levelSets } as const;
  const title = !frame || frame.settings.state === 'fock:n=1' ? 'One photon' : 'Your state';
  const states = [
    { title, values: frame?.reference!.wigner },
    { title: 'Vacuum', values: frame && exactWigner(vacuum, frame.grid) },
  ];
  const facts = frame && {
    [`${title}: lowest W`]: formatFixed(frame.reference!.observables.wignerMinimum, 3),
    'Vacuum: lowest W': formatFixed(exactObservables(vacuum).wignerMinimum, 3),
  };
  return (
    <Plate name={name} layout="square" facts={facts} exact>
      {states.map((state, i) => (
        <FieldPanel key={i} {...shared} {...state} title={`${state.title} in 3-D`} raised />
      ))}
      {states.map((state, i) => (
        <FieldPanel key={i} {...shared} {...state} />
      ))}
    </Plate>
  );
}
