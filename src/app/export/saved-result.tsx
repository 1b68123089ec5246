import { useMemo } from 'react';
import { cautionsOf } from '../../engine/cautions.ts';
import type { Frame } from '../../engine/frame.ts';
import type { Result } from '../../engine/result.ts';
import { frameOf } from '../../engine/saved-frame.ts';
import { InputError } from '../../parameters/input-error.ts';
import { PinButton } from '../classroom/pin-button.tsx';
import { DimensionSwitch } from '../controls/dimension-switch.tsx';
import { Messages } from '../messages.tsx';
import { CutPanel, VerdictPanel } from '../panels/checks.tsx';
import { Maps } from '../panels/maps.tsx';
import Matrices from '../panels/matrix.tsx';
import Report from '../panels/report.tsx';
import { Tabbed } from '../panels/tabbed.tsx';
import { Draws, Traces, useTraced } from '../panels/traces.tsx';
import { useExplorer } from '../state/store.ts';
import { Numbers } from '../views/numbers.tsx';
import { useSavedResult } from './saved-results.ts';

function Lower({ frame, result: { fit, mixing } }: { frame: Frame; result: Result }) {
  const { chains } = useTraced(frame);
  return (
    <div className="card lower">
      <Tabbed
        report={<Report frame={frame} />}
        matrix={frame.rho && <Matrices frame={frame} />}
        checks={
          <div className="panels">
            <CutPanel cuts={[{ frame, label: 'estimate', ink: 'estimate' }]} />
            {fit && <VerdictPanel fit={fit} />}
          </div>
        }
        posterior={
          chains && (
            <div className="panels">
              <Draws frame={frame} />
              <Traces frame={frame} mixings={mixing} />
            </div>
          )
        }
      />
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
  const pinned = useExplorer(({ view }) => view.pinned !== '');
  const { frame, fault } = useMemo(() => comparedWith(result, target), [result, target]);
  return (
    <>
      <div className="toolbar">
        <p className="help">A saved result. It holds no readings, so its settings cannot be changed.</p>
        <div className="tools">
          {pinned && <PinButton />}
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
        <Messages fault={fault} warnings={cautionsOf(result)} />
      </div>
      <Lower frame={frame} result={result} />
    </>
  );
}
