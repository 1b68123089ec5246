/** SVG with attributes and no style sheet, which is what drawing programs and converters read alike. */
import { toBase64 } from '../../numerics/base64.ts';
import type { Size } from '../layout.ts';
import { SYMBOL } from '../symbols.ts';

type Attributes = Record<string, string | number | false | undefined>;

/** In pixels of 1/96 inch, so about 8 and 9 points. */
export const TICK_SIZE = 10.5;
const LABEL_SIZE = 12;

export const SANS = "Helvetica, Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif";

/** XML cannot hold control characters at all. */
export const escaped = (text: string) =>
  text.replace(/[\p{Cc}\uFFFE\uFFFF]/gu, ' ').replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);

/** `children` are markup. */
export function element(name: string, attributes: Attributes, ...children: string[]): string {
  const pairs = Object.entries(attributes).flatMap(([key, value]) => {
    if (value === undefined || value === false) return [];
    return ` ${key}="${typeof value === 'number' ? Number(value.toFixed(2)) : escaped(value)}"`;
  });
  return `<${name}${pairs.join('')}${children.length ? `>${children.join('')}</${name}>` : '/>'}`;
}

export const group = (attributes: Attributes, children: string[]) =>
  element('g', attributes, '\n', ...children.map((child) => `${child}\n`));

export const shifted = (x: number, y: number) => `translate(${x.toFixed(2)},${y.toFixed(2)})`;

export const outline = ({ width, height }: Size) =>
  element('rect', { width, height, fill: 'none', stroke: '#000', 'stroke-width': 0.75 });

export const tickMark = (d: string) => element('path', { d, stroke: '#000', 'stroke-width': 0.75 });

/** Text with its mathematical symbols in italic type. */
export function label(text: string, attributes: Attributes, size = LABEL_SIZE): string {
  const pieces = text.split(SYMBOL).map(escaped);
  return element(
    'text',
    { 'font-size': size, ...attributes },
    ...pieces.map((piece, i) => (i % 2 ? element('tspan', { 'font-style': 'italic' }, piece) : piece)),
  );
}

/** At least the width that a text takes in Helvetica, unless it is nearly all capitals. */
export const widthOf = (text: string, size = TICK_SIZE) =>
  size * (0.57 * text.length - 0.28 * (text.match(/[ .,:()|fijlrt]/g)?.length ?? 0));

export const embeddedPng = (png: Uint8Array, { width, height }: Size) =>
  element('image', {
    width,
    height,
    preserveAspectRatio: 'none',
    'xlink:href': `data:image/png;base64,${toBase64(png)}`,
  });
