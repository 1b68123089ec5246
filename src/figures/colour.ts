export type Theme = 'light' | 'dark';

// Each palette passes through the panel's own colour at zero. The diverging pairs, blue with red and teal with
// brown, stay apart under the common kinds of colour blindness.
const palettes = {
  wigner: {
    light: '#0b2f66 #2267b0 #5a9fd0 #b2d3e8 #fbfbfc #f9c5a8 #e5805f #bb2a32 #660a22',
    dark: '#c4e2ff #6cb2f0 #3577b8 #224468 #14161d #632c27 #b34d37 #f08c5c #ffdcb8',
  },
  error: {
    light: '#00403a #0b746c #4ca89e #abdcd4 #fbfbfc #ecd7a4 #cb9a4a #96590f #553005',
    dark: '#bdf5ea #58c7b8 #26887f #1a4b4b #14161d #54401f #9b7226 #dcae48 #fdeab0',
  },
  amount: {
    light: '#fbfbfc #d5d1f3 #9d93e3 #6553c9 #2c1b73',
    dark: '#14161d #332c69 #5d4fba #9d90f2 #e9e4ff',
  },
  // The key to how strongly a phase's colour is laid on.
  strength: { light: '#fbfbfc #4a4f60', dark: '#14161d #c3c8d6' },
  // From −π to π, round the hues so that none is grey. Real numbers take the colours that they have in W.
  phase: {
    light: '#2267b0 #5750c4 #8f43b8 #b52f7c #bb2a32 #d4691c #c99a12 #2c9a66 #2267b0',
    dark: '#6cb2f0 #9097f5 #c088ee #ea78b4 #f0705c #f09c50 #e8cb58 #6ccf98 #6cb2f0',
  },
};

export type Palette = keyof typeof palettes;

export interface ColourScale {
  palette: Palette;
  /** The value at the palette's top end. Its bottom end is −limit if it diverges, and otherwise 0. */
  limit: number;
}

export const diverges = (palette: Palette) => palette === 'wigner' || palette === 'error';

export const colourStops = (palette: Palette, theme: Theme) => palettes[palette][theme].split(' ');

/** Odd, so that zero has a shade of its own. */
export const SHADES = 511;

const tables = new Map<string, Uint32Array>();

/** A palette's shades as pixels, in the byte order of ImageData. */
export function shadesOf(palette: Palette, theme: Theme): Uint32Array {
  let table = tables.get(palette + theme);
  if (!table) {
    const stops = colourStops(palette, theme).map((hex) => {
      const [red, green, blue] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
      return red | (green << 8) | (blue << 16);
    });
    table = new Uint32Array(SHADES).map((_, shade) => {
      const position = (shade / (SHADES - 1)) * (stops.length - 1);
      const below = Math.min(Math.floor(position), stops.length - 2);
      return blend(stops[below], stops[below + 1], position - below);
    });
    tables.set(palette + theme, table);
  }
  return table;
}

/** The opaque pixel that lies a share of the way from one to another. */
export function blend(from: number, to: number, share: number): number {
  let pixel = 0xff000000;
  for (let shift = 0; shift < 24; shift += 8) {
    const start = (from >> shift) & 255;
    pixel |= Math.round(start + share * (((to >> shift) & 255) - start)) << shift;
  }
  return pixel >>> 0;
}

/** A scale whose limit is the largest value, rounded up to two digits. */
export function scaleFor(palette: Palette, largest: number): ColourScale {
  if (!(largest > 0 && Number.isFinite(largest))) return { palette, limit: 1 };
  const unit = 10 ** (Math.floor(Math.log10(largest)) - 1);
  return { palette, limit: Number((Math.ceil(largest / unit - 1e-9) * unit).toPrecision(2)) };
}
