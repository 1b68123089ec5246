import { type Contents, readContents } from '../files/contents.ts';
import { checkFileSizes } from '../files/limits.ts';
import { type Experiment, interpret, type Opened, readExperiment } from '../files/recording.ts';
import type { NamedBytes, Progress } from '../files/table.ts';
import { calibrationParameters, readingParameters } from '../measurement/calibration/parameters.ts';
import { calibrate, type Calibrated } from '../measurement/calibration/calibrate.ts';
import { RecentCache } from '../numerics/cache.ts';
import { InputError } from '../parameters/input-error.ts';
import { fitter } from './fitter.ts';
import { type Inspection, inspection } from './inspection.ts';
import { stateNamed } from './reference.ts';
import { pickSettings, type SettingKey, type Settings } from './settings.ts';
import type { Source } from './sources.ts';

/** Files that the page holds. The key is new for each opening. */
export interface FileSet {
  key: string;
  files: File[];
}

/** The readings, with any files that were given as the vacuum or the temporal mode. The key stands for them all. */
export interface FileSource extends FileSet {
  /** The key of `files` alone, where there are others. */
  filesKey?: string;
  vacuum?: FileSet;
  mode?: FileSet;
  /** The one file is a finished result, which is shown as it is. */
  saved?: boolean;
}

/** Told how far reading has come, and answers whether to go on. */
export type Watcher = (fraction: number) => boolean | Promise<boolean>;

/** Settings in which η may be left to the files. */
type Asked = Omit<Settings, 'eta'> & { eta?: number };

function calibrated({ recording, vacuum }: Experiment, settings: Asked): Calibrated {
  const linesUp = settings.phaseShift === 'target' && settings.target;
  return calibrate(recording, {
    ...settings,
    vacuum,
    fitter,
    targetState: linesUp ? stateNamed(settings.target, 'target') : undefined,
  });
}

/** Reads and calibrates files in one go, as the command line and the library do. */
export const openFiles = async (opened: Opened<NamedBytes[]>, settings: Asked, progress?: Progress) =>
  calibrated(await readExperiment(opened, settings, progress), settings);

class Cancelled extends Error {}

/** A round trip to the page for each of a thousand small files would outlast the reading. */
const REPORT_MS = 50;

function progressFor(watcher: Watcher): Progress {
  let [reported, goOn] = [performance.now(), true];
  return async (fraction) => {
    if (goOn && performance.now() - reported > REPORT_MS) {
      goOn = await watcher(fraction);
      reported = performance.now();
    }
    if (!goOn) throw new Cancelled('Reading was cancelled.');
  };
}

type Slots<Value> = RecentCache<{ work?: Promise<Value> }>;

/** Work that is cancelled is forgotten, and whoever else was waiting for it starts it again. */
async function shared<Value>(slots: Slots<Value>, key: unknown, start: () => Promise<Value>): Promise<Value> {
  const slot = slots.get(key, () => ({}));
  const isOwn = !slot.work;
  const work = (slot.work ??= start());
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof Cancelled)) throw error;
    if (slot.work === work) slot.work = undefined;
    if (isOwn) throw error;
    return shared(slots, key, start);
  }
}

async function bytesOf(file: File): Promise<NamedBytes> {
  const buffer = await file.arrayBuffer().catch(() => {
    throw new InputError(
      `${file.name} cannot be read: it has changed or moved since it was chosen. Open it again.`,
    );
  });
  return { name: file.name, bytes: new Uint8Array(buffer) };
}

const picked = (settings: Settings, table: object) =>
  pickSettings(settings, Object.keys(table) as SettingKey[]);

/** Reads and calibrates the page's files. Each stage is kept, so a new setting never decodes a file again. */
export class LoadedFiles {
  /** Two, so that trying another file does not evict the one on screen. */
  private readonly contents: Opened<Slots<Contents>> = {
    files: new RecentCache(2),
    vacuum: new RecentCache(2),
    mode: new RecentCache(2),
  };
  private readonly experiments: Slots<Experiment> = new RecentCache(2);
  private readonly sources = new RecentCache<Source>();

  private async opened(source: FileSource, progress?: Progress): Promise<Opened<Contents>> {
    const read = (part: keyof Opened<Contents>, { key, files }: FileSet) =>
      shared(this.contents[part]!, key, async () => {
        checkFileSizes(files);
        return readContents(await Promise.all(files.map(bytesOf)), progress);
      });
    return {
      files: await read('files', { ...source, key: source.filesKey ?? source.key }),
      vacuum: source.vacuum && (await read('vacuum', source.vacuum)),
      mode: source.mode && (await read('mode', source.mode)),
    };
  }

  private experiment(source: FileSource, settings: Settings, progress?: Progress): Promise<Experiment> {
    return shared(this.experiments, [source.key, picked(settings, readingParameters)], async () =>
      interpret(await this.opened(source, progress), settings, progress),
    );
  }

  /** Undefined if the watcher cancelled it. */
  async inspect(source: FileSource, settings: Settings, watcher: Watcher): Promise<Inspection | undefined> {
    const progress = progressFor(watcher);
    try {
      const { files } = await this.opened(source, progress);
      const found = await this.experiment(source, settings, progress).catch((error: unknown) => {
        if (error instanceof InputError) return error;
        throw error;
      });
      return inspection(files, found, settings);
    } catch (error) {
      if (!(error instanceof Cancelled)) throw error;
    }
  }

  async source(source: FileSource, settings: Settings): Promise<Source> {
    const experiment = await this.experiment(source, settings);
    const { eta, phaseShift, target } = settings;
    const asked = [
      source.key,
      picked(settings, calibrationParameters),
      eta,
      phaseShift === 'target' && target,
    ];
    return this.sources.get(asked, () => {
      const found = calibrated(experiment, settings);
      const key = JSON.stringify([
        source.key,
        picked(settings, readingParameters),
        { ...found.resolved, eta: undefined },
      ]);
      return { key, ...found };
    });
  }
}
