import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readTables } from '../formats.ts';
import { readingsCsv } from '../readings-csv.ts';
import { readRecording } from '../fixtures/tables.ts';
import { Scanner, SPACE } from './scanner.ts';

const encode = (text: string) => new TextEncoder().encode(text);
const read = (text: string) => readRecording([{ name: 'run.csv', bytes: encode(text) }]);
const scan = (text: string) => new Scanner(encode(text), SPACE).cell();

describe('numbers', () => {
  const settings = { seed: 1, numRuns: 5000 };

  test('any double reads back exactly', () => {
    const doubles = fc.oneof(
      fc.double({ noNaN: true, noDefaultInfinity: true }),
      fc.integer().map((i) => Math.sin(i) * 10 ** (i % 12)),
    );
    const spellings = (x: number) => [String(x), x.toExponential(18), x.toPrecision(17), x.toPrecision(40)];
    const agrees = (x: number) => spellings(x).every((text) => scan(text) === Number(text));
    fc.assert(fc.property(doubles, agrees), settings);
  });

  test('any digits round as Number rounds them', () => {
    const texts = fc.stringMatching(/^-?[0-9]{0,6}\.[0-9]{1,22}(e-?[0-9]{1,2})?$/);
    fc.assert(
      fc.property(texts, (text) => scan(text) === Number(text)),
      settings,
    );
  });

  test.each([',', ';', '\t', '  '])(
    'a long table with %j reads as Number reads its cells',
    async (separator) => {
      const shapes = /^[+-]?[0-9]{1,11}(\.[0-9]{1,26})?([eE][+-]?[0-9]{1,2})?$/;
      const doubles = Array.from({ length: 20_000 }, (_, i) => Math.sin(i + 1) * 10 ** ((i % 12) - 8));
      const texts = [
        ...fc.sample(fc.stringMatching(shapes), { seed: 2, numRuns: 3000 }),
        ...doubles.map((x, i) => (i % 2 ? String(x) : x.toExponential(18))),
      ];
      const text = texts.map((cell, i) => `0.5${separator}${cell}${i % 3 ? '\n' : '\r\n'}`).join('');
      const { quadrature } = await read(
        `phase${separator}x\n${separator === ';' ? text.replaceAll('.', ',') : text}`,
      );
      expect(quadrature).toEqual(Float64Array.from(texts, Number));
    },
  );

  test('no byte is lost where a long file with CR alone is cut into pieces', async () => {
    for (let shift = 0; shift < 5; shift++) {
      const bytes = encode(`x\r-1.5\r-2.5${'0'.repeat(shift)}\r${'-1.5\r'.repeat(60_000)}`);
      const [{ cells }] = await readTables({ name: 'run.csv', bytes });
      expect([cells.length, ...new Set(cells)]).toEqual([60_002, -1.5, -2.5]);
    }
  });

  test('a row reads the same with a comment after it, which sends it the slow way', async () => {
    const cell = fc.stringMatching(/^[-+]{0,2}[0-9]{0,17}[.]?[0-9]{0,20}([eEd][-+]?[0-9]{0,4})?$/);
    const rows = fc.sample(fc.tuple(cell, cell), { seed: 3, numRuns: 3000 }).filter((row) => row.join(''));
    const cellsOf = async (ending: string) => {
      const text = `phase,x\n${'0.5,1.5\n'.repeat(400)}${rows.map((row) => row.join() + ending).join('')}`;
      return (await readTables({ name: 'run.csv', bytes: encode(text) }))[0].cells;
    };
    expect(await cellsOf('\n')).toEqual(await cellsOf(' # \n'));
  });

  test.each(['', '-', '.', '1e', '1.2.3', '0x10', '1-2', '2027-01-01', '12:30', '5%', 'Infinity'])(
    '%j is no number',
    (text) => expect(scan(text)).toBeNaN(),
  );
});

describe('the same three readings', () => {
  test.each(
    Object.entries({
      commas: '0.25,-1.5\n1.5,0.75\n3,2\n',
      'no last line break': '0.25,-1.5\n1.5,0.75\n3,2',
      'tabs and CRLF': '0.25\t-1.5\r\n1.5\t0.75\r\n3\t2\r\n',
      'CR alone': '0.25,-1.5\r1.5,0.75\r3,2\r',
      'aligned blanks': '  0.25   -1.5\n  1.5\t\t0.75 \n  3  2\n',
      'commas and blanks': '0.25, -1.5\n1.5 ,\t0.75\n3, 2\n',
      bars: '0.25|-1.5\n1.5|0.75\n3|2\n',
      'semicolons and decimal commas': '0,25;-1,5\n1,5;0,75\n3;2\n',
      'tabs and decimal commas': '0,25\t-1,5\n1,5\t0,75\n3\t2\n',
      'blanks and decimal commas': '0,25 -1,5\n1,5 0,75\n3 2\n',
      'quoted decimal commas': '"0,25","-1,5"\n"1,5","0,75"\n"3","2"\n',
      'a byte-order mark': '\ufeff0.25,-1.5\n1.5,0.75\n3,2\n',
      'a byte-order mark and a header': '\ufeffquadrature,phase\n-1.5,0.25\n0.75,1.5\n2,3\n',
      'Fortran exponents': '0.25D+00 -0.15d1\n+.15E+01 0.75\n3. 0.2E+01\n',
      'a typeset minus and no-break spaces': '0.25,\u00a0\u22121.5\n1.5,0.75\n3,2\n',
      'empty rows': '\n,\n0.25,-1.5\n\n , \n"",""\n1.5,0.75\n3,2\n,\n\n',
      'empty columns': ',0.25,-1.5,,\n,1.5,0.75,,\n,3,2,,\n',
      comments: '# 1,2\n% 3,4\n0.25,-1.5 # first\n// 5,6\n1.5,0.75\n3,2\n# end',
      titles: 'Homodyne data, phase scan\n2027-01-01\n0.25,-1.5\n1.5,0.75\n3,2\n',
      'settings and no header': 'Date,12/03/2019\nTime,14:22:10\n0.25,-1.5\n1.5,0.75\n3,2\n',
      'numbers above the header': 'gain,2.5\n3\nphase,x\n0.25,-1.5\n1.5,0.75\n3,2\n',
      'a header the other way round': '"X";"THETA"\n-1.5;0.25\n0.75;1.5\n2;3\n',
      'a header in a comment': '# x_theta, LO phase\n-1.5 0.25\n0.75 1.5\n2 3\n',
      'a header with blanks in its names': 'Quadrature (a.u.) Phase (rad)\n-1.5 0.25\n0.75 1.5\n2 3\n',
      'a header that names nothing': 'x,y\n0.25,-1.5\n1.5,0.75\n3,2\n',
      'other columns': ',note,phase,quadrature\n0,"a, b",0.25,-1.5\n1,,1.5,0.75\n2,c,3,2\n',
      'two long lines': '0.25 1.5 3\n-1.5 0.75 2\n',
    }),
  )('%s', async (_, text) => {
    const { phase, quadrature } = await read(text);
    expect([...phase!]).toEqual([0.25, 1.5, 3]);
    expect([...quadrature]).toEqual([-1.5, 0.75, 2]);
  });
});

test.each(['utf-16le', 'utf-16be'])('text in %s is refused by name', async (encoding) => {
  const bytes = Buffer.from('\ufeffθ (°)\tx\r\n30\t-1,5\r\n60\t0,75\r\n', 'utf-16le');
  if (encoding === 'utf-16be') bytes.swap16();
  await expect(readTables({ name: 'run.txt', bytes })).rejects.toThrow('run.txt is UTF-16 text');
});

test.each(['0°,30°,120°', 'phi=0.5,phi=1.5,phi=2.5', '# x_0deg, x_30deg, x_120deg'])(
  '%j is a header',
  async (line) => {
    const [{ header }] = await readTables({
      name: 'run.csv',
      bytes: encode(`${line}\n0.5,1.5,2.5\n3.5,4.5,5.5\n`),
    });
    expect(header).toEqual(line.replace(/[# ]/g, '').split(','));
  },
);

test('two long files can be read by turns, and reading can be stopped', async () => {
  const fileOf = (row: string) => ({ name: 'run.csv', bytes: Buffer.alloc(9e6, row) });
  const tables = await Promise.all(
    ['0.5,1.5\n', '2.5,3.5\n'].map((row) => readTables(fileOf(row), () => {})),
  );
  expect(tables.map(([{ rows, cells }]) => [rows, ...new Set(cells)])).toEqual([
    [9e6 / 8, 0.5, 1.5],
    [9e6 / 8, 2.5, 3.5],
  ]);
  await expect(readTables(fileOf('0.5,1.5\n'), () => Promise.reject(new Error('stop')))).rejects.toThrow(
    'stop',
  );
});

test.each([
  ['', 'run.csv is empty'],
  ['phase,quadrature\n', 'run.csv holds no table of numbers'],
  ['PK\x03\x04\0\0', 'run.csv is cut off or damaged'],
  ['0.1,0.2\r\n\r\n# note\r\n0.3,NaN\r\n0.5,0.6', 'line 4, column 2: expected a number, but found "NaN"'],
  ['0.1,0.2\n0.3,\n0.5,0.6', 'line 2, column 2: expected a number, but found an empty cell'],
  ['0.1,0.2\n#N/A,0.4\n0.5,0.6', 'line 2, column 1: expected a number, but found "#N/A"'],
  ['about 0.1,0.2\n0.3,0.4\n0.5,0.6', 'line 1, column 1: expected a number, but found "about 0.1"'],
  ['NaN\n0.3\n0.5', 'line 1, column 1: expected a number, but found "NaN"'],
  ['phase,x\nnan,nan\n0.3,0.4', 'line 2, column 1: expected a number, but found "nan"'],
  ['nan,2\n0.3,0.4\n0.5,0.6', 'line 1, column 1: expected a number, but found "nan"'],
  ['0.1,0.2\n0.3,0.4\n0.5\n0.6,0.7', 'line 3: expected 2 cells, but the line ends after "0.5"'],
  ['0.1,0.2\n0.3,0.4,7\n0.5,0.6', 'line 2: expected 2 cells, but "7" follows'],
  ['0.1;0.2\n0,3;0.4\n0.5;0.6', 'line 2: "0,3" has a comma, where earlier numbers have a decimal point'],
  ['0;1,572\n60;502\n120;33', 'line 1: the mark in "1,572" could separate decimals or thousands'],
  ['0;1.572\n60;502\n120;33', 'line 1: the mark in "1.572" could separate decimals or thousands'],
  ['0,5;1,5\n1,5;3.176,8\n2,5;4.176,8', 'line 2, column 2: expected a number, but found "3.176,8"'],
  ['1,25\n2,5\n3,75', 'line 1: "1,25" could be two numbers or one with a decimal comma'],
  ['0,25,-1,5\n1,5,0,75\n3,0,2,5', 'run.csv has 4 columns'],
  ['time (s),voltage\n0,0.2\n1.5,0.4\n3,0.6', 'its column "time (s)" is neither'],
  ['-1.5,0.25\n0.75,1.5\n2,3', 'The first column of run.csv does not look like phases'],
  ['1e8,0.2\n1e8,0.4\n1e8,-0.6', 'Every phase in run.csv'],
  ['# Wignerscope readings\n# eta = 90\n0.1,0.2', 'run.csv states that eta is "90"'],
])('%j is refused', (text, cause) => expect(read(text)).rejects.toThrow(cause));

test.each([
  ['Phase (deg),x', 'deg', 2],
  ['phase [°],x', 'deg', 2],
  ['theta_rad,x', 'rad', 2],
  ['phase,x\ndegrees,V', 'deg', 2],
  ['phase/pi,x', 'rad', 2 * Math.PI],
  ['phase (mrad),x', 'rad', 0.002],
  ['phase,x', undefined, 2],
])('the header %j gives the unit %s', async (header, unit, first) => {
  const { stated, phase } = await read(`${header}\n2,0.5\n3,-0.5\n4,0.25\n`);
  expect([stated.phaseUnit, phase![0]]).toEqual([unit, first]);
});

test('lines that are passed over, and rows of unknown phase, are counted', async () => {
  const { quadrature, dropped, notes } = await read(
    'Run of Monday\n0.5,1.5\n100000000,2.5\n-1e6,3.5\n1,4.5\n',
  );
  expect([...quadrature]).toEqual([1.5, 4.5]);
  expect(dropped).toBe(2);
  expect(notes.join(' ')).toMatch(/Passed over 1 line.*Dropped 2 of 4 rows/);
});

test('our own file reads back exactly, with what it states, also after a German spreadsheet', async () => {
  const phase = Float64Array.from({ length: 5000 }, (_, i) => (i * Math.PI) / 5000);
  const quadrature = phase.map((_, i) => Math.sin(i) / (i + 1));
  const text = [...readingsCsv({ phase, quadrature, eta: 0.85 })].join('');
  const german = text.replaceAll(',', ';').replaceAll('.', ',').replace(/^#.*/gm, '$&;');
  const stated = { eta: 0.85, vacuumVariance: 0.5, phaseUnit: 'rad' };
  for (const saved of [text, german]) expect(await read(saved)).toMatchObject({ phase, quadrature, stated });
});

test('another program’s eta is not trusted', async () => {
  expect((await read('# eta = 0.3\n0.5,1.5\n1,2.5\n')).stated.eta).toBeUndefined();
});

test('too many rows are refused before they are read', async () => {
  const bytes = Buffer.alloc(6 * (2e7 + 1), '0 0.5\n');
  await expect(readRecording([{ name: 'big', bytes }])).rejects.toThrow('limit of 20 million');
});

test('no text makes the reader fail other than with a message', async () => {
  const pieces = fc.constantFrom(...'0 1.5 -2,5 , ; \t \n \n \r " # e phase x nan'.split(' '), ' ');
  const refusedOrFinite = (parts: string[]) =>
    read(parts.join('')).then(
      ({ phase, quadrature }) => [...phase!, ...quadrature].every(Number.isFinite),
      (error) => error.name === 'InputError',
    );
  await fc.assert(fc.asyncProperty(fc.array(pieces, { maxLength: 30, size: 'max' }), refusedOrFinite), {
    seed: 1,
    numRuns: 2000,
  });
});
