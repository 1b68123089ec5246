import { methodKeys, type SettingKey, settingParameters } from '../../engine/settings.ts';
import { estimators } from '../../estimators/registry.ts';
import { useRun } from '../engine/lanes.ts';
import { useLast } from '../state/steady.ts';
import { change, useExplorer } from '../state/store.ts';
import { typeset } from '../typeset.tsx';
import { Group } from './group.tsx';
import { MethodAdvice } from './method-advice.tsx';
import { methodLabels, shortLabels } from './method-labels.ts';
import { Segmented } from './segmented.tsx';
import { FoldedSettings, ProblemWith, Setting } from './setting.tsx';

function Bandwidth({ simulated }: { simulated: boolean }) {
  const survey = useLast(
    useRun(({ frame }) => (frame?.diagnostics.kind === 'kernel' ? frame.diagnostics.survey : undefined)),
  );
  const unavailable = simulated ? undefined : { oracle: 'The oracle needs the true state.' };
  return <Setting name="bandwidth" marks={survey?.choices} unavailable={unavailable} />;
}

export function MethodGroup({ simulated }: { simulated: boolean }) {
  const watching = useExplorer(({ view }) => view.view === 'watch');
  const method = useExplorer(({ settings }) => (watching ? 'kernel' : settings.method));
  const own = methodKeys(method);
  const isAdvanced = (name: SettingKey) => settingParameters[name].advanced;
  const explanation = <p className="help">{typeset(estimators[method].explanation)}</p>;
  return (
    <Group title={watching ? 'Kernel estimator' : 'Method'}>
      {!watching && (
        <Segmented
          label="Method"
          choices={methodLabels}
          short={shortLabels}
          value={method}
          onChange={(method) => change({ settings: { method } })}
          look="pills"
        />
      )}
      <ProblemWith name="method" />
      {own
        .filter((name) => !isAdvanced(name))
        .map((name) =>
          name === 'bandwidth' ? (
            <Bandwidth key={name} simulated={simulated} />
          ) : (
            <Setting key={name} name={name} />
          ),
        )}
      {own.every(isAdvanced) && explanation}
      <FoldedSettings label="More about the method" names={own.filter(isAdvanced)}>
        {!own.every(isAdvanced) && explanation}
      </FoldedSettings>
      {!watching && <MethodAdvice />}
      <FoldedSettings label="Extent and grid" names={['extent', 'grid']} />
    </Group>
  );
}
