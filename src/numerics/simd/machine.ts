const PAGE_BYTES = 65536;

/** In doubles: 8 MB. */
const ROOMY = 2 ** 20;

/** A module of kernels, with its memory. */
export class Machine<Kernels extends object> {
  /** The same object throughout, whose functions change when the memory is given back. */
  readonly kernels = {} as Kernels & { memory: WebAssembly.Memory };
  private readonly module: WebAssembly.Module;
  private doubles: Float64Array;

  constructor(bytes: Uint8Array<ArrayBuffer>) {
    this.module = new WebAssembly.Module(bytes);
    this.doubles = this.start();
  }

  /** The memory, at least `length` doubles long. Growing it detaches earlier views. */
  heap(length: number): Float64Array {
    if (length > this.doubles.length) {
      this.kernels.memory.grow(Math.ceil((8 * (length - this.doubles.length)) / PAGE_BYTES));
      this.doubles = new Float64Array(this.kernels.memory.buffer);
    }
    return this.doubles;
  }

  /** WebAssembly's memory never shrinks, so where it is far more than `length`, a new instance takes over. */
  shrinkTo(length: number) {
    if (this.doubles.length > Math.max(ROOMY, 4 * length)) this.doubles = this.start();
  }

  private start() {
    Object.assign(this.kernels, new WebAssembly.Instance(this.module).exports);
    return new Float64Array(this.kernels.memory.buffer);
  }
}
