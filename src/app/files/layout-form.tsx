import type { Part } from '../../engine/inspection.ts';
import { settingParameters, type Settings } from '../../engine/settings.ts';
import { formatCount } from '../../numerics/format.ts';
import { Choice, type Editing, Field, listsIn, SideFile } from './fields.tsx';

const PHASE_SOURCES: [string, string][] = [
  ['given', 'The files, or a list'],
  ['scan', 'A scan along the trace'],
  ['none', 'None: phase-averaged'],
];

const RAMP = {
  label: 'Ramp of phases',
  help: 'FROM:TO, the degrees at the trace’s two ends. Left empty, the phase is fitted.',
};
const LISTED = {
  label: 'Phases, if the files give none',
  help: 'Degrees for each file, column or row: 0,30,60 or evenly spaced as 0:60.',
};

const shapeOf = ({ shape }: Part) =>
  shape
    ? shape
        .filter((length, k) => length > 1 || k === 0)
        .map(formatCount)
        .join(' × ')
    : 'cannot be read';

/** The files or arrays, when they are not all one series. */
export function Parts({ inspection: { parts }, draft, set }: Editing) {
  if (parts.length < 2) return null;
  const { vacuumFrom, modeFrom } = draft.settings;
  const roleOf = ({ pattern }: Part) =>
    pattern === vacuumFrom ? 'vacuum' : pattern === modeFrom ? 'mode' : undefined;
  const open = parts.filter((part) => !roleOf(part));
  const use = (used: Part[]) =>
    set({ only: used.length === open.length ? '' : used.map(({ pattern }) => pattern).join(',') });
  const used = open.filter((part) => part.used);
  return (
    <fieldset className="parts">
      <legend className="unseen">The files and arrays to use</legend>
      {parts.map((part) => (
        <div key={part.pattern} className="option">
          <label>
            <input
              type="checkbox"
              checked={part.used || !!roleOf(part)}
              disabled={!!roleOf(part) || (part.used && used.length === 1)}
              onChange={() => use(open.filter((other) => other.used !== (other === part)))}
            />
            {part.count > 1 ? `${part.label} and ${part.count - 1} like it` : part.label}
          </label>
          {roleOf(part) && <span className="role">{roleOf(part)}</span>}
          <span className="help">{shapeOf(part)}</span>
          {open.length > 2 && !roleOf(part) && (
            <button
              type="button"
              className="small"
              aria-label={`Only ${part.label}`}
              onClick={() => use([part])}
            >
              Only
            </button>
          )}
        </div>
      ))}
    </fieldset>
  );
}

/** What the numbers are, and where their phases come from. A choice is offered only where it can matter. */
export function LayoutForm(editing: Editing) {
  const { draft, inspection, problem, set } = editing;
  const { settings, source } = draft;
  const { layout, scan, phaseAveraged, phases } = settings;
  const faulty = (...keys: string[]) => keys.includes(problem?.setting ?? '');
  const { columns, parts: all } = listsIn(inspection);
  const others = all.filter(([pattern]) => pattern !== settings.vacuumFrom && pattern !== settings.modeFrom);
  const parts = others.length > 1 ? others : [];
  const areTraces = layout.startsWith('trace') || !!source.mode || !!settings.modeFrom;
  const column = (key: 'phaseColumn' | 'quadratureColumn' | 'referenceColumn', label: string) =>
    (columns.length + parts.length > 0 || !!settings[key]) && (
      <Choice
        label={`${label} ${columns.length > 0 ? 'column' : 'list'}`}
        value={settings[key]}
        choices={[['', 'Automatic'], ...columns, ...parts]}
        invalid={faulty(key)}
        onChange={(value) => set({ [key]: value })}
      />
    );
  const setPhaseSource = (from: string) =>
    set({
      scan: from === 'scan',
      phaseAveraged: from === 'none',
      phases: '',
      phaseColumn: '',
      referenceColumn: '',
      scanFit: 'auto',
      phaseUnit: 'auto',
    });
  const hasOwnPhases = inspection.table?.used?.phase !== undefined;
  return (
    <section>
      <h3>Layout</h3>
      <Choice
        label="The table is"
        value={layout}
        choices={Object.entries(settingParameters.layout.choices)}
        invalid={faulty('layout')}
        onChange={(value) => set({ layout: value as Settings['layout'] })}
      />
      {areTraces && <SideFile {...editing} part="mode" label="Temporal mode" none="Find it" />}
      <Choice
        label="Phases from"
        value={scan ? 'scan' : phaseAveraged ? 'none' : 'given'}
        choices={PHASE_SOURCES}
        invalid={faulty('scan', 'phaseAveraged')}
        onChange={setPhaseSource}
      />
      {!scan && !phaseAveraged && column('phaseColumn', 'Phase')}
      {(!areTraces || parts.length > 0) && column('quadratureColumn', 'Quadrature')}
      {scan && column('referenceColumn', 'Reference')}
      {scan && !phases && !settings.referenceColumn && (
        <Choice
          label={settingParameters.scanFit.label}
          value={settings.scanFit}
          choices={Object.entries(settingParameters.scanFit.choices)}
          onChange={(value) => set({ scanFit: value as Settings['scanFit'] })}
        />
      )}
      {!phaseAveraged && (!hasOwnPhases || phases) && (
        <Field {...editing} name="phases" wording={scan ? RAMP : LISTED} />
      )}
      {(faulty('counts') || settings.counts !== 'stated') && <Field {...editing} name="counts" />}
      {(faulty('skipBadRows') || settings.skipBadRows) && <Field {...editing} name="skipBadRows" />}
    </section>
  );
}
