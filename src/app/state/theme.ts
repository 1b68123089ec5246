import { create } from 'zustand';
import type { Theme } from '../../figures/colour.ts';

const dark = matchMedia('(prefers-color-scheme: dark)');
const current = (): Theme => (dark.matches ? 'dark' : 'light');

/** The system's theme, for pictures that the style sheet cannot colour. */
export const useTheme = create<Theme>(current);

dark.addEventListener('change', () => useTheme.setState(current()));
