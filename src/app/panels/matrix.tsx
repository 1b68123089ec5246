import { useMemo } from 'react';
import type { Frame } from '../../engine/frame.ts';
import { type Palette, scaleFor } from '../../figures/colour.ts';
import { matrixDifference, matrixFigure, matrixPart, partLabels } from '../../figures/matrix.ts';
import { levelsWorthShowing } from '../../figures/photons.ts';
import { largestMagnitude } from '../../numerics/grid.ts';
import { type ComplexMatrix, resized } from '../../numerics/matrix.ts';
import { photonProbabilities } from '../../quantum/density-matrix.ts';
import { DimensionSwitch } from '../controls/dimension-switch.tsx';
import { ViewChoice } from '../controls/view-control.tsx';
import { ColourBar } from '../plots/keys.tsx';
import { Panel, Placeholder } from '../plots/panel.tsx';
import { Plot } from '../plots/plot.tsx';
import { Relief } from '../plots/relief.tsx';
import { useWebGl } from '../plots/webgl.ts';
import { useSteady } from '../state/steady.ts';
import { useExplorer } from '../state/store.ts';
import { CellReadout } from './cell-readout.tsx';
import { NeedsMatrix } from './needs-matrix.tsx';

const phaseKey = (
  <>
    <span className="help">phase</span>
    <ColourBar scale={{ palette: 'phase', limit: Math.PI }} label="the phase of an element" />
  </>
);

function MatrixPanel({
  title,
  rho,
  palette,
  largest,
}: {
  title: string;
  rho: ComplexMatrix;
  palette: Palette;
  largest: number;
}) {
  const part = useExplorer(({ view }) => view.part);
  const wanted = useExplorer(({ view }) => view.matrix === 'bars');
  const raised = useWebGl(wanted) && wanted;
  const limit = useSteady(scaleFor(palette, largest).limit);
  const figure = useMemo(
    () => matrixFigure(rho, part, { palette: part === 'polar' ? 'phase' : palette, limit }, title),
    [rho, part, palette, limit, title],
  );
  const bar = (
    <>
      <ColourBar
        scale={{ palette: part === 'polar' ? 'strength' : palette, limit }}
        label={partLabels[part]}
      />
      {part === 'polar' && <div className="tools shared-key">{phaseKey}</div>}
    </>
  );
  return (
    <Panel title={title} tools={!raised && bar} className="square">
      {raised ? (
        <Relief figure={figure} />
      ) : (
        <Plot figure={figure} overlay={(layout) => <CellReadout image={figure.image!} layout={layout} />} />
      )}
    </Panel>
  );
}

export default function Matrices({ frame: { rho, reference } }: { frame: Frame }) {
  const part = useExplorer(({ view }) => view.part);
  const known = [reference?.rho, rho].filter((matrix) => matrix !== undefined);
  const size = useSteady(
    Math.min(
      levelsWorthShowing(...known.map(photonProbabilities)),
      Math.max(...known.map((matrix) => matrix.size), 2),
    ),
  );
  const truth = reference?.rho;
  const [shownTruth, shown, gap] = useMemo(
    () => [
      truth && resized(truth, size),
      rho && resized(rho, size),
      truth && rho && matrixDifference(rho, truth, size),
    ],
    [truth, rho, size],
  );
  const largestOf = (matrix?: ComplexMatrix) => (matrix ? largestMagnitude(matrixPart(matrix, 'polar')) : 0);
  const largest = Math.max(largestOf(shownTruth), largestOf(shown));

  return (
    <>
      <div className="tools tab-tools">
        {part === 'polar' && phaseKey}
        <ViewChoice name="part" />
        <DimensionSwitch name="matrix" raised="bars" />
      </div>
      <div className="panels">
        {shownTruth && (
          <MatrixPanel
            title={reference!.kind === 'truth' ? 'True ρ' : 'Target ρ'}
            rho={shownTruth}
            palette="wigner"
            largest={largest}
          />
        )}
        {shown ? (
          <MatrixPanel title="Estimated ρ" rho={shown} palette="wigner" largest={largest} />
        ) : (
          <Placeholder title="Estimated ρ" className="wide">
            <NeedsMatrix>This method estimates W directly, with no density matrix.</NeedsMatrix>
          </Placeholder>
        )}
        {gap && <MatrixPanel title="Difference" rho={gap} palette="error" largest={largestOf(gap)} />}
      </div>
    </>
  );
}
