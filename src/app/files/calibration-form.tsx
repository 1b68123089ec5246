import { type FormEvent, useEffect, useId, useRef, useState } from 'react';
import type { FileSource } from '../../engine/session.ts';
import { settingParameters } from '../../engine/settings.ts';
import { formatFixed, formatNumber } from '../../figures/format.ts';
import type { RecordingSummary } from '../../measurement/calibration.ts';
import type { PhaseUnit } from '../../measurement/recording.ts';
import { InputError } from '../../parameters/input-error.ts';
import { Segmented } from '../controls/segmented.tsx';
import type { Run } from '../engine/lane.ts';
import { change, useExplorer } from '../state/store.ts';
import { typeset } from '../typeset.tsx';
import { type Answers, knownAnswers, QUESTIONS, settingsFrom, tryOut } from './answers.ts';

const CONVENTIONS: Partial<Record<number, [variance: string, meaning: string]>> = {
  0.25: ['¼', '[q, p] = i/2'],
  0.5: ['½', '[q, p] = i'],
  1: ['1', 'shot-noise units'],
};

interface FormProps {
  source: FileSource;
  phases: string;
  summary: RecordingSummary;
  onPhaseUnit: (unit: PhaseUnit) => void;
  onDone: () => void;
}

/** Asks for what a file cannot tell: the efficiency, the units and, where it is unclear, the unit of phase. */
export function CalibrationForm({ source, phases, summary, onPhaseUnit, onDone }: FormProps) {
  const [answers, setAnswers] = useState(() => knownAnswers(summary));
  const [problem, setProblem] = useState<Run['problem']>();
  const [busy, setBusy] = useState(false);
  const efficiency = useRef<HTMLInputElement>(null);
  const id = useId();
  useEffect(() => efficiency.current!.focus(), []);

  const answer = (part: Partial<Answers>) => {
    setAnswers({ ...answers, ...part });
    setProblem(undefined);
  };
  const submit = async (event: FormEvent) => {
    event.preventDefault();
    setBusy(true);
    try {
      const settings = settingsFrom(answers, phases);
      if (settings.phaseUnit === summary.phaseUnit) settings.phaseUnit = 'auto';
      const refusal = await tryOut(settings, source);
      if (refusal || !efficiency.current) return setProblem(refusal);
      change({
        settings,
        source,
        view: useExplorer.getState().awaitsFiles ? {} : { zoom: '', map: 'uncertainty' },
      });
      useExplorer.setState({ notice: undefined });
      onDone();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      setProblem(error);
    } finally {
      setBusy(false);
    }
  };
  const place = problem?.setting && problem.setting in QUESTIONS ? problem.setting : 'other';
  const faultAt = (here: string) =>
    problem &&
    place === here && (
      <p className="fault" role="alert">
        {problem.message}
      </p>
    );

  const eta =
    Number(answers.eta) >= settingParameters.eta.min && Number(answers.eta) <= 1
      ? Number(answers.eta)
      : undefined;
  const isUsual = answers.vacuumVariance in CONVENTIONS;
  const [first, last] = summary.phaseRange.map((phase) => formatNumber(phase, 3, { trim: true }));
  return (
    <form onSubmit={(event) => void submit(event)}>
      <div>
        <div className="control-head">
          <label htmlFor={`${id}-eta`}>{typeset(settingParameters.eta.label)}</label>
          <input
            ref={efficiency}
            id={`${id}-eta`}
            type="text"
            placeholder="0.1 to 1"
            autoComplete="off"
            aria-invalid={place === 'eta'}
            value={answers.eta}
            onChange={(event) => answer({ eta: event.target.value })}
          />
        </div>
        {faultAt('eta') || (
          <p className="help">All the loss to correct for. With 1, the light is shown as detected.</p>
        )}
      </div>

      <fieldset>
        <legend>Units</legend>
        {summary.conventions.map(({ vacuumVariance, meanPhotons, possible }) => (
          <label key={vacuumVariance} className="option">
            <input
              type="radio"
              name={id}
              disabled={!possible}
              checked={answers.vacuumVariance === String(vacuumVariance)}
              onChange={() => answer({ vacuumVariance: String(vacuumVariance) })}
            />
            <span>Vacuum variance {CONVENTIONS[vacuumVariance]![0]}</span>
            <span className="help">{typeset(CONVENTIONS[vacuumVariance]![1])}</span>
            <span className="outcome">
              {possible
                ? `${formatFixed(meanPhotons / (eta ?? 1), 2)} photons${eta ? '' : ' detected'}`
                : 'impossible: too quiet'}
            </span>
          </label>
        ))}
        <OtherVariance
          usual={isUsual}
          value={answers.vacuumVariance}
          onChange={(vacuumVariance) => answer({ vacuumVariance })}
        />
        {faultAt('vacuumVariance') || (
          <p className="help">Wrong units give a plausible, wrong state. Check the photon numbers.</p>
        )}
      </fieldset>

      <div>
        <div className="control-head">
          <span className="question">
            Phases run from {first} to {last}, in
          </span>
          <Segmented
            label="Phase unit"
            choices={{ rad: 'Radians', deg: 'Degrees' }}
            value={answers.phaseUnit as PhaseUnit}
            onChange={(phaseUnit) => {
              answer({ phaseUnit });
              onPhaseUnit(phaseUnit);
            }}
          />
        </div>
        {faultAt('phaseUnit')}
      </div>

      {faultAt('other')}
      <footer>
        <button type="button" onClick={onDone}>
          Cancel
        </button>
        <button type="submit" className="primary" disabled={busy}>
          Reconstruct
        </button>
      </footer>
    </form>
  );
}

/** Keeps its own text, since "1" on the way to "1.7" is also one of the usual units. */
function OtherVariance({
  usual,
  value,
  onChange,
}: {
  usual: boolean;
  value: string;
  onChange: (text: string) => void;
}) {
  const [typed, setTyped] = useState(usual ? '' : value);
  return (
    <label className="option other">
      <span>Another vacuum variance, as measured</span>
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
