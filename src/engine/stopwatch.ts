/** Counts a run's time, less what a caller that can pause it keeps it waiting. */
export class Stopwatch {
  private started = performance.now();
  private readonly pausable: boolean;

  constructor(pausable: boolean) {
    this.pausable = pausable;
  }

  get seconds() {
    return (performance.now() - this.started) / 1000;
  }

  *pausedFor<Value>(value: Value): Generator<Value, void> {
    const paused = performance.now();
    yield value;
    // A pool works on during a yield, so for any other caller that time is work too.
    if (this.pausable) this.started += performance.now() - paused;
  }
}
