// Compiles the AssemblyScript kernels into a module that any bundler can inline.
import { writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const folder = 'src/numerics/simd';
const flags = '-O3 --enable simd --runtime stub --noAssert --initialMemory 1 --outFile kernels.wasm';
const { error, stderr } = await asc.main([`${folder}/kernels.as.ts`, ...flags.split(' ')], {
  writeFile: (_name, bytes) =>
    writeFileSync(`${folder}/kernels.generated.ts`, `export default new Uint8Array([${bytes.join()}]);\n`),
});
if (error) throw new Error(stderr.toString());
