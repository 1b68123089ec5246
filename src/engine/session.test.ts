import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expose } from 'comlink';
import { expect, test } from 'vitest';
import { inlinePool } from '../estimators/tasks.ts';
import { reconstruct, simulate } from '../index.ts';
import { createPool } from './pool.ts';
import { Session } from './session.ts';
import { parseSettings } from './settings.ts';

const request = (given, source) => ({ settings: parseSettings({ n: 5000, grid: 32, ...given }), source });

async function lastFrame(session, asked) {
  let outcome = await session.start(asked);
  for (let next = outcome; next; next = await session.next()) outcome = next;
  return outcome.value;
}

test('a frame depends on its settings alone, and is what the library gives', async () => {
  const session = new Session(inlinePool);
  for (const before of [{ eta: 0.6 }, { bandwidth: 0.05 }, { state: 'fock:n=3', n: 900 }])
    await session.start(request(before));
  const frame = await lastFrame(session, request({}));
  const result = await reconstruct(simulate('cat:q0=3', { n: 5000 }), { grid: 32, extent: 6 });
  expect([...frame.wigner]).toEqual(result.wigner.flatMap((row) => [...row]));
  expect(frame.stage).toBe('complete');
});

test('a picture that comes first is followed by the same one with its observables', async () => {
  const session = new Session(inlinePool);
  const whole = (await session.start(request({}))).value;
  const first = (await session.start({ ...request({}), pictureFirst: true })).value;
  expect(first).toMatchObject({ unmeasured: true, wigner: whole.wigner });
  expect((await session.next()).value).toMatchObject({ unmeasured: false, observables: whole.observables });
});

test('a large sample is previewed from its first readings, unless it has just been made', async () => {
  const session = new Session(inlinePool);
  const preview = (await session.start(request({ n: 2e6 }))).value;
  expect(preview).toMatchObject({ stage: 'preview', progress: { label: 'Preview from 500,000 readings' } });
  expect(preview.wigner).toEqual((await new Session(inlinePool).start(request({ n: 5e5 }))).value.wigner);
  expect((await session.next()).value).toMatchObject({ stage: 'answer', readingCount: 2e6 });
  const again = await session.start(request({ n: 2e6, bandwidth: 0.2 }));
  expect(again.value).toMatchObject({ stage: 'answer', readingCount: 2e6 });
});

test('a fine grid is previewed on a coarser one, but only during a gesture', async () => {
  const session = new Session(inlinePool);
  const asked = request({ grid: 512 });
  const preview = await session.start({ ...asked, fleeting: true });
  expect(preview.value).toMatchObject({ stage: 'preview', grid: { size: 256 } });
  expect((await session.next()).value).toMatchObject({ stage: 'answer', grid: { size: 512 } });
  expect((await session.start(asked)).value.grid.size).toBe(512);
});

test('no rule beats the oracle', async () => {
  const session = new Session(inlinePool);
  const errorWith = async (bandwidth) =>
    (await session.start(request({ state: 'fock:n=1', bandwidth }))).value.error.sup;
  const best = await errorWith('oracle');
  for (const rule of ['auto', 'lepski', 'minimax', 0.2, 0.3])
    expect(await errorWith(rule)).toBeGreaterThan(0.99 * best);
});

test('a newer request silences the one before it', async () => {
  const session = new Session(inlinePool);
  const [stale, fresh] = await Promise.all([
    session.start(request({ eta: 0.7 })),
    session.start(request({ eta: 0.8 })),
  ]);
  expect(stale).toBeUndefined();
  expect(fresh.value.settings.eta).toBe(0.8);
});

test('a bad setting is named, and the last good run still answers', async () => {
  const session = new Session(inlinePool);
  await session.start(request({}));
  const before = session.marginal(1);
  expect((await session.start(request({ state: 'kitten:db=0' }))).problem).toMatchObject({
    setting: 'state',
  });
  expect(session.marginal(1)).toEqual(before);
});

test('one photon at η = 0.55 has W(0,0) = −0.032 uncorrected', async () => {
  const frame = await lastFrame(
    new Session(inlinePool),
    request({ state: 'fock:n=1', eta: 0.55, assumedEta: 1, n: 1e6 }),
  );
  expect(Math.abs(frame.observables.wignerOrigin.value + 0.031831)).toBeLessThan(0.005);
});

test.each([0, 6])(
  'the marginal’s histogram follows the truth on both halves of the circle, with %d fixed phases',
  async (phaseCount) => {
    const session = new Session(inlinePool);
    await session.start(request({ state: 'coherent:q=2,p=1', n: 200_000, eta: 1, phaseCount }));
    for (const wanted of [0, 1, 3.1, 4]) {
      const { phase, histogram } = session.marginal(wanted);
      const { centres, density } = histogram;
      const mean = centres.reduce((sum, y, i) => sum + y * density[i], 0) * (centres[1] - centres[0]);
      expect(Math.abs(mean - 2 * Math.cos(phase) - Math.sin(phase))).toBeLessThan(0.06);
      expect(Math.abs(phase - wanted)).toBeLessThanOrEqual(phaseCount && Math.PI / 12);
    }
  },
);

async function isFreed(held) {
  setFlagsFromString('--expose-gc');
  await new Promise((resolve) => setTimeout(resolve));
  runInNewContext('gc')();
  return !held.deref();
}

test('files and simulated readings are each kept only while a lane uses them', async () => {
  const session = new Session(inlinePool);
  const { phase, quadrature } = simulate('fock', { n: 2000 });
  const text = ['phase,quadrature', ...Array.from(phase, (angle, i) => `${angle},${quadrature[i]}`)].join(
    '\n',
  );
  const fromFile = request({ vacuumVariance: 0.5 }, { key: 'a', files: [new File([text], 'a.csv')] });
  await session.start(request({}));
  const simulated = new WeakRef(session.dataSet().phase);
  await session.start(fromFile);
  const read = new WeakRef(session.dataSet().phase);
  expect(await isFreed(simulated)).toBe(true);

  await session.start({ ...request({}), lane: 'pinned' });
  await session.start(fromFile);
  expect(session.dataSet().phase === read.deref()).toBe(true);

  await session.start({ ...fromFile, lane: 'pinned' });
  session.forget('pinned');
  await session.start(request({}));
  expect(await isFreed(read)).toBe(true);
});

test.each([
  [5000, false],
  [1_000_001, true],
])('a slow run on %d readings is forgotten once others replace them: %s', async (n, forgotten) => {
  const session = new Session(inlinePool);
  const slow = request({ n, state: 'fock', method: 'mixture', priorOnly: true, draws: 20 });
  const { wigner } = await lastFrame(session, slow);
  const readings = new WeakRef(session.dataSet().phase);
  await session.start(request({ n, state: 'fock' }));
  await session.next();
  expect((await session.start(slow)).value.wigner).toBe(wigner);
  await session.start(request({}));
  expect(await isFreed(readings)).toBe(forgotten);
});

test('a pool fails the task of a thread that dies, and carries on with a new thread', async () => {
  const crashes = [];
  const pool = createPool(() => {
    const { port1, port2 } = new MessageChannel();
    expose({ run: (_name, input) => (input === 'hang' ? new Promise(() => {}) : 2 * input) }, port1);
    return {
      endpoint: port2,
      crashed: new Promise((_, reject) => crashes.push(reject)),
      terminate: () => port2.close(),
    };
  }, 1);
  const [doomed, queued] = [pool.run('task', 'hang'), pool.run('task', 21)];
  crashes[0](new Error('died'));
  await expect(doomed).rejects.toThrow('died');
  expect(await queued).toBe(42);
  expect(crashes).toHaveLength(2);
  pool.close();
});
