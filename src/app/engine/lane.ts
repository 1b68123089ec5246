import { flushSync } from 'react-dom';
import { createStore } from 'zustand';
import type { Frame } from '../../engine/frame.ts';
import type { Outcome, Refusal } from '../../engine/outcome.ts';
import { referenceKey, type Request as SessionRequest } from '../../engine/request.ts';
import { estimators } from '../../estimators/registry.ts';
import { measureUpdates } from './timing.ts';
import { ask, failure } from './worker.ts';

type Request = Omit<SessionRequest, 'lane' | 'held' | 'pictureFirst'>;

export interface Run {
  /** The last good picture. */
  frame?: Frame;
  status: 'working' | 'paused' | 'stopped' | 'done';
  /** Any picture belongs to other settings, and has for long enough to be noticed. */
  outdated: boolean;
  problem?: Refusal['problem'];
}

const NOTICED_MS = 300;
/** How long a finger must rest before the worker turns to error bars and other refinements. */
const REST_MS = 120;
/** During a drag, observables are worked out only as often as they can be read. */
const MEASURED_MS = 100;

/** Where the truth has not changed, the copy on screen stays and is not drawn again. So do numbers that are yet to come. */
function withKnownParts(outcome: Outcome<Frame> | undefined, before?: Frame) {
  if (!outcome || 'problem' in outcome || !before) return outcome;
  const frame = { ...outcome.value };
  if (referenceKey(before) === referenceKey(frame)) frame.reference = before.reference;
  if (frame.unmeasured) frame.observables = before.observables;
  return { value: frame };
}

/** One reconstruction that follows the settings. Latest wins: one request is in flight, and one may wait. */
export class Lane {
  readonly name: string;
  readonly store = createStore<Run>(() => ({ status: 'working', outdated: false }));
  #latest?: Request;
  #waiting?: Request;
  #starting?: Request;
  /** Counts the runs, so that the answer to a dropped one is known for what it is. */
  #run = 0;
  #pulling?: number;
  #inputTimes: number[] = [];
  #noticed?: number;
  #measuredAt = -Infinity;

  constructor(name: string) {
    this.name = name;
  }

  request(request: Request, inputTime?: number): void {
    this.#latest = this.#waiting = request;
    if (inputTime !== undefined) this.#inputTimes.push(inputTime);
    const overtakes = this.#starting && estimators[this.#starting.settings.method].slow && !request.fleeting;
    if (!this.#starting || overtakes) void this.#start(request);
    this.#dimSoon();
    // During a drag an error stays until a picture replaces it, so that it does not flicker.
    if (!request.fleeting) this.store.setState({ status: 'working', problem: undefined });
    else if (!this.#working) this.store.setState({ status: 'working' });
  }

  pause = () => this.store.setState({ status: 'paused' });

  step = () => void this.#pull();

  resume = () => {
    this.store.setState({ status: 'working' });
    void this.#pull();
  };

  restart = () => this.#latest && this.request({ ...this.#latest, fleeting: false });

  stop = () => {
    const outdated = this.#starting !== undefined || this.store.getState().outdated;
    this.#run++;
    this.#starting = this.#waiting = undefined;
    this.#inputTimes = [];
    this.#cancelDimming();
    this.store.setState({ status: 'stopped', outdated });
    ask((session) => session.stop(this.name)).catch((error) => this.#show(failure(error)));
  };

  /** Stops, and frees the picture and its readings, which can take hundreds of megabytes. */
  clear = () => {
    this.stop();
    this.store.setState({ frame: undefined, outdated: false });
    ask((session) => session.forget(this.name)).catch(() => undefined);
  };

  async #start(request: Request) {
    const run = ++this.#run;
    const inputCount = this.#inputTimes.length;
    this.#starting = request;
    this.#waiting = undefined;
    const before = this.store.getState().frame;
    const pictureFirst = request.fleeting && before && performance.now() - this.#measuredAt < MEASURED_MS;
    if (!pictureFirst) this.#measuredAt = performance.now();
    const asked = { ...request, lane: this.name, held: before && referenceKey(before), pictureFirst };
    const outcome = withKnownParts(await ask((session) => session.start(asked)).catch(failure), before);
    if (run !== this.#run) return;

    const inputTimes = this.#inputTimes.splice(0, inputCount);
    const following = this.#waiting as Request | undefined;
    this.#starting = undefined;
    // The worker gets its next job before this thread turns to painting.
    if (following) void this.#start(following);
    this.#show(outcome);
    if (outcome && 'value' in outcome) void measureUpdates(inputTimes);
    if (following) return this.#dimSoon();
    setTimeout(() => run === this.#run && this.#working && void this.#pull(), request.fleeting ? REST_MS : 0);
  }

  get #working() {
    return this.store.getState().status === 'working';
  }

  /** Fetches one more frame, and goes on fetching unless paused. */
  async #pull() {
    const run = this.#run;
    if (this.#starting || this.#pulling === run) return;
    this.#pulling = run;
    do {
      const outcome = await ask((session) => session.next(this.name)).catch(failure);
      if (run !== this.#run) return;
      this.#show(withKnownParts(outcome, this.store.getState().frame));
    } while (this.#working);
    this.#pulling = undefined;
  }

  #show(outcome: Outcome<Frame> | undefined) {
    this.#cancelDimming();
    const finished = !outcome || 'problem' in outcome || outcome.value.stage === 'complete';
    const update: Partial<Run> = finished && !this.#starting ? { status: 'done' } : {};
    if (outcome && 'value' in outcome) {
      Object.assign(update, { frame: outcome.value, outdated: false, problem: undefined });
    } else if (outcome) {
      Object.assign(update, { outdated: true, problem: outcome.problem });
    }
    flushSync(() => this.store.setState(update));
  }

  #dimSoon() {
    this.#noticed ??= window.setTimeout(() => this.store.setState({ outdated: true }), NOTICED_MS);
  }

  #cancelDimming() {
    clearTimeout(this.#noticed);
    this.#noticed = undefined;
  }
}
