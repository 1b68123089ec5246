import { type ReactNode, useMemo, useState } from 'react';
import type { Frame } from '../../engine/frame.ts';
import {
  type Atom,
  type BayesDiagnostics,
  CONVERGED_DRAWS,
  CONVERGED_R_HAT,
} from '../../estimators/bayes/diagnostics.ts';
import { formatCount, formatFixed, formatNumber } from '../../numerics/format.ts';
import { atomsFigure, latticeFigure, waveFunctionFigure } from '../../figures/posterior.ts';
import { ViewChoice } from '../controls/view-control.tsx';
import { IconButton } from '../icons.tsx';
import { FigurePanel, Panel } from '../plots/panel.tsx';
import { lessMotion, useTicks } from '../state/ticks.ts';
import { viewParameters } from '../state/view.ts';
import { Facts } from './facts.tsx';
import { Draws, RHat } from './traces.tsx';

function Atoms({ draws, extent }: { draws: Atom[][]; extent: number }) {
  const [playing, setPlaying] = useState(!lessMotion.matches);
  const shown = useTicks(playing, 160) % draws.length;
  const figure = useMemo(() => atomsFigure(draws, shown, extent), [draws, shown, extent]);
  const toggle = (
    <IconButton
      icon={playing ? 'pause' : 'play'}
      label={playing ? 'Hold the atoms still' : 'Move the atoms'}
      onClick={() => setPlaying(!playing)}
    />
  );
  return <FigurePanel title="Atoms of the mixture" className="square" tools={toggle} figure={figure} />;
}

function Convergence({ diagnostics, children }: { diagnostics: BayesDiagnostics; children: ReactNode }) {
  const { mixing, chains, kept, divergences, acceptance } = diagnostics;
  const names: Partial<Record<string, string>> = viewParameters.traced.choices;
  const rows = Object.entries(mixing).filter(([, { rHat }]) => Number.isFinite(rHat));
  const facts = [
    `${chains} chains of ${formatCount(kept)} draws`,
    `${formatFixed(100 * acceptance, 0)}% of moves accepted`,
    `${formatCount(divergences)} divergent`,
  ];
  return (
    <Panel title="Convergence" className="prose">
      <table>
        <thead>
          <tr>
            <th scope="col">Quantity</th>
            <th scope="col">
              <RHat />
            </th>
            <th scope="col">Bulk</th>
            <th scope="col">Tails</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, { rHat, bulk, tail }]) => (
            <tr key={name}>
              <th scope="row">{names[name] ?? name}</th>
              <td className={rHat < CONVERGED_R_HAT ? undefined : 'short'}>{formatFixed(rHat, 3)}</td>
              {[bulk, tail].map((draws, i) => (
                <td key={i} className={draws >= CONVERGED_DRAWS ? undefined : 'short'}>
                  {Number.isFinite(draws) ? formatCount(Math.floor(draws)) : '–'}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p className="help">
        Converged means <RHat /> below {CONVERGED_R_HAT} and {CONVERGED_DRAWS} effective draws.{' '}
        {kept > 0 && `${facts.join('; ')}.`}
      </p>
      {children}
    </Panel>
  );
}

export default function Posterior({ frame }: { frame: Frame }) {
  const diagnostics = frame.diagnostics as BayesDiagnostics;
  const { atoms, lattice, waveFunction, averages } = diagnostics;
  const facts = Object.entries(averages).map(([label, mean]) => [label, formatNumber(mean, 3)] as const);
  const parts = <Facts facts={Object.fromEntries(facts)} />;
  const apart = facts.length > 2;
  return (
    <>
      <div className="tools tab-tools">
        <ViewChoice name="traced" />
      </div>
      <div className="panels">
        <Draws frame={frame} />
        {!!atoms?.length && <Atoms draws={atoms} extent={frame.grid.extent} />}
        {!!lattice?.length && (
          <FigurePanel title="Wilson lattice" className="square" figure={latticeFigure(lattice)} />
        )}
        {waveFunction && <FigurePanel title="Wave function" figure={waveFunctionFigure(waveFunction)} />}
        {apart && (
          <Panel title="An average draw" className="prose">
            {parts}
          </Panel>
        )}
        <Convergence diagnostics={diagnostics}>{!apart && parts}</Convergence>
      </div>
    </>
  );
}
