import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { description, version } from '../../package.json';
import { createPool } from '../engine/pool.ts';
import { gridParameters } from '../engine/settings.ts';
import { readingsCsv } from '../files/readings-csv.ts';
import { resultJson } from '../files/result-json.ts';
import {
  reconstructFiles,
  simulate,
  stateResult,
  studyCsv,
  studySnapshots,
  type GridOptions,
  type Options,
  type Study,
  type StudyOptions,
} from '../index.ts';
import { simulationParameters, type Simulation } from '../measurement/simulation-parameters.ts';
import { numberParameter } from '../parameters/parameter.ts';
import type { StudyTasks } from '../studies/tasks.ts';
import { readPaths } from './input.ts';
import {
  addOptions,
  addReconstructionOptions,
  addStudyOptions,
  methodsHelp,
  optionFor,
  statesHelp,
} from './options.ts';
import { print, progressLine, say } from './terminal.ts';
import { spawnThread } from './threads.ts';

const port = numberParameter({
  label: 'Port',
  help: 'The port to listen on; 0 takes any that is free.',
  min: 0,
  max: 65535,
  integer: true,
  words: { auto: 'Automatic' },
  default: 'auto',
});

const threads = numberParameter({
  label: 'Threads',
  help: 'Threads to work on. The result does not depend on it.',
  min: 1,
  max: 64,
  integer: true,
  words: { auto: 'One a core' },
  default: 'auto',
});

const MOST_AUTOMATIC_THREADS = 8;
/** The shell's status for a command that Ctrl+C ended. */
const INTERRUPTED = 130;

interface ThreadOptions {
  threads?: number | 'auto';
}

function poolOf(threads: ThreadOptions['threads'] = 'auto', home: URL) {
  const size = threads === 'auto' ? Math.min(availableParallelism(), MOST_AUTOMATIC_THREADS) : threads;
  return createPool<StudyTasks>(() => spawnThread(new URL('worker.js', home)), size);
}

const examples = (...lines: string[]) =>
  `\nExamples:\n${lines.map((line) => `  wignerscope ${line}`).join('\n')}`;

type ReconstructOptions = Options & ThreadOptions & { vacuum?: string };

async function reconstructPaths(
  paths: string[],
  { vacuum, threads, ...options }: ReconstructOptions,
  home: URL,
) {
  const threadPool = poolOf(threads, home);
  const pool = threadPool.size > 1 ? threadPool : undefined;
  const progress = progressLine();
  try {
    const files = await readPaths(paths, vacuum);
    const vacuumFiles = vacuum === undefined ? undefined : await readPaths([vacuum]);
    return await reconstructFiles(files, options, { pool, vacuum: vacuumFiles, onProgress: progress.show });
  } finally {
    progress.clear();
    threadPool.close();
  }
}

/** Ctrl+C ends it early, with what it has found by then. */
async function studyUntilInterrupted(
  spec: string,
  { threads, ...options }: StudyOptions & ThreadOptions,
  home: URL,
) {
  const pool = poolOf(threads, home);
  const progress = progressLine();
  let last: Study | undefined;
  const work = async () => {
    for await (last of studySnapshots(spec, options, { pool }))
      progress.show({ label: 'Study', fraction: last.progress });
  };
  try {
    await Promise.race([work(), once(process, 'SIGINT').then(() => (process.exitCode = INTERRUPTED))]);
    return last!;
  } finally {
    progress.clear();
    pool.close();
  }
}

/** `home` is the built command, beside which lie its worker and the site. */
export function commandLine(home: URL): Command {
  const program = new Command('wignerscope')
    .description(`${description}. With no command it serves the explorer.`)
    .version(version)
    .configureOutput({ outputError: (message) => say(`wignerscope: ${message.replace(/^error: /, '')}`) })
    .addHelpText(
      'after',
      examples(
        'simulate cat:q0=3 --n 100000 --eta 0.9 > cat.csv',
        'reconstruct cat.csv --method kernel > cat.json',
        'reconstruct --help',
      ),
    );

  program
    .command('serve')
    .description('Serve the explorer to this machine alone.')
    .addOption(optionFor('port', port))
    .action(async ({ port = 'auto' }: { port?: number | 'auto' }) => {
      const { serve } = await import('./serve.ts');
      const address = await serve(fileURLToPath(new URL('site', home)), port);
      await print([`Wignerscope is at ${address}\n`]);
      say('Press Ctrl+C to stop.');
    });

  const state = program
    .command('state')
    .description('Write an exact state as a JSON result.')
    .argument('<SPEC>')
    .addHelpText('after', statesHelp())
    .addHelpText('after', examples('state fock:n=2,loss=0.2 --extent 5 --grid 101'))
    .action((spec: string, options: GridOptions) => print(resultJson(stateResult(spec, options))));
  addOptions(state, gridParameters);

  const simulation = program
    .command('simulate')
    .description('Write simulated homodyne readings of a state as CSV.')
    .argument('<SPEC>')
    .addHelpText('after', statesHelp())
    .addHelpText('after', examples('simulate kitten:db=3 --n 20000 --eta 0.8 --phase-count 12 > kitten.csv'))
    .action((spec: string, options: Partial<Simulation>) => print(readingsCsv(simulate(spec, options))));
  addOptions(simulation, simulationParameters);

  const reconstruction = program
    .command('reconstruct')
    .description('Reconstruct a state from readings, and write it as a JSON result.')
    .argument('<FILE...>', 'Text tables or .npy files, a folder of them, or - for standard input.')
    .addHelpText('after', methodsHelp())
    .addHelpText(
      'after',
      examples(
        'reconstruct photon.txt --method maxlik --eta 0.5 --vacuum-variance 0.5',
        'reconstruct quad_*deg.npy --method mixture --eta 0.9 --vacuum vacuum.npy',
        'reconstruct run*.dat --phases 0:180 --eta 0.8 --vacuum-variance 0.25 --target fock:n=1',
      ),
    )
    .action(async (paths: string[], options: ReconstructOptions) => {
      const result = await reconstructPaths(paths, options, home);
      for (const note of result.notes ?? []) say(`note: ${note}`);
      for (const warning of result.warnings) say(`warning: ${warning}`);
      await print(resultJson(result));
    });
  addReconstructionOptions(reconstruction);
  reconstruction.addOption(optionFor('threads', threads));

  const study = program
    .command('study')
    .description('Repeat a simulated experiment, and write its error against h, n, η or κ as CSV.')
    .argument('<SPEC>')
    .addHelpText('after', statesHelp())
    .addHelpText('after', methodsHelp())
    .addHelpText(
      'after',
      examples(
        'study cat:q0=3 --against bandwidth --n 500000 --eta 0.9 > cat.csv',
        'study fock:n=1 --against n --methods kernel,maxlik --from 1000 --to 1e6',
        'study kitten:db=3,loss=0.2 --against negativity --eta 0.7 --methods maxlik',
      ),
    )
    .action(async (spec: string, options: StudyOptions & ThreadOptions) => {
      const found = await studyUntilInterrupted(spec, options, home);
      for (const warning of found.warnings) say(`warning: ${warning}`);
      await print([studyCsv(found)]);
    });
  addStudyOptions(study);
  study.addOption(optionFor('threads', threads));

  return program;
}
