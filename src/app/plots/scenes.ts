import type { Data, Layout, PlotlyHTMLElement } from 'plotly.js';
import type { Theme } from '../../figures/colour.ts';
import type { Figure } from '../../figures/figure.ts';
import type { Size } from '../../figures/layout.ts';
import { reliefOf } from '../../figures/relief.ts';
import { adjust, useExplorer } from '../state/store.ts';
import { readTriple, writeTriple } from '../state/view.ts';
import { dequeue, enqueue, type Plotly } from './plotly-queue.ts';

const DEFAULT_EYE = [1.5, -1.5, 0.9];

export const currentEye = () => readTriple(useExplorer.getState().view.camera) ?? DEFAULT_EYE;

export function currentCamera() {
  const [x, y, z] = currentEye();
  return { eye: { x, y, z }, center: { x: 0, y: 0, z: -0.12 }, up: { x: 0, y: 0, z: 1 } };
}

/** Plotly would wait for a lost context to return, and throw if the plot went first. It has no setting for this. */
function forgoRecovery(plot: object) {
  type Internals = { _fullLayout?: { scene?: { _scene?: { glplot?: { oncontextloss: unknown } } } } };
  const glplot = (plot as Internals)._fullLayout?.scene?._scene?.glplot;
  if (glplot) glplot.oncontextloss = null;
}

/** Plotly keeps every buffer that it has finished with, which comes to tens of megabytes. It has no call for this. */
function emptyBufferPool() {
  const { __TYPEDARRAY_POOL: pool } = globalThis as { __TYPEDARRAY_POOL?: { DATA: ArrayBuffer[][] } };
  for (const ofOneSize of pool?.DATA ?? []) ofOneSize.length = 0;
}

/** A 3-D plot in an element. All of them look through one camera, which is part of the view. */
export function createScene(element: HTMLElement, fail: () => void) {
  let plotly: Plotly | undefined;
  let shownCamera: string | undefined;
  let leading = false;
  const [drawing, turning] = [{}, {}];

  const follow = (event: object) => {
    const { eye } = (event as { 'scene.camera'?: ReturnType<typeof currentCamera> })['scene.camera'] ?? {};
    const camera = eye && writeTriple([eye.x, eye.y, eye.z]);
    if (!camera || camera === writeTriple(currentEye())) return;
    leading = true;
    shownCamera = undefined;
    adjust({ view: { camera } });
  };
  const turn = (loaded: Plotly) =>
    loaded.relayout(element, { 'scene.camera': currentCamera() } as Partial<Layout>);
  const unsubscribe = useExplorer.subscribe(({ view: { camera }, dragging }) => {
    // The plot under the pointer turns by itself, and falls in with the others when it is let go.
    leading &&= dragging;
    if (!plotly || leading || camera === shownCamera) return;
    shownCamera = camera;
    enqueue(turning, turn, fail);
  });

  return {
    draw(figure: Figure, theme: Theme, size: Size) {
      const react = async (loaded: Plotly) => {
        const { trace, layout } = reliefOf(figure, theme);
        const isFirst = !plotly;
        plotly = loaded;
        shownCamera = useExplorer.getState().view.camera;
        const placed = { ...layout, ...size, scene: { ...layout.scene, camera: currentCamera() } };
        const config = { displayModeBar: false, scrollZoom: false, showSendToCloud: false };
        const plot: PlotlyHTMLElement = await loaded.react(
          element,
          [trace as Data],
          placed as Partial<Layout>,
          config,
        );
        forgoRecovery(plot);
        if (isFirst) plot.on?.('plotly_relayouting', follow);
      };
      enqueue(drawing, react, fail);
    },
    /** Frees the WebGL context, of which a page may have only a few. */
    remove() {
      unsubscribe();
      dequeue(drawing);
      dequeue(turning);
      const contexts = [...element.querySelectorAll<HTMLCanvasElement>('.gl-container canvas')];
      plotly?.purge(element);
      emptyBufferPool();
      for (const canvas of contexts)
        canvas.getContext('webgl')?.getExtension('WEBGL_lose_context')?.loseContext();
    },
  };
}
