import { useMemo } from 'react';
import type { Frame } from '../../engine/frame.ts';
import { scaleFor } from '../../figures/colour.ts';
import { difference, peakOf } from '../../figures/phase-space.ts';
import { Placeholder } from '../plots/panel.tsx';
import { PhaseSpacePanel } from '../plots/phase-space-panel.tsx';
import { useLast, useSteady } from '../state/steady.ts';
import { useExplorer } from '../state/store.ts';
import { type View, viewParameters } from '../state/view.ts';
import { Awaited } from '../views/stopped.tsx';
import { TitleMenu } from './title-menu.tsx';

const looks = {
  error: { palette: 'error', label: 'ΔW' },
  absolute: { palette: 'amount', label: '|ΔW|' },
  uncertainty: { palette: 'amount', label: 's.d.' },
  negative: { palette: 'amount', label: 'chance' },
} as const;

/** What stands beside the estimate: its error, its uncertainty or its chance of being negative. */
export function ThirdMap({ frame }: { frame: Frame }) {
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
        {stage === 'complete' ? (
          'These settings give no error bars.'
        ) : (
          <Awaited>This comes with the error bars.</Awaited>
        )}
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
