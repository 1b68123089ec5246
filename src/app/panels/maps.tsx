import { lazy, useMemo } from 'react';
import { useStore } from 'zustand';
import type { Frame } from '../../engine/frame.ts';
import { scaleFor } from '../../figures/colour.ts';
import { difference, peakOf, sharedLimit } from '../../figures/phase-space.ts';
import { isHidden, type panelNames, showsPanel } from '../classroom/parameters.ts';
import { pinnedLane } from '../classroom/pin.ts';
import { StatePicker } from '../controls/state-picker.tsx';
import { Later } from '../later.tsx';
import { Placeholder } from '../plots/panel.tsx';
import { PhaseSpacePanel } from '../plots/phase-space-panel.tsx';
import { useLast, useSteady } from '../state/steady.ts';
import { change, useExplorer } from '../state/store.ts';
import { useTicks } from '../state/ticks.ts';
import { type View, viewParameters } from '../state/view.ts';

const PinnedMap = lazy(async () => ({ default: (await import('../classroom/pinned.tsx')).PinnedMap }));

/** A map's title, as a menu of what else it can show. */
function TitleMenu({
  name,
  value,
  choices,
}: {
  name: 'map' | 'posterior';
  value: string;
  choices: Record<string, string>;
}) {
  return (
    <select
      aria-label={viewParameters[name].label}
      value={value}
      onChange={(event) => change({ view: { [name]: event.target.value } })}
    >
      {Object.entries(choices).map(([choice, text]) => (
        <option key={choice} value={choice}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function ReferenceMap({
  frame: { reference, grid },
  ...scale
}: {
  frame: Frame;
  limit: number;
  keyless?: boolean;
}) {
  const hidden = useExplorer(({ view }) => isHidden(view));
  const target = hidden ? 'Your guess' : 'Target state';
  if (!reference) {
    return (
      <Placeholder title={target} className="no-target">
        {hidden
          ? 'Which state does the estimate look like?'
          : 'Measured light has no known truth. Choose a state to compare it with.'}
        <StatePicker setting="target" />
      </Placeholder>
    );
  }
  const title = reference.kind === 'truth' ? 'True state' : target;
  return (
    <PhaseSpacePanel
      title={title}
      field={reference.wigner}
      grid={grid}
      palette="wigner"
      {...scale}
      label="W"
    />
  );
}

function EstimateMap({
  frame: { wigner, grid, diagnostics, settings },
  limit,
}: {
  frame: Frame;
  limit: number;
}) {
  const shown = useExplorer(({ view }) => view.posterior);
  const singles = diagnostics.kind === 'bayes' && shown === 'draws' ? diagnostics.singles : undefined;
  const tick = useTicks(!!singles, 250);
  const single = singles?.wigner[tick % singles.wigner.length];
  const whole = { className: 'leading', palette: 'wigner', limit, label: 'W' } as const;
  if (diagnostics.kind !== 'bayes')
    return <PhaseSpacePanel {...whole} title="Estimate" field={wigner} grid={grid} />;

  const centre = settings.method === 'fock-series' ? 'centre' : 'mean';
  const mean = `${settings.priorOnly ? 'Prior' : 'Posterior'} ${centre}`;
  const choices = { ...viewParameters.posterior.choices, mean };
  return (
    <PhaseSpacePanel
      {...whole}
      title={choices[shown]}
      heading={<TitleMenu name="posterior" value={shown} choices={choices} />}
      field={single ?? wigner}
      grid={single ? singles.grid : grid}
    />
  );
}

const looks = {
  error: { palette: 'error', label: 'ΔW' },
  absolute: { palette: 'amount', label: '|ΔW|' },
  uncertainty: { palette: 'amount', label: 's.d.' },
  negative: { palette: 'amount', label: 'chance' },
} as const;

function ThirdMap({ frame }: { frame: Frame }) {
  const { wigner, reference, uncertainty, diagnostics, grid, stage } = frame;
  const asked = useExplorer(({ view }) => view.map);
  const { error, absolute, negative, ...always } = viewParameters.map.choices;
  const choices = {
    ...(reference &&
      (reference.kind === 'truth'
        ? { error, absolute }
        : { error: 'Difference', absolute: 'Absolute difference' })),
    ...always,
    ...(diagnostics.kind === 'bayes' && { negative }),
  };
  const map: View['map'] = asked in choices ? asked : 'uncertainty';
  const chance = diagnostics.kind === 'bayes' ? diagnostics.negative : undefined;

  const current = useMemo(() => {
    const given = map === 'uncertainty' ? uncertainty : chance;
    const field =
      map === 'error' || map === 'absolute'
        ? difference(wigner, reference!.wigner, map === 'absolute')
        : given;
    return field && { map, field, grid, largest: map === 'negative' ? 1 : peakOf(field) };
  }, [map, wigner, reference, uncertainty, chance, grid]);
  const last = useLast(current);
  const limit = useSteady(scaleFor('amount', last?.largest ?? 1).limit);

  const panel = { title: choices[map]!, heading: <TitleMenu name="map" value={map} choices={choices} /> };
  if (last?.map !== map || (!current && stage === 'complete')) {
    return (
      <Placeholder {...panel}>
        {stage === 'complete' ? 'These settings give no error bars.' : 'This comes with the error bars.'}
      </Placeholder>
    );
  }
  return (
    <PhaseSpacePanel
      {...panel}
      {...looks[map]}
      stale={!current}
      field={last.field}
      grid={last.grid}
      limit={limit}
    />
  );
}

/** An embed may leave panels out. */
export const usePanel = (name: keyof typeof panelNames) => useExplorer(({ view }) => showsPanel(view, name));

export function Maps({ frame }: { frame: Frame }) {
  const { wigner, reference } = frame;
  const pinned = useExplorer(({ view }) => view.pinned !== '');
  const before = useStore(pinnedLane.store, (run) => run.frame?.wigner);
  const largest = useMemo(
    () => sharedLimit(before ? [wigner, before] : [wigner], reference?.wigner),
    [wigner, before, reference],
  );
  const limit = useSteady(scaleFor('wigner', largest).limit);
  return (
    <>
      {usePanel('truth') && <ReferenceMap frame={frame} limit={limit} />}
      {pinned && (
        <Later>
          <PinnedMap limit={limit} />
        </Later>
      )}
      {usePanel('estimate') && <EstimateMap frame={frame} limit={limit} />}
      {usePanel('error') && <ThirdMap frame={frame} />}
    </>
  );
}
