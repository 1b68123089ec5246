import type { ReactNode } from 'react';
import { useSteadyRange } from '../state/steady.ts';
import { typeset } from '../typeset.tsx';
import { ColourBar, Legend } from './keys.tsx';
import { Plot, type PlotProps } from './plot.tsx';

export interface PanelProps {
  title: string;
  /** Stands in the title's place, as a menu of what to show does. */
  heading?: ReactNode;
  tools?: ReactNode;
  /** The picture waits for a newer one. */
  stale?: boolean;
  className?: string;
}

export function Panel({
  title,
  heading,
  tools,
  stale,
  className = '',
  children,
}: PanelProps & { children: ReactNode }) {
  return (
    <section className={`panel ${className} ${stale ? 'stale' : ''}`}>
      <header>
        <h2 className={heading ? 'unseen' : undefined}>{typeset(title)}</h2>
        {heading}
        {tools}
      </header>
      {children}
    </section>
  );
}

export function Placeholder({ children, ...panel }: PanelProps & { children?: ReactNode }) {
  return (
    <Panel {...panel}>
      <div className="plot">
        <div className="placeholder">{children}</div>
      </div>
    </Panel>
  );
}

/** A plot under its title, with its colour bar or legend. */
export function FigurePanel({
  figure,
  onDrag,
  overlay,
  tools,
  children,
  ...panel
}: PanelProps & PlotProps & { children?: ReactNode }) {
  const range = useSteadyRange(figure.y.range);
  const { image, marks } = figure;
  const bar = image && <ColourBar scale={image.scale} label={image.label} />;
  return (
    <Panel
      {...panel}
      tools={
        <>
          {tools}
          {bar}
        </>
      }
    >
      <Plot
        figure={image ? figure : { ...figure, y: { ...figure.y, range } }}
        onDrag={onDrag}
        overlay={overlay}
      />
      <Legend marks={marks} />
      {children}
    </Panel>
  );
}
