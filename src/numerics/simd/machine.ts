const PAGE_BYTES = 65536;

/** In doubles: 8 MB. */
const ROOMY = 2 ** 20;

/** Memory that goes unused for this long is given back within as long again. */
export const IDLE_MS = 2000;

/** A module of kernels, with its memory, whose contents never outlast a `yield` or an `await`. */
export class Machine<Kernels extends object> {
  /** The same object throughout, whose functions change when the memory is given back. */
  readonly kernels = {} as Kernels & { memory: WebAssembly.Memory };
  private readonly module: WebAssembly.Module;
  private doubles: Float64Array;
  private image?: Float64Array;
  private used = false;
  private watch?: ReturnType<typeof setInterval>;

  constructor(bytes: Uint8Array<ArrayBuffer>) {
    this.module = new WebAssembly.Module(bytes);
    this.doubles = this.start();
  }

  /** The memory, at least `length` doubles long. Growing it detaches earlier views. */
  heap(length: number): Float64Array {
    this.used = true;
    if (length > this.doubles.length) {
      this.kernels.memory.grow(Math.ceil((8 * (length - this.doubles.length)) / PAGE_BYTES));
      this.doubles = new Float64Array(this.kernels.memory.buffer);
      this.releaseWhenIdle();
    }
    return this.doubles;
  }

  /** The same, starting with `image`, which is copied only if it is new. */
  holding(image: Float64Array, length: number): Float64Array {
    if (this.image === image) return this.heap(length);
    this.shrinkTo(length);
    const heap = this.heap(length);
    heap.set(image);
    this.image = image;
    return heap;
  }

  /** WebAssembly's memory never shrinks, so where it is far more than `length`, a new instance takes over. */
  shrinkTo(length: number) {
    if (this.doubles.length > Math.max(ROOMY, 4 * length)) this.doubles = this.start();
  }

  private releaseWhenIdle() {
    this.watch ??= setInterval(() => {
      if (!this.used) this.doubles = this.start();
      this.used = false;
    }, IDLE_MS);
    // Node would wait for the timer before it exits. A browser's is a number.
    this.watch.unref?.();
  }

  private start() {
    clearInterval(this.watch);
    this.watch = this.image = undefined;
    Object.assign(this.kernels, new WebAssembly.Instance(this.module).exports);
    return new Float64Array(this.kernels.memory.buffer);
  }
}
