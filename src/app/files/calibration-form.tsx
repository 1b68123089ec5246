import { useId, useState } from 'react';
import { defaultSettings, settingParameters, type SettingKey } from '../../engine/settings.ts';
import { formatCount, formatFixed, formatNumber } from '../../numerics/format.ts';
import { photonsDetected, type RecordingSummary } from '../../measurement/calibration/summary.ts';
import { Fold } from '../controls/group.tsx';
import { plainNumber } from '../controls/number-text.ts';
import { Segmented } from '../controls/segmented.tsx';
import { typeset } from '../typeset.tsx';
import { answersOf, hasVacuum } from './draft.ts';
import { type Editing, Field, reveal, RevealedFault, SideFile } from './fields.tsx';

const CONVENTIONS: Partial<Record<number, [variance: string, meaning: string]>> = {
  0.25: ['¼', '[q, p] = i/2'],
  0.5: ['½', '[q, p] = i'],
  1: ['1', 'shot-noise units'],
};

const FOLDED: SettingKey[] = ['reversePhase', 'phaseShift', 'offset', 'clearance'];

/** The settings whose faults are shown beside them. */
export const ASKED = ['eta', 'vacuumVariance', 'phaseUnit'];

/** Keeps its own text, since "1" on the way to "1.7" is also one of the usual units. */
function OtherVariance({ value, onChange }: { value: string; onChange: (text: string) => void }) {
  const [typed, setTyped] = useState(value in CONVENTIONS ? '' : value);
  return (
    <label className="option other">
      <span>Another vacuum variance</span>
      <input
        type="text"
        autoComplete="off"
        value={typed === value ? typed : ''}
        onChange={(event) => {
          setTyped(event.target.value);
          onChange(event.target.value);
        }}
      />
    </label>
  );
}

/** Asks for what a file cannot tell: the efficiency, the units and, where it is unclear, the unit of phase. */
export function CalibrationForm(editing: Editing & { summary?: RecordingSummary }) {
  const { draft, inspection, summary, problem, edit, set } = editing;
  const { settings } = draft;
  const { vacuum } = inspection;
  const id = useId();
  const answers = answersOf(draft, inspection);
  const faultAt = (here: string) => problem?.setting === here && <RevealedFault message={problem.message} />;
  const typedEta = Number(plainNumber(answers.eta));
  const eta = typedEta >= settingParameters.eta.min && typedEta <= 1 ? typedEta : undefined;
  const photons = (detected: number) => {
    const shown = detected / (eta ?? 1);
    return `${Math.abs(shown) < 1000 ? formatFixed(shown, 2) : formatNumber(shown, 2)} photons${eta ? '' : ' detected'}`;
  };
  const asksOffset = summary?.faults.some(({ grave, setting }) => grave && setting === 'offset');
  const [first, last] =
    summary?.phaseRange?.map((phase) => formatNumber(Number(phase.toFixed(2)), 3, { trim: true })) ?? [];

  return (
    <section>
      <h3>Calibration</h3>
      <div>
        <div className="control-head">
          <label htmlFor={`${id}-eta`}>{typeset(settingParameters.eta.label)}</label>
          <input
            id={`${id}-eta`}
            type="text"
            inputMode="decimal"
            placeholder="0.1 to 1"
            autoComplete="off"
            aria-invalid={problem?.setting === 'eta'}
            value={answers.eta}
            onChange={(event) => edit({ eta: event.target.value })}
          />
        </div>
        {faultAt('eta') || (
          <p className="help">All the loss to correct for. With 1, the light is shown as detected.</p>
        )}
      </div>

      <fieldset>
        <legend>Units</legend>
        {summary && !hasVacuum(draft) && (
          <>
            {summary.conventions.map(({ vacuumVariance, meanPhotons, possible }) => (
              <label key={vacuumVariance} className="option">
                <input
                  type="radio"
                  name={id}
                  disabled={!possible}
                  checked={answers.vacuumVariance === String(vacuumVariance)}
                  onChange={() => edit({ vacuumVariance: String(vacuumVariance) })}
                />
                <span>Vacuum variance {CONVENTIONS[vacuumVariance]![0]}</span>
                <span className="help meaning">{typeset(CONVENTIONS[vacuumVariance]![1])}</span>
                <span className="outcome">{possible ? photons(meanPhotons) : 'impossible'}</span>
              </label>
            ))}
            <OtherVariance
              value={answers.vacuumVariance}
              onChange={(vacuumVariance) => edit({ vacuumVariance })}
            />
          </>
        )}
        <SideFile {...editing} part="vacuum" label="Vacuum recording" none="None" />
        {summary && vacuum && vacuum.variance > 0 && (
          <p className="option">
            <span>
              Variance {formatNumber(vacuum.variance, 3)}, from {formatCount(vacuum.count)} readings
            </span>
            <span className="outcome">{photons(photonsDetected(summary.power, vacuum.variance))}</span>
          </p>
        )}
        {faultAt('vacuumVariance') || (
          <p className="help">Wrong units give a plausible, wrong state. Check the photons.</p>
        )}
      </fieldset>

      {(first !== undefined || problem?.setting === 'phaseUnit') && (
        <div>
          <div className="control-head">
            <span className="question">
              {first === undefined ? 'Phases are in' : `Phases run from ${first} to ${last}, in`}
            </span>
            <Segmented
              label="Phase unit"
              choices={{ rad: 'Radians', deg: 'Degrees' }}
              value={settings.phaseUnit === 'auto' ? summary?.phaseUnit : settings.phaseUnit}
              onChange={(unit) => set({ phaseUnit: unit === summary?.phaseUnit ? 'auto' : unit })}
            />
          </div>
          {faultAt('phaseUnit')}
        </div>
      )}

      <Fold
        label="Direction, offset and electronic noise"
        changed={FOLDED.filter((name) => settings[name] !== defaultSettings[name]).length}
        faulty={asksOffset || FOLDED.some((name) => name === problem?.setting)}
      >
        {FOLDED.map((name) => (
          <div key={name} ref={name === problem?.setting ? reveal : undefined}>
            <Field {...editing} name={name} />
          </div>
        ))}
      </Fold>
    </section>
  );
}
