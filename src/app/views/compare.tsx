import { useMemo, useSyncExternalStore } from 'react';
import { useStore } from 'zustand';
import { estimators, type Method } from '../../estimators/registry.ts';
import { scaleFor } from '../../figures/colour.ts';
import { formatNumber } from '../../figures/format.ts';
import { difference, sharedLimit } from '../../figures/phase-space.ts';
import { Segmented } from '../controls/segmented.tsx';
import { compareLanes } from '../engine/lanes.ts';
import { ReferenceMap } from '../panels/maps.tsx';
import { Placeholder } from '../plots/panel.tsx';
import { PhaseSpacePanel } from '../plots/phase-space-panel.tsx';
import { useSteady } from '../state/steady.ts';
import { change, useExplorer } from '../state/store.ts';
import { comparedMethods, methodNames } from '../state/view.ts';
import { typeset } from '../typeset.tsx';
import { Quantity } from './numbers.tsx';
import { Messages, Status } from './status.tsx';
import { Toolbar } from './toolbar.tsx';

let revision = 0;

function onAnyRun(listener: () => void) {
  const stops = Object.values(compareLanes).map(({ store }) =>
    store.subscribe(() => {
      revision++;
      listener();
    }),
  );
  return () => stops.forEach((stop) => stop());
}

function MethodPicker({ chosen }: { chosen: Method[] }) {
  const toggle = (method: Method) => {
    const next = methodNames.filter((name) => chosen.includes(name) !== (name === method));
    const { settings } = useExplorer.getState();
    change({
      view: { methods: next.join(',') },
      settings: { method: next.includes(settings.method) ? settings.method : next[0] },
    });
  };
  return (
    <div className="choices pills ticked" role="group" aria-label="Methods compared">
      {methodNames.map((method) => (
        <label key={method} title={estimators[method].explanation}>
          <input
            type="checkbox"
            checked={chosen.includes(method)}
            disabled={chosen.length === 1 && chosen[0] === method}
            onChange={() => toggle(method)}
          />
          {estimators[method].label}
        </label>
      ))}
    </div>
  );
}

function MethodMap({ method, errors, limit }: { method: Method; errors: boolean; limit: number }) {
  const { frame, outdated, problem } = useStore(compareLanes[method].store);
  const field = useMemo(
    () => (errors && frame?.reference ? difference(frame.wigner, frame.reference.wigner) : frame?.wigner),
    [frame, errors],
  );
  const title = estimators[method].label;
  if (!frame || !field) return <Placeholder title={title}>{problem?.message}</Placeholder>;
  const look = errors
    ? ({ palette: 'error', label: 'ΔW' } as const)
    : ({ palette: 'wigner', label: 'W' } as const);
  return (
    <PhaseSpacePanel
      {...look}
      className="leading"
      title={title}
      stale={outdated}
      field={field}
      grid={frame.grid}
      limit={limit}
    />
  );
}

const COLUMNS = { fidelity: 'Fidelity', negativeVolume: 'Negative volume', wignerOrigin: 'W(0,0)' };

export default function Compare() {
  const methods = comparedMethods({ methods: useExplorer(({ view }) => view.methods) });
  const compared = useExplorer(({ view }) => view.compared);
  useSyncExternalStore(onAnyRun, () => revision);
  const runs = methods.map((method) => ({ method, ...compareLanes[method].store.getState() }));
  const current = runs.flatMap(({ frame, outdated }) => (frame && !outdated ? [frame] : []));
  const frames = current.length > 0 ? current : runs.flatMap(({ frame }) => frame ?? []);
  const reference = frames.at(0)?.reference;
  const errors = compared === 'errors' && !!reference;

  const limit = useSteady(
    scaleFor(
      'wigner',
      sharedLimit(
        frames.map(({ wigner }) => wigner),
        reference?.wigner,
      ),
    ).limit,
  );
  const errorLimit = useSteady(
    scaleFor('error', Math.max(...frames.map(({ error }) => error?.sup ?? 0))).limit,
  );
  const least = (norm: 'sup' | 'l2') => Math.min(...current.map(({ error }) => error?.[norm] ?? Infinity));
  const count = methods.length + (reference ? 1 : 0);
  const noun = reference?.kind === 'target' ? 'difference' : 'error';

  return (
    <>
      <Toolbar />
      <div className="card upper" aria-busy={runs.some(({ status }) => status === 'working')}>
        <div className="toolbar inset">
          <MethodPicker chosen={methods} />
          {reference && (
            <Segmented
              label="Maps compared"
              choices={{ estimates: 'Estimates', errors: noun === 'error' ? 'Errors' : 'Differences' }}
              value={compared}
              onChange={(next) => change({ view: { compared: next } })}
            />
          )}
        </div>
        <div className="maps" data-count={count}>
          {reference && <ReferenceMap frame={frames[0]} limit={limit} />}
          {methods.map((method) => (
            <MethodMap key={method} method={method} errors={errors} limit={errors ? errorLimit : limit} />
          ))}
        </div>
      </div>
      <div className="card lower">
        <div className="table roomy" role="region" aria-label="The methods in numbers" tabIndex={0}>
          <table>
            <thead>
              <tr>
                {[
                  'Method',
                  ...(reference ? [`Sup ${noun}`, `L² ${noun}`] : []),
                  ...Object.values(COLUMNS).slice(reference ? 0 : 1),
                  'Time',
                ].map((label) => (
                  <th key={label} scope="col">
                    {typeset(label)}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {runs.map(({ method, frame: last, outdated }) => {
                const frame = outdated ? undefined : last;
                return (
                  <tr key={method}>
                    <th scope="row">
                      {estimators[method].label}{' '}
                      {frame?.physical === false && <span className="badge">Not a physical state</span>}
                    </th>
                    {reference &&
                      (['sup', 'l2'] as const).map((norm) => (
                        <td key={norm} className={frame?.error?.[norm] === least(norm) ? 'best' : undefined}>
                          {formatNumber(frame?.error?.[norm] ?? NaN, 2)}
                        </td>
                      ))}
                    {Object.keys(COLUMNS)
                      .slice(reference ? 0 : 1)
                      .map((name) => (
                        <td key={name}>
                          <Quantity measured={frame?.observables[name]} />
                        </td>
                      ))}
                    <td className="time">
                      <Status lane={compareLanes[method]} />
                    </td>
                  </tr>
                );
              })}
              {reference && (
                <tr className="reference">
                  <th scope="row">{reference.kind === 'truth' ? 'True state' : 'Target state'}</th>
                  <td colSpan={3} />
                  <td>{formatNumber(reference.observables.negativeVolume)}</td>
                  <td>{formatNumber(reference.observables.wignerOrigin)}</td>
                  <td />
                </tr>
              )}
            </tbody>
          </table>
        </div>
        {methods.map((method) => (
          <Messages key={method} lane={compareLanes[method]} prefix={`${estimators[method].label}: `} />
        ))}
      </div>
    </>
  );
}
