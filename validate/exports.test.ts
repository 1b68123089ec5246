/** What we write, read by NumPy and QuTiP. PEERS names a Python environment that has them. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { pythonFor } from '../src/engine/recipes.ts';
import { readingsOutputs } from '../src/files/results/outputs.ts';
import { reconstruct, simulate, writeResult } from '../src/index.ts';

describe.skipIf(!process.env.PEERS)('in Python', () => {
  const folder = mkdtempSync(join(tmpdir(), 'wignerscope-'));
  afterAll(() => rmSync(folder, { recursive: true }));

  const python = (...lines: string[]) =>
    JSON.parse(
      execFileSync(join(process.env.PEERS!, 'bin/python'), ['-W', 'ignore', '-c', lines.join('\n')], {
        cwd: folder,
        encoding: 'utf8',
      }),
    );
  const data = simulate('cat:q0=2,phase=70,rotate=25', { n: 5000, eta: 0.85 });

  async function saved(options) {
    const result = await reconstruct(data, { grid: 21, ...options });
    const save = async (name: string, format, part?) =>
      writeFileSync(join(folder, name), await writeResult(result, format, part));
    await Promise.all([save('result.json', 'json'), save('result.npz', 'npz'), save('W.csv', 'csv')]);
    if (result.rho) await save('rho.csv', 'csv', 'rho');
    return pythonFor(result, 'result.json');
  }

  test('the lines offered give a state whose Wigner function in QuTiP is ours', async () => {
    const offered = await saved({ method: 'maxlik', bootstrap: 0 });
    const manual = /```python\n([^]*?)```/.exec(readFileSync('docs/results.md', 'utf8'))![1];
    for (const lines of [offered, manual.replace('cat.json', 'result.json')])
      expect(python(lines, 'print(abs(qutip.wigner(rho, axis, axis) - W).max())')).toBeLessThan(1e-10);
  });

  test('the lines offered for a kernel estimate give a W of weight 1', async () => {
    const weight = python(await saved({ grid: 101 }), 'print(W.sum() * (axis[1] - axis[0]) ** 2)');
    expect(Math.abs(weight - 1)).toBeLessThan(0.05);
  });

  test.each([{ method: 'maxlik', bootstrap: 20 }, { method: 'pattern' }])(
    'CSV and .npz hold exactly what the JSON does ($method)',
    async (options) => {
      const agreement = python(
        await saved(options),
        'z = np.load("result.npz")',
        'w, r = (np.genfromtxt(name, delimiter=",", names=True) for name in ("W.csv", "rho.csv"))',
        'q, p = np.meshgrid(axis, axis)',
        'pairs = [(z["axis"], axis), (z["wigner"], W), (z["rho"], rho.full()), (w["q"], q), (w["p"], p), (w["W"], W)]',
        'pairs += [(r["re"] + 1j * r["im"], rho.full()), (r["j"], np.indices(rho.shape)[0])]',
        'if "uncertainty" in result: pairs += [(z["wigner_sd"], result["uncertainty"]), (w["sd"], result["uncertainty"])]',
        'else: pairs += [(z["rho_re_sd"], result["rhoErrors"]["re"]), (r["im_sd"], result["rhoErrors"]["im"])]',
        'print(json.dumps([np.array_equal(np.ravel(a), np.ravel(b)) for a, b in pairs]))',
      );
      expect(agreement).toEqual(Array(10).fill(true));
    },
  );

  test('the readings are read back to the last bit', async () => {
    for (const [format, write] of Object.entries(readingsOutputs.readings))
      await writeFile(join(folder, `readings.${format}`), write(data));
    const read = python(
      'import json, numpy as np',
      'z, table = np.load("readings.npz"), np.loadtxt("readings.csv", delimiter=",", skiprows=5)',
      'print(json.dumps([z[key].tolist() for key in ("phase", "quadrature", "eta")] + table.T.tolist()))',
    );
    const columns = [[...data.phase], [...data.quadrature]];
    expect(read).toEqual([...columns, 0.85, ...columns]);
  });
});
