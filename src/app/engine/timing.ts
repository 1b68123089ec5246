/** Past this many measures the old ones are dropped, so that the browser's buffer stays bounded. */
const KEPT = 2000;

let recorded = 0;
const drawings = new Set<Promise<unknown>>();

/** Makes measures wait for a picture that is drawn later than the rest, as a surface is. */
export function awaitDrawing(drawing: Promise<unknown>): void {
  drawings.add(drawing);
  void drawing.then(() => drawings.delete(drawing));
}

/** Records an `update` from each input's time to the moment that its estimate is drawn. */
export async function measureUpdates(inputTimes: number[]): Promise<void> {
  if (drawings.size > 0) await Promise.all(drawings);
  const end = performance.now();
  for (const start of inputTimes) {
    if (++recorded % KEPT === 0) performance.clearMeasures('update');
    performance.measure('update', { start, end });
  }
}
