import { type ComponentType, useRef } from 'react';
import { change, useExplorer } from '../state/store.ts';
import { viewParameters } from '../state/view.ts';
import { NeedsSimulation } from '../studies/needs-simulation.tsx';
import { DensityMatrix, ExactStates, Scheme } from './background-plates.tsx';
import { type FigureName, figures, papers } from './catalogue.ts';
import { Gallery } from './gallery.tsx';
import { Functional, KernelExperiment } from './kernel-plates.tsx';
import { openFigure } from './open.ts';
import type { PlateProps } from './plate.tsx';
import { Marginals, MeanAndError } from './posterior-plates.tsx';
import './papers.css';

const plates: Record<FigureName, ComponentType<PlateProps>> = {
  nb1: MeanAndError,
  nb2: Marginals,
  nb3: MeanAndError,
  nb4: Marginals,
  lmp1: DensityMatrix,
  lmp2: Scheme,
  lmp3: ExactStates,
  lmp4: KernelExperiment,
  lmp5: KernelExperiment,
  lepski: Functional,
};

function Contents({ shown, leave }: { shown: FigureName; leave: () => void }) {
  return (
    <nav className="toolbar papers-contents" aria-label="Figures">
      <button type="button" className="small" onClick={leave}>
        <span aria-hidden="true">←</span> All figures
      </button>
      {papers.map((paper) => (
        <div key={paper.authors} className="tools" role="group" aria-label={`Figures of ${paper.authors}`}>
          <span className="help">{paper.authors}</span>
          {paper.figures.map((name) => (
            <button
              key={name}
              type="button"
              className="small"
              title={figures[name].title}
              aria-pressed={name === shown}
              onClick={() => openFigure(name)}
            >
              {viewParameters.figure.choices[name]}
            </button>
          ))}
        </div>
      ))}
    </nav>
  );
}

function Figure({ name }: { name: FigureName }) {
  const hasFiles = useExplorer(({ source }) => !!source);
  const Shown = plates[name];
  if (hasFiles) return <NeedsSimulation>The papers’ figures are of states that are known.</NeedsSimulation>;
  return <Shown name={name} />;
}

export default function Papers() {
  const root = useRef<HTMLDivElement>(null);
  const figure = useExplorer(({ view }) => view.figure);
  // The button that was pressed is about to go, and the keyboard's place would go with it.
  const turnPage = () => {
    root.current!.focus({ preventScroll: true });
    scrollTo(0, 0);
  };
  const open = (name: FigureName) => {
    turnPage();
    openFigure(name);
  };
  const leave = () => {
    turnPage();
    change({ view: { figure: 'gallery' } });
  };
  return (
    <div ref={root} className="papers" tabIndex={-1}>
      {figure === 'gallery' ? (
        <Gallery open={open} />
      ) : (
        <>
          <Contents shown={figure} leave={leave} />
          <Figure name={figure} />
        </>
      )}
    </div>
  );
}
