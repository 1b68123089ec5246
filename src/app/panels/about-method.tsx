import type { Frame } from '../../engine/frame.ts';
import type { MaxlikDiagnostics } from '../../estimators/maxlik/index.ts';
import { formatCount, formatNumber } from '../../numerics/format.ts';
import { levelsRiskFigure } from '../../figures/pattern.ts';
import { FigurePanel, Panel } from '../plots/panel.tsx';
import { Facts } from './facts.tsx';
import { Traces } from './traces.tsx';

function Maximum({ frame, diagnostics }: { frame: Frame; diagnostics: MaxlikDiagnostics }) {
  const { logLikelihood, gap, certified, steps, resamples } = diagnostics;
  const facts = {
    'Fock levels': String(frame.rho!.size),
    'Log-likelihood': formatCount(logLikelihood).replace('-', '−'),
    [certified ? 'Below its maximum by at most' : 'Size of the gradient']: formatNumber(gap, 2),
    'Steps of the climb': formatCount(steps),
    'Bootstrap resamples': formatCount(resamples),
    'Fit to the readings': frame.fit?.verdict ?? '–',
  };
  return (
    <Panel title="The maximum" className="prose">
      <Facts facts={facts} />
      <p className="help">
        {certified
          ? 'The likelihood is concave in the density matrix, so its gradient certifies how near the top this is.'
          : 'At a limited rank the likelihood may have several maxima, so this one carries no certificate.'}
      </p>
    </Panel>
  );
}

/** What each method but the kernel, whose panel comes with the first picture, says about its own work. */
export default function AboutMethod({ frame }: { frame: Frame }) {
  const { diagnostics } = frame;
  switch (diagnostics.kind) {
    case 'bayes':
      return <Traces frame={frame} mixings={diagnostics.mixing} />;
    case 'maxlik':
      return <Maximum frame={frame} diagnostics={diagnostics} />;
    case 'pattern':
      return (
        <FigurePanel title="Risk against levels" figure={levelsRiskFigure(diagnostics.risk, frame.rho!.size)}>
          {frame.settings.levels === 'auto' && (
            <p className="help">
              Up to two levels past the lowest point are kept, so that the error bars hold.
            </p>
          )}
        </FigurePanel>
      );
  }
}
