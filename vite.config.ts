import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  plugins: [react()],
  define: { global: 'globalThis' }, // Plotly's sources expect Node's name for it.
  worker: { format: 'es' },
  build: { outDir: 'dist/site' },
});
