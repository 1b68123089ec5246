/** A data set's bytes, however they are stored. */
import { BYTES_A_REPORT, type Progress } from '../../table.ts';
import type { Cursor } from '../cursor.ts';
import { BEST_RATIO } from '../inflate.ts';
import { type Budget, Leaf, omitted, sizeOf } from '../../arrays/values.ts';
import { readChunkIndex, type Space } from './chunk-index.ts';
import { type Hdf5File, MESSAGE } from './file.ts';
import { isKnown, readFilters, unfilter } from './filters.ts';

const [COMPACT, CONTIGUOUS, CHUNKED] = [0, 1, 2];
const NO_ELEMENTS = 2;

/** Its fill value would pass for readings. */
const unwritten = () => omitted('not written to its end');

interface Dataset extends Space {
  address: number;
  elementSize: number;
}

export function readSpace({ lengthSize }: Hdf5File, message: Cursor): Space {
  const [version, rank, hasLimits, kind] = message.list(4, 1);
  if (version > 1 && kind === NO_ELEMENTS) return { shape: [0], limits: [0] };
  const shape = message.skip(version === 1 ? 4 : 0).list(rank, lengthSize);
  const limits = hasLimits & 1 ? message.list(rank, lengthSize) : shape;
  if (shape.some((length, axis) => length > limits[axis]))
    throw message.damaged('this is no shape of an array');
  return { shape, limits: limits.map((length) => (length >= 256 ** lengthSize - 1 ? Infinity : length)) };
}

/** Copies a block into a larger one, which may cut it short. Both shapes end with the bytes of an element. */
function place(
  chunk: Uint8Array,
  chunkShape: number[],
  corner: number[],
  whole: Uint8Array,
  shape: number[],
) {
  const last = shape.length - 2;
  function copy(axis: number, from: number, to: number): void {
    const count = Math.min(chunkShape[axis], shape[axis] - corner[axis]);
    [from, to] = [from * chunkShape[axis], to * shape[axis] + corner[axis]];
    if (axis < last) for (let k = 0; k < count; k++) copy(axis + 1, from + k, to + k);
    else
      whole.set(
        chunk.subarray(from * shape[last + 1], (from + count) * shape[last + 1]),
        to * shape[last + 1],
      );
  }
  copy(0, 0, 0);
}

async function readChunks(
  file: Hdf5File,
  dataset: Dataset,
  { chunkShape, chunks }: ReturnType<typeof readChunkIndex>,
  budget: Budget,
  progress?: Progress,
): Promise<Uint8Array | Leaf> {
  const { address, shape, elementSize } = dataset;
  const filters = file.messages(address, MESSAGE.filters).flatMap(readFilters);
  const unknown = filters.find((filter) => !isKnown(filter));
  if (unknown) return omitted(`compressed with ${unknown.name}; save it with gzip`);

  const inside = [];
  const corners = new Set<string>();
  for (const chunk of chunks) {
    if (chunk.address === undefined || !chunk.corner.every((at, axis) => at < shape[axis])) continue;
    const aligned = chunk.corner.every((at, axis) => at % chunkShape[axis] === 0);
    if (
      !aligned ||
      chunkShape.at(-1) !== elementSize ||
      corners.size === corners.add(chunk.corner.join()).size
    )
      throw file.at(chunk.address).damaged('the chunk there does not fit its array');
    inside.push({ ...chunk, stored: file.enter(chunk.address).part(chunk.size ?? sizeOf(chunkShape)) });
  }
  if (inside.length < sizeOf(shape.map((length, axis) => Math.ceil(length / chunkShape[axis]))))
    return unwritten();

  const size = sizeOf(chunkShape);
  const short = inside.find(({ stored }) => size > BEST_RATIO * stored.left);
  if (short) throw short.stored.damaged('the chunk there is too short');
  budget.unpack(inside.length * size);
  const bytes = new Uint8Array(sizeOf(shape) * elementSize);
  const chunksAReport = Math.min(Math.ceil(BYTES_A_REPORT / size), 500);
  for (const [k, { stored, corner, skipped }] of inside.entries()) {
    const applied = filters.filter((_, bit) => !(skipped & (1 << bit)));
    place(await unfilter(stored, applied, size, elementSize), chunkShape, corner, bytes, [
      ...shape,
      elementSize,
    ]);
    if (k % chunksAReport === chunksAReport - 1) await progress?.(k / inside.length);
  }
  return bytes;
}

/** A leaf says why they cannot be had. */
export async function readBytes(file: Hdf5File, dataset: Dataset, budget: Budget, progress?: Progress) {
  const size = sizeOf(dataset.shape) * dataset.elementSize;
  const [layout] = file.messages(dataset.address, MESSAGE.layout);
  if (!layout)
    throw file.at(dataset.address).damaged('the data set there does not say where its numbers are');
  const version = layout.unsigned(1);
  if (version > 5) return omitted(`stored in layout ${version}; copy it with h5repack`);
  // Versions 1 and 2, which early MATLAB writes, list the axes whatever the kind.
  const old = version < 3;
  const [axes, kind] = old ? layout.list(7, 1) : [0, layout.unsigned(1)];
  if (kind === COMPACT) return layout.part(layout.skip(4 * axes).unsigned(old ? 4 : 2)).take(size);
  if (kind === CHUNKED)
    return readChunks(file, dataset, readChunkIndex(file, layout, version, dataset), budget, progress);
  if (kind !== CONTIGUOUS) return omitted('stored in other data sets');
  const address = file.address(layout);
  if (address === undefined) return unwritten();
  if (!old && layout.unsigned(file.lengthSize) !== size)
    throw layout.damaged('the array there does not have its stated size');
  return file.at(address).take(size);
}
