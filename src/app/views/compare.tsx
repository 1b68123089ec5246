import { useMemo, useSyncExternalStore } from 'react';
import { useStore } from 'zustand';
import { estimators, type Method } from '../../estimators/registry.ts';
import { scaleFor } from '../../figures/colour.ts';
import { seriesInk } from '../../figures/figure.ts';
import { difference, sharedLimit } from '../../figures/phase-space.ts';
import { MethodPicker } from '../controls/method-picker.tsx';
import { ViewChoice } from '../controls/view-control.tsx';
import { compareLanes } from '../engine/lanes.ts';
import { CutPanel } from '../panels/checks.tsx';
import { ReferenceMap } from '../panels/maps.tsx';
import { ColourBar } from '../plots/keys.tsx';
import { Placeholder } from '../plots/panel.tsx';
import { PhaseSpacePanel } from '../plots/phase-space-panel.tsx';
import { useSteady } from '../state/steady.ts';
import { useExplorer } from '../state/store.ts';
import { listedMethods, methodNames } from '../../studies/parameters.ts';
import { CompareTable } from './compare-table.tsx';
import { RunMessages } from './status.tsx';
import { NOT_REACHED } from './stopped.tsx';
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

function MethodMap({ method, errors, limit }: { method: Method; errors: boolean; limit: number }) {
  const { frame, outdated, problem, status } = useStore(compareLanes[method].store);
  const field = useMemo(
    () => (errors && frame?.reference ? difference(frame.wigner, frame.reference.wigner) : frame?.wigner),
    [frame, errors],
  );
  const title = estimators[method].label;
  if (!frame || !field)
    return (
      <Placeholder title={title}>
        {problem?.message ?? (status === 'stopped' ? NOT_REACHED : 'Computing…')}
      </Placeholder>
    );
  const look = errors
    ? ({ palette: 'error', label: 'ΔW' } as const)
    : ({ palette: 'wigner', label: 'W' } as const);
  return (
    <PhaseSpacePanel
      {...look}
      className="leading"
      keyless
      title={title}
      stale={outdated}
      field={field}
      grid={frame.grid}
      limit={limit}
    />
  );
}

export default function Compare() {
  const methods = listedMethods({ methods: useExplorer(({ view }) => view.methods) });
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
  const cuts = runs.flatMap(({ method, frame, outdated }) =>
    frame && !outdated
      ? [{ frame, label: estimators[method].label, ink: seriesInk(methodNames.indexOf(method)) }]
      : [],
  );
  const count = methods.length + (reference ? 1 : 0);

  return (
    <>
      <Toolbar />
      <div className="card upper" aria-busy={runs.some(({ status }) => status === 'working')}>
        <div className="toolbar inset">
          <MethodPicker chosen={methods} />
          <div className="tools spaced">
            <ColourBar
              scale={errors ? { palette: 'error', limit: errorLimit } : { palette: 'wigner', limit }}
              label={errors ? 'ΔW' : 'W'}
            />
            {reference && <ViewChoice name="compared" />}
          </div>
        </div>
        <div className="maps" data-count={count}>
          {reference && <ReferenceMap keyless={!errors} frame={frames[0]} limit={limit} />}
          {methods.map((method) => (
            <MethodMap key={method} method={method} errors={errors} limit={errors ? errorLimit : limit} />
          ))}
        </div>
      </div>
      <div className="card lower">
        <CompareTable runs={runs} reference={reference} />
        {methods.map((method) => (
          <RunMessages key={method} lane={compareLanes[method]} prefix={`${estimators[method].label}: `} />
        ))}
        <div className="panels">{cuts.length > 0 && <CutPanel cuts={cuts} />}</div>
      </div>
    </>
  );
}
