import { estimators } from '../estimators/registry.ts';
import type { Pool } from '../estimators/tasks.ts';
import { readingsPicture, type ReadingsPicture } from '../measurement/pictures.ts';
import type { DensityMatrix } from '../quantum/density-matrix.ts';
import { buildState } from '../quantum/states/build.ts';
import { wignerOn } from '../quantum/wigner.ts';
import { analyse, type Snapshot } from './analysis.ts';
import { stateExtent } from './extent.ts';
import type { Frame } from './frame.ts';
import type { FileSource, LoadedFiles, Watcher } from './loaded-files.ts';
import { detectedMarginal, idealMarginal } from './marginals.ts';
import { type Outcome, refusalFrom } from './outcome.ts';
import { hasPreviews, previewOf, quickVersion } from './preview.ts';
import { identityOf, referenceKey, type Request } from './request.ts';
import type { Settings } from './settings.ts';
import { Simulation, simulationKey } from './sources.ts';
import type { Moment, SceneName } from './watch/scenes.ts';

type Run = AsyncGenerator<Snapshot | undefined, void>;

const MAIN_LANE = 'main';
const REMEMBERED_RUNS = 4;
/** A remembered run holds its readings, at some 30 bytes each. With more than these, it lasts only while they are in use. */
const REMEMBERED_READINGS = 1e6;
/** How long a run may work before newer requests get a turn. */
const TURN_MS = 4;

/** The page's engine. Each lane has one run, which works only while the page is asking for its next frame. */
export class Session {
  private readonly pool: Pool;
  private simulation = new Simulation();
  private firstReadings = new Simulation();
  /** Which readings `simulation` holds. */
  private simulated?: string;
  private files?: Promise<LoadedFiles>;
  private readonly runs = new Map<string, Run>();
  /** What each lane that has a run was asked for. */
  private readonly requests = new Map<string, Request>();
  private readonly shown = new Map<string, Snapshot>();
  /** The last frames of slow runs that finished, oldest first. */
  private readonly finished = new Map<string, Snapshot>();

  constructor(pool: Pool) {
    this.pool = pool;
  }

  /** Replaces the lane's run, and gives the new one's first frame. */
  async start(request: Request): Promise<Outcome<Frame> | undefined> {
    const { lane = MAIN_LANE } = request;
    const before = this.shown.get(lane)?.frame;
    this.requests.set(lane, request);
    this.freeUnusedSources();
    this.runs.set(
      lane,
      this.run(request, before?.settings.method === request.settings.method ? before.rho : undefined),
    );
    const outcome = await this.next(lane);
    const frame = outcome && 'value' in outcome ? outcome.value : undefined;
    if (!frame?.reference || referenceKey(frame) !== request.held) return outcome;
    return { value: { ...frame, reference: { ...frame.reference, wigner: new Float64Array(0) } } };
  }

  /** Undefined once the run has ended, been stopped or been replaced. */
  async next(lane = MAIN_LANE): Promise<Outcome<Frame> | undefined> {
    const run = this.runs.get(lane);
    try {
      for (let turn = performance.now(); run && this.runs.get(lane) === run;) {
        const step = await run.next();
        if (step.done || this.runs.get(lane) !== run) break;
        if (step.value) {
          this.shown.set(lane, step.value);
          return { value: step.value.frame };
        }
        if (performance.now() - turn < TURN_MS) continue;
        await otherMessages();
        turn = performance.now();
      }
    } catch (error) {
      if (this.runs.get(lane) === run) return refusalFrom(error);
    }
  }

  stop(lane = MAIN_LANE) {
    this.runs.delete(lane);
    this.requests.delete(lane);
  }

  /** Stops a lane that has left the screen, and frees its readings. */
  forget(lane: string) {
    this.stop(lane);
    this.shown.delete(lane);
  }

  /** The page keeps its files and a simulation can be repeated, so whichever no lane uses is let go. */
  private freeUnusedSources() {
    const requests = [...this.requests.values()];
    if (!requests.some(({ source }) => source)) this.files = undefined;
    if (!requests.some(hasPreviews)) this.firstReadings = new Simulation();
    if (requests.every(({ source }) => source))
      [this.simulation, this.simulated] = [new Simulation(), undefined];
  }

  private forgetLargeRunsExcept(readingsKey: string) {
    for (const [key, { frame }] of this.finished)
      if (frame.readingCount > REMEMBERED_READINGS && frame.readingsKey !== readingsKey)
        this.finished.delete(key);
  }

  private async *run(request: Request, previous?: DensityMatrix): Run {
    const { settings } = request;
    const key = identityOf(request);
    let last = this.finished.get(key);
    if (last) {
      this.forgetLargeRunsExcept(last.frame.readingsKey);
      return yield* [{ ...last, frame: { ...last.frame, settings } }];
    }

    const surroundings = { pool: this.pool, live: true, previous, pictureFirst: request.pictureFirst };
    const quick = quickVersion(request, this.simulated);
    if (quick) {
      const simulation = quick.n < settings.n ? this.firstReadings : this.simulation;
      const source = await this.sourceOf({ ...request, settings: quick }, simulation);
      yield* previewOf(analyse(source, quick, surroundings), settings);
    }
    const source = await this.sourceOf(request, this.simulation);
    if (!request.source) this.simulated = simulationKey(settings, request.mystery);
    this.forgetLargeRunsExcept(source.key);
    for await (const snapshot of analyse(source, settings, surroundings)) {
      last = snapshot;
      if (last?.frame.stage === 'complete' && estimators[settings.method].slow) this.finished.set(key, last);
      if (this.finished.size > REMEMBERED_RUNS) this.finished.delete([...this.finished.keys()][0]);
      yield snapshot;
    }
  }

  private async sourceOf({ settings, source, mystery }: Request, simulation: Simulation) {
    if (source) return (await this.loadedFiles()).source(source, settings);
    if (mystery) return (await import('./mystery.ts')).mysterySource(simulation, mystery, settings);
    return simulation.source(settings);
  }

  private loadedFiles() {
    return (this.files ??= import('./loaded-files.ts').then(({ LoadedFiles }) => new LoadedFiles()));
  }

  /** What the files hold, for the dialog that asks for their calibration. */
  async inspect(source: FileSource, settings: Settings, watcher: Watcher) {
    return (await this.loadedFiles())
      .inspect(source, settings, watcher)
      .then((value) => ({ value }), refusalFrom);
  }

  readings(lane = MAIN_LANE): ReadingsPicture | undefined {
    const snapshot = this.shown.get(lane);
    return snapshot && readingsPicture(snapshot.data);
  }

  dataSet(lane = MAIN_LANE) {
    return this.shown.get(lane)?.data;
  }

  marginal(phase: number, lane = MAIN_LANE) {
    const snapshot = this.shown.get(lane);
    return snapshot && detectedMarginal(snapshot, phase);
  }

  idealMarginal(phase: number, lane = MAIN_LANE) {
    const snapshot = this.shown.get(lane);
    return snapshot && idealMarginal(snapshot, phase);
  }

  /** One moment of a scene of the Watch view. */
  async scene(name: SceneName, moment: Moment<SceneName>, lane = MAIN_LANE) {
    const { scenePicture } = await import('./watch/scenes.ts');
    const snapshot = this.shown.get(lane);
    if (snapshot?.frame.diagnostics.kind !== 'kernel') return undefined;
    return scenePicture(snapshot, name, moment);
  }

  /** The sealed state, and the fidelity of a guess to it. */
  solution(mystery: string, guess: string) {
    return import('./mystery.ts')
      .then(({ solution }) => ({ value: solution(mystery, guess) }))
      .catch(refusalFrom);
  }

  /** The state's W on size × size points, over an extent that fits it. */
  thumbnail(spec: string, size: number): Float64Array {
    const rho = buildState(spec);
    return wignerOn(rho, { extent: 0.9 * stateExtent(rho), size });
  }
}

/** Resolves behind the messages that are already waiting, without a timer's minimum delay. */
function otherMessages(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
