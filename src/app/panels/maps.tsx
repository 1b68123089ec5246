import { lazy, useMemo } from 'react';
import { useStore } from 'zustand';
import type { Frame } from '../../engine/frame.ts';
import { scaleFor } from '../../figures/colour.ts';
import { sharedLimit } from '../../figures/phase-space.ts';
import { usePanel } from '../classroom/embedded.ts';
import { isHidden } from '../classroom/parameters.ts';
import { pinnedLane } from '../classroom/pin.ts';
import { StatePicker } from '../controls/state-picker.tsx';
import { Later } from '../later.tsx';
import { Placeholder } from '../plots/panel.tsx';
import { PhaseSpacePanel } from '../plots/phase-space-panel.tsx';
import { useSteady } from '../state/steady.ts';
import { useExplorer } from '../state/store.ts';
import { useTicks } from '../state/ticks.ts';
import { viewParameters } from '../state/view.ts';
import { ThirdMap } from './third-map.tsx';
import { TitleMenu } from './title-menu.tsx';

const PinnedMap = lazy(async () => ({ default: (await import('../classroom/pinned.tsx')).PinnedMap }));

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
