// Bundles the library, the command and its worker: node scripts/build-library.js [FOLDER]
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';

const outDir = process.argv[2] ?? 'dist';

rmSync(join(outDir, 'chunks'), { recursive: true, force: true });
await build({
  configFile: false,
  publicDir: false,
  logLevel: 'warn',
  build: {
    ssr: true, // Leaves the dependencies to the user's installation.
    target: 'es2023',
    outDir,
    emptyOutDir: false, // The site is built into a folder inside it.
    rolldownOptions: {
      input: {
        index: 'src/index.ts',
        cli: 'src/cli/main.ts',
        worker: 'src/cli/worker.ts',
        'zlib-node': 'src/files/binary/zlib-node.ts',
        'zlib-web': 'src/files/binary/zlib-web.ts',
      },
      external: ['#zlib'],
      // The numerical loops can fold a top-level `const`, but not a `var`.
      output: { chunkFileNames: 'chunks/[name]-[hash].js', topLevelVar: false },
    },
  },
});
// The choice of `#zlib` is left to Node or the user's bundler.
const imports = { '#zlib': { node: './zlib-node.js', default: './zlib-web.js' } };
writeFileSync(join(outDir, 'package.json'), JSON.stringify({ type: 'module', imports }));
chmodSync(join(outDir, 'cli.js'), 0o755);
