import { seal } from '../../engine/sealed.ts';
import { defaultSettings } from '../../engine/settings.ts';
import { addressOf } from '../state/link.ts';
import type { Explorer } from '../state/store.ts';
import { defaultView, type View } from '../state/view.ts';

/** Only the detector's settings go along. The teacher's extent, levels or bandwidth would be clues. */
export function mysteryAddress({ settings: { state, eta, n, seed, phaseCount } }: Explorer, salt: string) {
  return addressOf({
    settings: { ...defaultSettings, eta, n, seed, phaseCount },
    view: { ...defaultView, mystery: seal(state, salt) },
    fromFiles: false,
  });
}

export const newSalt = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36).padStart(7, '0');

export type Embedding = Pick<View, 'panels' | 'controls' | 'locked'>;

export const embedAddress = ({ settings, view }: Explorer, embedding: Embedding) =>
  addressOf({ settings, view: { ...view, ...embedding, embed: true }, fromFiles: false });

/** The same picture in the whole page. */
export function unembeddedAddress({ settings, view }: Explorer) {
  const { embed, panels, controls, locked } = defaultView;
  return addressOf({ settings, view: { ...view, embed, panels, controls, locked }, fromFiles: false });
}
