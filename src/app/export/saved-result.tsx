import './saved.css';
import { useMemo } from 'react';
import { cautionsOf } from '../../engine/cautions.ts';
import type { Frame } from '../../engine/frame.ts';
import type { Result } from '../../engine/result.ts';
import { frameOf } from '../../engine/saved-frame.ts';
import { formatCount, formatFixed } from '../../figures/format.ts';
import { histogramFigure, traceFigure } from '../../figures/posterior.ts';
import { InputError } from '../../parameters/input-error.ts';
import { Segmented } from '../controls/segmented.tsx';
import { ViewChoice } from '../controls/setting.tsx';
import { CutPanel, VerdictPanel } from '../panels/checks.tsx';
import { Maps } from '../panels/maps.tsx';
import Matrices from '../panels/matrix.tsx';
import Report from '../panels/report.tsx';
import { RHat, useTraced } from '../panels/traces.tsx';
import { FigurePanel } from '../plots/panel.tsx';
import { change, useExplorer } from '../state/store.ts';
import { viewParameters } from '../state/view.ts';
import { Numbers } from '../views/numbers.tsx';
import { DimensionSwitch } from '../views/toolbar.tsx';
import { useSavedResult } from './saved-results.ts';

interface Shown {
  frame: Frame;
  result: Result;
}

function Chains({ frame, result }: Shown) {
  const { name, chains, label, truth } = useTraced(frame);
  const mixing = result.mixing?.[name];
  return (
    <>
      <div className="tools tab-tools">
        <ViewChoice name="traced" />
      </div>
      {chains && (
        <div className="panels">
          <FigurePanel title="Posterior" figure={histogramFigure(chains, label, truth)} />
          <FigurePanel title="Chains" className="wide" figure={traceFigure(chains, label, truth)}>
            <p className="legend">
              {mixing && Number.isFinite(mixing.rHat) && (
                <span>
                  <RHat /> {formatFixed(mixing.rHat, 3)}, {formatCount(mixing.bulk)} effective draws
                </span>
              )}
              <b>{result.converged ? 'converged' : 'not converged'}</b>
            </p>
          </FigurePanel>
        </div>
      )}
    </>
  );
}

function Checks({ frame, result: { fit } }: Shown) {
  return (
    <div className="panels">
      <CutPanel cuts={[{ frame, label: 'estimate', ink: 'estimate' }]} />
      {fit && <VerdictPanel fit={fit} />}
    </div>
  );
}

const panels = { report: Report, matrix: Matrices, checks: Checks, posterior: Chains };

function Lower({ frame, result }: Shown) {
  const asked = useExplorer(({ view }) => view.panel);
  const { report, matrix, checks, posterior } = viewParameters.panel.choices;
  const choices = { report, ...(frame.rho && { matrix }), checks, ...(frame.draws && { posterior }) };
  const panel = (asked in choices ? asked : 'report') as keyof typeof panels;
  const Panels = panels[panel];
  return (
    <div className="card lower saved">
      <div className="toolbar">
        <Segmented
          look="tabs"
          label={viewParameters.panel.label}
          choices={choices}
          value={panel}
          onChange={(next) => change({ view: { panel: next } })}
        />
      </div>
      <Panels frame={frame} result={result} />
    </div>
  );
}

function comparedWith(result: Result, target: string): { frame: Frame; fault?: string } {
  try {
    return { frame: frameOf(result, target) };
  } catch (error) {
    if (error instanceof InputError) return { frame: frameOf(result, ''), fault: error.message };
    throw error;
  }
}

/** A result file, shown as it was saved. Nothing is estimated again, since it holds no readings. */
export default function SavedResult() {
  const result = useSavedResult()!;
  const target = useExplorer(({ settings }) => settings.target);
  const { frame, fault } = useMemo(() => comparedWith(result, target), [result, target]);
  return (
    <>
      <div className="toolbar">
        <p className="help">A saved result. It holds no readings, so its settings cannot be changed.</p>
        <div className="tools">
          <DimensionSwitch name="display" raised="surface" />
        </div>
      </div>
      <div className="card upper" aria-busy={false}>
        <div className="maps">
          <Maps frame={frame} />
        </div>
        <div className="numbers">
          <Numbers frame={frame} />
        </div>
        <div className="messages">
          {fault && (
            <p className="fault" role="alert">
              {fault}
            </p>
          )}
          {cautionsOf(result).map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </div>
      </div>
      <Lower frame={frame} result={result} />
    </>
  );
}
