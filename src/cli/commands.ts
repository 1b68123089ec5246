import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { description, version } from '../../package.json';
import { gridParameters } from '../engine/settings.ts';
import { simulate, stateResult } from '../index.ts';
import { simulationParameters } from '../measurement/simulation-parameters.ts';
import { numberParameter } from '../parameters/parameter.ts';
import {
  addOptions,
  addReconstructionOptions,
  addStudyOptions,
  methodsHelp,
  optionFor,
  statesHelp,
} from './options.ts';
import { addOutputOptions, type OutputOptions, prepareOutputs, type Products } from './outputs.ts';
import { estimateProducts, readingsProducts, stateProducts, studyProducts } from './products.ts';
import { specFor } from './states.ts';
import { print, say } from './terminal.ts';
import { type ReconstructOptions, reconstructPaths, type StudyCommandOptions, studyState } from './work.ts';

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

const examples = (...lines: string[]) =>
  `\nExamples:\n${lines.map((line) => `  wignerscope ${line}`).join('\n')}`;

/** The action of a command that makes something of a state and writes it. */
const ofState =
  <Whole, Own>(make: (spec: string, options: Own) => Whole, products: Products<Whole>) =>
  async (given: string, { out, plot, ...options }: OutputOptions) => {
    const { spec, paths } = await specFor(given);
    const write = await prepareOutputs({ out, plot }, products, paths);
    await write(make(spec, options as Own));
  };

/** `home` is the built command, beside which lie its worker and the site. */
export function commandLine(home: URL): Command {
  const program = new Command('wignerscope')
    .description(`${description}. With no command it serves the explorer.`)
    .version(version)
    .configureOutput({ outputError: (message) => say(`wignerscope: ${message.replace(/^error: /, '')}`) })
    .addHelpText(
      'after',
      examples(
        'simulate cat:q0=3 --n 100000 --eta 0.9 --out cat.csv',
        'reconstruct cat.csv --method maxlik --out cat.json --plot cat.svg',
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
    .addHelpText(
      'after',
      examples(
        'state fock:n=2,loss=0.2 --extent 5 --grid 101',
        'state rho.npy --out rho.json --plot rho.png',
      ),
    )
    .action(ofState(stateResult, stateProducts));
  addOptions(state, gridParameters);
  addOutputOptions(state, stateProducts);

  const simulation = program
    .command('simulate')
    .description('Write simulated homodyne readings of a state as CSV.')
    .argument('<SPEC>')
    .addHelpText('after', statesHelp())
    .addHelpText('after', examples('simulate kitten:db=3 --n 20000 --eta 0.8 --phase-count 12 > kitten.csv'))
    .action(ofState(simulate, readingsProducts));
  addOptions(simulation, simulationParameters);
  addOutputOptions(simulation, readingsProducts);

  const reconstruction = program
    .command('reconstruct')
    .description('Reconstruct a state from readings, and write it as a JSON result.')
    .argument(
      '<FILE...>',
      'Text, NumPy, MATLAB, HDF5, Excel or JSON files, a folder or zip of them, or - for standard input.',
    )
    .addHelpText('after', statesHelp())
    .addHelpText('after', methodsHelp())
    .addHelpText(
      'after',
      examples(
        'reconstruct photon.txt --method maxlik --eta 0.5 --vacuum-variance 0.5',
        'reconstruct quad_*deg.npy --method mixture --eta 0.9 --vacuum vacuum.npy',
        'reconstruct run*.dat --phases 0:180 --eta 0.8 --vacuum-variance 0.25 --target fock:n=1',
        'reconstruct cat.csv --method maxlik --target theory.npy --out cat.json --out rho=rho.csv',
        'reconstruct cat.csv --method maxlik --out cat.npz --plot W.svg --plot photons=photons.png',
      ),
    )
    .action((paths: string[], options: ReconstructOptions) => reconstructPaths(paths, options, home));
  addOutputOptions(reconstruction, estimateProducts);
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
        'study cat:q0=3 --against bandwidth --n 500000 --eta 0.9 --out errors.csv --plot errors.svg',
        'study fock:n=1 --against n --methods kernel,maxlik --from 1000 --to 1e6',
        'study kitten:db=3,loss=0.2 --against negativity --eta 0.7 --methods maxlik',
      ),
    )
    .action((spec: string, options: StudyCommandOptions) => studyState(spec, options, home));
  addOutputOptions(study, studyProducts);
  addStudyOptions(study);
  study.addOption(optionFor('threads', threads));

  return program;
}
