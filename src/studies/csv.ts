import { optionName } from '../parameters/parameter.ts';
import { shortSpec } from '../quantum/states/spec.ts';
import type { Study } from './ledger.ts';
import { tunesKernel } from './parameters.ts';
import { type Norm, NORMS, spreadOf, type Summary } from './tally.ts';

const VARIED = { bandwidth: 'cut_off', n: 'n', eta: 'eta', kappa: 'kappa', negativity: 'n' };

const cell = (value: number) => (Number.isFinite(value) ? String(Number(value.toPrecision(6))) : '');

/** A state's spec may hold a file's name, which must not start a line or a cell of its own. */
const settingText = (value: unknown) => shortSpec(String(value)).replace(/[\p{C}\p{Zl}\p{Zp};"]/gu, '_');

type Columns = Record<string, (point: Summary) => number>;

const spread = (norm: Norm): Columns => ({
  [norm]: (point) => point[norm].mean,
  [`${norm}_sd`]: (point) => point[norm].deviation,
});

function columnsOf({ against, series }: Study): Columns {
  const seeks = against === 'negativity';
  const choosesCutOff = against !== 'bandwidth' && series.some(({ method }) => method === 'kernel');
  return {
    data_sets: ({ dataSets }) => dataSets,
    ...(seeks && { seen: ({ seen }) => seen }),
    ...spread('sup'),
    ...spread('l2'),
    ...(!seeks && { bias: ({ bias }) => bias, noise: ({ noise }) => noise }),
    ...(!seeks && !tunesKernel(against) && spread('blurred')),
    ...(choosesCutOff && { mean_cut_off: ({ cutOffs }) => spreadOf(cutOffs).mean }),
  };
}

/** What a study concludes, a sentence each. */
function findings({ series, rates, rules }: Study): string[] {
  const short = (value: number) => String(Number(value.toPrecision(3)));
  return [
    ...series.flatMap(({ method, slopes }) =>
      NORMS.flatMap((norm) =>
        slopes && Number.isFinite(slopes[norm].error)
          ? `slope of ${norm} for ${method}: ${slopes[norm].value.toFixed(3)} +- ${slopes[norm].error.toFixed(3)}`
          : [],
      ),
    ),
    ...rates.flatMap(({ label, norm, slope }) =>
      Number.isFinite(slope)
        ? `slope of ${norm} in theory (${label.replace('’', "'")}): ${slope!.toFixed(3)}`
        : [],
    ),
    ...series.flatMap(({ method, needed }) =>
      needed ? `readings that ${method} needs to see negativity: ${needed.relation} ${needed.n}` : [],
    ),
    ...Object.entries(rules ?? {}).map(
      ([rule, { cutOffs, sup, l2 }]) =>
        `rule ${rule}: mean cut_off ${short(spreadOf(cutOffs).mean)}; sup ${short(sup.mean)}; l2 ${short(l2.mean)}`,
    ),
  ];
}

/** A row for each method and value, under `#` lines with the settings and the findings. */
export function studyCsv(study: Study): string {
  const { against, settings, values, series, progress, warnings } = study;
  const columns = columnsOf(study);
  const comments = [
    'wignerscope study',
    ...Object.entries(settings).map(([key, value]) => `${optionName(key)} = ${settingText(value)}`),
    ...(progress < 1 ? ['stopped before its end'] : []),
    ...findings(study),
    ...warnings.map((warning) => `warning: ${warning}`),
  ];
  const rows = series.flatMap(({ method, points }) =>
    points.flatMap((point, i) =>
      point.dataSets
        ? [method, values[i], ...Object.values(columns).map((of) => cell(of(point)))].join()
        : [],
    ),
  );
  const header = ['method', VARIED[against], ...Object.keys(columns)].join();
  return `${[...comments.map((comment) => `# ${comment}`), header, ...rows].join('\n')}\n`;
}
