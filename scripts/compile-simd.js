// Compiles each AssemblyScript entry into a module that any bundler can inline.
import { writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

// The likelihoods, the calibration and the text reader have modules of their own, which load only when needed.
const entries = [
  'src/numerics/simd/kernels',
  'src/numerics/simd/resident',
  'src/measurement/calibration/sums',
  'src/files/text/numbers',
];
const flags = '-O3 --enable simd --runtime stub --noAssert --initialMemory 1 --outFile module.wasm';
for (const entry of entries) {
  const { error, stderr } = await asc.main([`${entry}.as.ts`, ...flags.split(' ')], {
    writeFile: (_name, bytes) =>
      writeFileSync(`${entry}.generated.ts`, `export default new Uint8Array([${bytes.join()}]);\n`),
  });
  if (error) throw new Error(stderr.toString());
}
