import type { Frame } from '../../engine/frame.ts';
import { estimators } from '../../estimators/registry.ts';
import { Panel } from '../plots/panel.tsx';
import { Facts } from './facts.tsx';

export default function MethodFacts({ frame }: { frame: Frame }) {
  const { label, explanation } = estimators[frame.settings.method];
  return (
    <Panel title={label} className="prose">
      <p>{explanation}</p>
      <Facts facts={{ 'Fock levels': frame.rho && String(frame.rho.size) }} />
    </Panel>
  );
}
