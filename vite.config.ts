import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  plugins: [react()],
  define: { global: 'globalThis' }, // Plotly's sources expect Node's name for it.
  // Vite turns top-level `const` into `var`, which the numerical loops cannot fold.
  worker: { format: 'es', rolldownOptions: { output: { topLevelVar: false } } },
  // Plotly is one large chunk, which loads after the first picture.
  build: { outDir: 'dist/site', chunkSizeWarningLimit: 1800 },
});
