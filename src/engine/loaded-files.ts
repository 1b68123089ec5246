import { checkFileSizes } from '../files/limits.ts';
import { type NamedBytes, readRecording } from '../files/recording.ts';
import { calibrate, summarise } from '../measurement/calibration.ts';
import type { Recording } from '../measurement/recording.ts';
import { RecentCache } from '../numerics/cache.ts';
import type { Settings } from './settings.ts';
import type { Source } from './sources.ts';

/** Files that the page holds. The key is new for each opening. */
export interface FileSource {
  key: string;
  files: File[];
}

/** Reads and calibrates the page's files, and keeps the last ones. */
export class LoadedFiles {
  /** Two, so that trying another file does not evict the one on screen. */
  private readonly recordings = new RecentCache<Promise<Recording>>(2);
  private readonly sources = new RecentCache<Source>();

  private recording({ key, files }: FileSource, phases: string): Promise<Recording> {
    return this.recordings.get([key, phases], async () => {
      checkFileSizes(files);
      const read = async (file: File): Promise<NamedBytes> => ({
        name: file.name,
        bytes: new Uint8Array(await file.arrayBuffer()),
      });
      return readRecording(await Promise.all(files.map(read)), { phases });
    });
  }

  async summary(source: FileSource, { phases, phaseUnit }: Pick<Settings, 'phases' | 'phaseUnit'>) {
    return summarise(await this.recording(source, phases), phaseUnit);
  }

  async source(source: FileSource, settings: Settings): Promise<Source> {
    const { vacuumVariance, phaseUnit, reversePhase, offset, phases, eta } = settings;
    const recording = await this.recording(source, phases);
    const key = [source.key, vacuumVariance, phaseUnit, reversePhase, offset, phases].join('/');
    return this.sources.get([key, eta], () => ({ key, ...calibrate(recording, settings) }));
  }
}
