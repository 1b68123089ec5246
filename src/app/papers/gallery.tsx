import './gallery.css';
import { type ReactNode, useMemo, useState } from 'react';
import { defaultSettings } from '../../engine/settings.ts';
import {
  mapSketch,
  marginalSketch,
  matrixSketch,
  ridgeSketch,
  type Sketch,
} from '../../figures/papers-sketches.ts';
import { functionalFigure } from '../../figures/study-choices.ts';
import { defaultView } from '../state/view.ts';
import { useStudy } from '../studies/runner.ts';
import { typeset } from '../typeset.tsx';
import { Apparatus } from '../watch/apparatus.tsx';
import { type FigureName, figures, numberOf, papers } from './catalogue.ts';
import { SketchBox } from './sketch.tsx';

function Exact({ of, draw }: { of: FigureName; draw: (spec: string) => Sketch }) {
  const [sketch] = useState(() => draw(figures[of].settings.state!));
  return <SketchBox sketch={sketch} />;
}

const SMALL_STUDY = {
  ...defaultView,
  ...defaultSettings,
  state: 'fock:n=1',
  n: 10_000,
  grid: 32,
  repeats: 2,
  points: 2,
};

function Functional() {
  const { study, outdated } = useStudy(SMALL_STUDY);
  const functional = outdated ? undefined : study?.functional;
  const sketch = useMemo(() => {
    if (!functional) return undefined;
    const { x, y, ...figure } = functionalFigure(functional);
    return () => ({
      ...figure,
      x: { ...x, range: [1, x.range[1]] as const },
      y: { ...y, range: [-0.15 * y.range[1], y.range[1]] as const },
    });
  }, [functional]);
  return <SketchBox sketch={sketch} />;
}

const pictures: Record<FigureName, ReactNode> = {
  nb1: <Exact of="nb1" draw={(spec) => mapSketch(spec, [7.2, 2.4], 'smooth')} />,
  nb2: <Exact of="nb2" draw={(spec) => marginalSketch(spec, 2.8)} />,
  nb3: <Exact of="nb3" draw={(spec) => mapSketch(spec, [3, 3], 'smooth')} />,
  nb4: <Exact of="nb4" draw={(spec) => marginalSketch(spec, 4.4)} />,
  lmp1: <Exact of="lmp1" draw={(spec) => matrixSketch(spec, 13)} />,
  lmp2: <Apparatus eta={figures.lmp2.settings.eta!} phase={45} />,
  lmp3: <Exact of="lmp3" draw={(spec) => ridgeSketch([spec, 'vacuum'])} />,
  lmp4: <Exact of="lmp4" draw={(spec) => mapSketch(spec, [2.6, 2.6], 'levels')} />,
  lmp5: <Exact of="lmp5" draw={(spec) => mapSketch(spec, [5, 2.1], 'levels')} />,
  lepski: <Functional />,
};

export function Gallery({ open }: { open: (name: FigureName) => void }) {
  return (
    <div className="gallery" aria-busy={false}>
      {papers.map((paper) => (
        <section key={paper.authors}>
          <header>
            <h2 className="headline">{paper.authors}</h2>
            <p>{paper.about}</p>
            <cite>{paper.title}</cite>
          </header>
          <ul data-count={paper.figures.length}>
            {paper.figures.map((name) => (
              <li key={name} className="card pressable">
                <div className="gallery-picture" aria-hidden="true">
                  {pictures[name]}
                </div>
                <p className="eyebrow">{numberOf(name)}</p>
                <h3>
                  <button type="button" onClick={() => open(name)}>
                    {figures[name].title}
                  </button>
                </h3>
                <p className="help">{typeset(figures[name].teaser)}</p>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}
