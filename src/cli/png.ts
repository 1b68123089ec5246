import { Resvg } from '@resvg/resvg-js';
import { SANS } from '../figures/export/markup.ts';
import { withResolution } from '../figures/export/png.ts';
import { type Drawing, PNG_DOTS_AN_INCH, PNG_SCALE } from '../figures/export/svg.ts';
import { InputError } from '../parameters/input-error.ts';

const LETTER = `<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"><text y="12" font-family="${SANS}">W</text></svg>`;

export function pngOf({ svg, width }: Drawing) {
  // Without a font the renderer leaves every label out, and says nothing.
  if (new Resvg(LETTER).render().pixels.every((byte) => byte === 0))
    throw new InputError(
      'This machine has no font for its labels. Install Liberation or DejaVu, or ask for .svg.',
    );
  const rendered = new Resvg(svg, {
    fitTo: { mode: 'width', value: Math.round(width * PNG_SCALE) },
  }).render();
  return withResolution(rendered.asPng(), PNG_DOTS_AN_INCH);
}
