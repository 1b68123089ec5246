import { readdirSync, readFileSync } from 'node:fs';
import { deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readArrays, readTables, unpack } from './formats.ts';
import { readRecording } from './fixtures/tables.ts';
import { numbersIn, rawColumn } from './table.ts';

const folder = new URL('fixtures/', import.meta.url);
const fixture = (name: string) => ({ name, bytes: readFileSync(new URL(name, folder)) });
const fixtures = (pattern: RegExp) => readdirSync(folder).filter((name) => pattern.test(name));

async function tablesOf(file) {
  const tables = [];
  for (const member of await unpack(file)) tables.push(...(await readTables(member)));
  return tables;
}

/** Each array as a list of its rows. */
async function contentsOf(name: string) {
  const rowsOf = ({ rows, columns, cells }) =>
    Array.from({ length: rows }, (_, row) =>
      Array.from({ length: columns }, (_, k) => cells[k * rows + row]),
    );
  return Object.fromEntries((await tablesOf(fixture(name))).map((table) => [table.array, rowsOf(table)]));
}

const ramp = (length: number) => Array.from({ length }, (_, i) => i);
const [theta, x] = [
  [0.25, 1.5, 3],
  [-1.5, 0.75, 2],
];
const pairs = theta.map((phase, i) => [phase, x[i]]);

test.each(fixtures(/^(readings|columns|big-endian|records|float32|rows)/))(
  '%s holds the same three readings',
  async (name) => {
    const file = fixture(name);
    const { phase, quadrature } = await readRecording([file]);
    expect([[...phase!], [...quadrature]]).toEqual([theta, x]);
    expect(file).toEqual(fixture(name));
  },
);

test.each(['types.npz', 'kinds-earliest.h5.gz', 'kinds-latest.h5.gz'])(
  'every real type in %s',
  async (name) => {
    const expected = { i: [-100, 0, 127], u: [1, 0, 200], f: [-1.5, 0, 2 ** -15] };
    const typed = Object.entries(await contentsOf(name)).filter(([array]) => /[<>]/.test(array));
    expect(typed.length).toBeGreaterThanOrEqual(22);
    for (const [array, rows] of typed)
      expect(rows.flat(), array).toEqual(expected[/[<>](.)/.exec(array)![1]]);
  },
);

describe('MATLAB and Octave', () => {
  test.each(fixtures(/^kinds-(v6|v7|v7\.3|octave)\./))(
    '%s keeps its axes, structs and scalars',
    async (name) => {
      const contents = await contentsOf(name);
      expect([contents.cube.length, contents.cube.flat()]).toEqual([6, ramp(24)]);
      expect(contents).toMatchObject({ eta: [[0.5]], 's/table': pairs });
      expect(Object.keys(contents).join()).not.toMatch(/rho|note|flags|thin|nothing|#/);
      expect((await tablesOf(fixture(name)))[0].notes.join()).toMatch(/Left out.*"note"/);
    },
  );

  test.each(['kinds-v6.mat', 'kinds-v7.mat', 'kinds-v7.3.mat', 'kinds-octave.txt'])(
    'a cell in %s',
    async (name) => {
      const contents = await contentsOf(name);
      expect([contents['c/1'].flat(), contents['c/2'].flat()]).toEqual([theta, x]);
    },
  );

  test.each(['kinds-v7.mat', 'kinds-octave.txt'])('a struct array and a range in %s', async (name) => {
    const contents = await contentsOf(name);
    const lists = ['runs/phase', 'runs/x/2', 'angles', 'counts'].map((array) => contents[array].flat());
    expect(lists).toEqual([[0, 90], x, [0, 30, 60, 90], [-100, 0, 127]]);
  });
});

describe.each(['earliest', 'v110', 'latest'])('HDF5 of the %s version', (version) => {
  test('every kind of storage', async () => {
    const arrays = Object.entries(await contentsOf(`storage-${version}.h5.gz`));
    expect(arrays).toHaveLength(10);
    for (const [array, rows] of arrays) expect([rows.length, rows.flat()], array).toEqual([15, ramp(105)]);
  });

  test('long lists of chunks and members', async () => {
    const {
      fixed,
      growing,
      'growing twice': twice,
      ...members
    } = await contentsOf(`long-lists-${version}.h5.gz`);
    expect([fixed.flat(), growing.flat(), twice.flat()]).toEqual([ramp(1100), ramp(600), ramp(300)]);
    expect(members).toEqual(Object.fromEntries(ramp(150).map((k) => [`members/${k}`, [[0], [1]]])));
  });

  test('records are tables, and what was never written is no reading', async () => {
    const name = `kinds-${version}.h5.gz`;
    const contents = await contentsOf(name);
    expect(contents).toMatchObject({ records: pairs, 'pulses/trace': x.map((value) => [value, 2 * value]) });
    expect(Object.keys(contents).join()).not.toMatch(/half|rounded|loop|soft/);
    expect((await tablesOf(fixture(name)))[0].notes.join()).toContain(
      '"half written" (not written to its end)',
    );
  });
});

test('NumPy’s records, Fortran order and several arrays in one .npy', async () => {
  const contents = await contentsOf('kinds.npz');
  expect(contents.cube.flat()).toEqual(ramp(24));
  expect(contents).toMatchObject({ aligned: pairs, 'pulses/trace': x.map((value) => [value, 2 * value]) });
  expect(Object.values(await contentsOf('appended.npy')).map((rows) => rows.flat())).toEqual([theta, x]);
});

test.each(fixtures(/^kinds(?!.*txt)/))('the complex matrices in %s', async (name) => {
  const arrays = await readArrays((await unpack(fixture(name)))[0]);
  const matrices = arrays!.filter(({ array }) => array!.startsWith('rho'));
  expect(matrices).not.toHaveLength(0);
  for (const { shape, values, imaginary, fortranOrder } of matrices) {
    expect([shape, Array.from(values)]).toEqual([
      [2, 2],
      [0.5, 0.25, 0.25, 0.5],
    ]);
    expect(imaginary![fortranOrder ? 2 : 1]).toBe(-0.125);
  }
});

test('archives are unpacked to any usual depth, without their litter', async () => {
  expect((await unpack(fixture('nested.zip'))).map(({ name }) => name.replace('nested.zip/', ''))).toEqual([
    'readings.zip/run/theta.json',
    'readings.zip/run/x.npy',
    'readings.csv',
    'readings.npz',
    'readings.xlsx',
  ]);
});

test('a failed cell in a workbook is named', async () => {
  const [table] = await tablesOf(fixture('failed-cell.xlsx'));
  expect(() => numbersIn(table, 1)).toThrow(
    'failed-cell.xlsx:Data, cell B3: expected a number, but found "#DIV/0!"',
  );
});

test.each([
  ['pickled.npy', 'holds no real numbers, only pickled Python objects'],
  ['complex.npy', 'holds no real numbers, only complex numbers'],
  ['empty.npy', 'holds no real numbers, only an empty array'],
  ['bzip2.zip', 'run.csv is packed by an unusual method'],
  ['far-corner.xlsx', 'limit'],
])('%s is refused', (name, cause) => expect(tablesOf(fixture(name))).rejects.toThrow(cause));

test.each([
  ['\x89PNG\r\n', 'a picture'],
  ['%PDF-1.7\n1 0 obj\n2 0 obj', 'a document'],
  ['\xd0\xcf\x11\xe0', 'an old or password-protected Office file'],
  ['\x80\x04\x95', 'a Python pickle'],
  ['\x7fELF\x02\x01\x01\0', 'neither text nor'],
])('a file that begins with %j is %s', (start, kind) =>
  expect(tablesOf({ name: 'run', bytes: Buffer.from(start, 'latin1') })).rejects.toThrow(`run is ${kind}`),
);

describe('limits', () => {
  const limit = 'limit of 500 MB';

  test('a zip is refused by its stated size, and one that understates it is damaged', async () => {
    const { name, bytes } = fixture('readings.zip');
    const size = bytes.lastIndexOf('run/x.npy') - 22;
    bytes.writeUInt32LE(501e6, size);
    await expect(unpack({ name, bytes })).rejects.toThrow(limit);
    bytes.writeUInt32LE(140, size);
    await expect(unpack({ name, bytes })).rejects.toThrow('do not come to 140 bytes');
  });

  test('a gzip file of several members, which states the size of the last, is read whole', async () => {
    const bytes = Buffer.concat(['1\n2\n', '3\n'].map((text) => gzipSync(text)));
    expect([...(await tablesOf({ name: 'run.gz', bytes }))[0].cells]).toEqual([1, 2, 3]);
  });

  test('a gzip file is refused once it passes the limit', async () => {
    const bytes = Buffer.concat(Array(501).fill(gzipSync(Buffer.alloc(1e6))));
    await expect(unpack({ name: 'zeros.gz', bytes })).rejects.toThrow(limit);
  });

  test('a compressed MATLAB variable is refused by its first bytes', async () => {
    const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);
    const packed = deflateSync(words(14, 501e6));
    const bytes = Buffer.concat([
      fixture('readings-v7.mat').bytes.subarray(0, 128),
      words(15, packed.length),
      packed,
    ]);
    await expect(readTables({ name: 'big.mat', bytes })).rejects.toThrow(limit);
  });

  test('an array of too many readings is refused', async () => {
    const { bytes } = fixture('list.npy');
    const header = bytes
      .toString('latin1', 0, 128)
      .replace('<f8', '|i1')
      .replace(/\(3,\), } {7}/, '(20000001,), }');
    const big = Buffer.concat([Buffer.from(header, 'latin1')], 128 + 20_000_001);
    await expect(readTables({ name: 'big.npy', bytes: big })).rejects.toThrow('limit of 20 million');
  });
});

describe('damage', () => {
  /** Either tables of the size that they claim, or one line that names the file. */
  async function outcome(file): Promise<string> {
    try {
      const tables = await tablesOf(file);
      for (const table of tables) expect(rawColumn(table, table.columns - 1)).toHaveLength(table.rows);
      return 'read';
    } catch (error) {
      if (error.name !== 'InputError') throw error;
      expect(error.message).toMatch(new RegExp(`^${file.name.replace('.gz', '')}.*$`));
      return error.message;
    }
  }

  test.each([
    'records.npy',
    'readings.npz',
    'readings.csv.gz',
    'readings-struct.mat',
    'readings-v7.3.mat',
    'readings.h5',
    'readings.xlsx',
  ])('%s is known to be cut off', async (name) => {
    const { bytes } = fixture(name);
    for (let length = bytes.length - 1; length > 12; length -= 1 + Math.floor(bytes.length / 60)) {
      const cause =
        name.endsWith('.mat') && length === 128 ? 'no real numbers' : 'is cut off or damaged at byte';
      expect(await outcome({ name, bytes: bytes.subarray(0, length) })).toContain(cause);
    }
  });

  test('a changed number in an archive fails its checksum', async () => {
    const { name, bytes } = fixture('readings.npz');
    bytes[bytes.indexOf(Buffer.from(Float64Array.of(0.75).buffer))] ^= 1;
    expect(await outcome({ name, bytes })).toContain('x.npy does not match its checksum');
  });

  test('so does a packed file whose checksum is wrong', async () => {
    const { name, bytes } = fixture('readings-compressed.npz');
    bytes[Buffer.from(bytes).indexOf('PK\x01\x02') + 16] ^= 1;
    expect(await outcome({ name, bytes })).toMatch(
      /\.npy cannot be unpacked, or does not match its checksum/,
    );
  });

  const samples = fixtures(
    /^(records|readings(-v4|-records|\.zip|\.h5)|kinds(-v6|-v7|-octave|-latest)|storage-[el])/,
  );
  test.each(samples)('%s with bytes changed gives tables or a message', async (name) => {
    const [file] = name.endsWith('.gz') ? await unpack(fixture(name)) : [fixture(name)];
    const used = ramp(file.bytes.length).filter((at) => file.bytes[at] || file.bytes[at - 1]);
    const change = fc.tuple(fc.constantFrom(...used), fc.oneof(fc.nat(16), fc.nat(255), fc.constant(255)));
    const survives = async (changes: [number, number][]) => {
      const bytes = Uint8Array.from(file.bytes);
      for (const [at, value] of changes) bytes[at] = value;
      await outcome({ name: file.name, bytes });
    };
    await fc.assert(fc.asyncProperty(fc.array(change, { minLength: 1, maxLength: 4 }), survives), {
      seed: 1,
      numRuns: 50,
    });
  });
});
