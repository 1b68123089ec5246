import './plate.css';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { estimators } from '../../estimators/registry.ts';
import { formatCount } from '../../numerics/format.ts';
import type { Facts as FactList } from '../../figures/papers-findings.ts';
import { exploreLane } from '../engine/lanes.ts';
import { Icon } from '../icons.tsx';
import { Facts } from '../panels/facts.tsx';
import { useExplorer } from '../state/store.ts';
import type { LiveStudy } from '../studies/runner.ts';
import { StudyMessages, StudyStatus } from '../studies/status.tsx';
import { typeset } from '../typeset.tsx';
import { RunMessages, Status } from '../views/status.tsx';
import { NothingYet } from '../views/stopped.tsx';
import { type FigureName, figures, numberOf, papers } from './catalogue.ts';
import { useFrame } from './fields.tsx';
import { isAsPublished, openFigure } from './open.ts';

export interface PlateProps {
  name: FigureName;
}

interface Contents extends PlateProps {
  /** Names the arrangement of the panels in the style sheet. */
  layout: 'square' | 'marginals' | 'matrices' | 'apparatus' | 'kernel' | 'functional';
  facts?: FactList;
  /** No readings are behind it. */
  exact?: boolean;
  /** Stands under the facts. */
  tools?: ReactNode;
  study?: LiveStudy;
  children: ReactNode;
}

/** One figure: its panels, and beside them how it compares with the paper. */
export function Plate({ name, layout, facts, exact, tools, study, children }: Contents) {
  const { title, reported, differences } = figures[name];
  const { authors } = papers.find((paper) => paper.figures.includes(name))!;
  const { status, outdated } = useStore(exploreLane.store);
  const nothing = !useFrame() && status === 'stopped';
  const { eta, n, method } = useExplorer((state) => state.settings);
  const published = useExplorer((state) => isAsPublished(name, state));
  return (
    <div
      className="plate"
      data-layout={layout}
      aria-busy={status === 'working' || study?.status === 'working'}
    >
      <div className="card plate-figure">
        <header>
          <div>
            <p className="eyebrow">
              {authors} · {numberOf(name)}
            </p>
            <h2 className="headline">{title}</h2>
          </div>
          {study ? <StudyStatus run={study} /> : !nothing && <Status lane={exploreLane} />}
        </header>
        {nothing ? (
          <NothingYet lane={exploreLane} />
        ) : (
          <div className={outdated ? 'plate-panels outdated' : 'plate-panels'}>{children}</div>
        )}
        <RunMessages lane={exploreLane} />
        {study && <StudyMessages run={study} />}
      </div>
      <div className={`card plate-notes ${outdated || study?.outdated ? 'outdated' : ''}`}>
        <section>
          <h3 className="eyebrow">The paper reports</h3>
          <p>{typeset(reported)}</p>
        </section>
        <section>
          <h3 className="eyebrow">Where we differ, and why</h3>
          {!published && <p className="help">This is about the paper’s settings, which you have changed.</p>}
          {differences.map((difference) => (
            <p key={difference}>{typeset(difference)}</p>
          ))}
        </section>
        <section>
          <h3 className="eyebrow">Computed here</h3>
          {!exact && (
            <p className="help">
              {typeset(`${estimators[method].label} · η = ${eta} · n = ${formatCount(n)}`)}
            </p>
          )}
          {facts && <Facts facts={facts} />}
          {tools}
          <button type="button" className="small" disabled={published} onClick={() => openFigure(name)}>
            <Icon name={published ? 'check' : 'reset'} />
            {published ? 'At the paper’s settings' : 'Restore the paper’s settings'}
          </button>
        </section>
      </div>
    </div>
  );
}
