import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';

const offline = VitePWA({
  strategies: 'injectManifest',
  srcDir: 'src/app/offline',
  filename: 'service-worker.ts',
  injectRegister: false,
  injectManifest: {
    globPatterns: ['**/*'],
    // Every browser that can run the page takes the .woff2 beside these. The plugin lists the manifest itself.
    globIgnores: ['**/*.{woff,ttf,webmanifest}'],
    maximumFileSizeToCacheInBytes: 1e7,
    rollupFormat: 'iife',
  },
  includeManifestIcons: false,
  manifest: {
    name: 'Wignerscope',
    short_name: 'Wignerscope',
    theme_color: '#5643cf',
    icons: [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }],
  },
});

export default defineConfig({
  base: './',
  plugins: [react(), offline],
  define: { global: 'globalThis' }, // Plotly's sources expect Node's name for it.
  // Vite turns top-level `const` into `var`, which the numerical loops cannot fold.
  worker: { format: 'es', rolldownOptions: { output: { topLevelVar: false } } },
  // Plotly is one large chunk, which loads after the first picture.
  build: { outDir: 'dist/site', chunkSizeWarningLimit: 1800, modulePreload: { polyfill: false } },
});
