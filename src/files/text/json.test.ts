import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readTables } from '../formats.ts';
import { readRecording } from '../fixtures/tables.ts';
import { numbersIn } from '../table.ts';

const fileOf = (text: string) => ({ name: 'run.json', bytes: new TextEncoder().encode(text) });

describe('the same three readings', () => {
  const records = '{"phase":0.25,"x":-1.5},{"x":0.75,"phase":1.5},{"phase":3,"x":2}';
  test.each(
    Object.entries({
      pairs: '[[0.25,-1.5],[1.5,0.75],[3,2]]',
      'two lists': '\ufeff[\n [0.25, 1.5, 3],\n [-1.5, 0.75, 2]\n]',
      'rows under a header': '[["x","phase"],[-1.5,0.25],[0.75,1.5],[2,3]]',
      records: `[${records}]`,
      'records under a key': `{"by":"Monday","data":[${records}]}`,
      'a record on each line': `${records.replaceAll('},', '}\r\n')}\n`,
      'named lists': '{"x":[-1.5,0.75,2],"theta":[0.25,1.5,3],"ok":true}',
      'numbers as text': '{"x":["-1.5","0.75","2"],"theta":["0.25",1.5,3]}',
      'pandas by columns': '{"phase":{"0":0.25,"1":1.5,"2":3},"x":{"0":-1.5,"1":0.75,"2":2}}',
      'pandas by index': '{"0":{"phase":0.25,"x":-1.5},"1":{"phase":1.5,"x":0.75},"5":{"phase":3,"x":2}}',
      'pandas split': '{"columns":["phase","x"],"index":[0,1,2],"data":[[0.25,-1.5],[1.5,0.75],[3,2]]}',
    }),
  )('%s', async (_, text) => {
    const { phase, quadrature } = await readRecording([fileOf(text)]);
    expect([...phase!, ...quadrature]).toEqual([0.25, 1.5, 3, -1.5, 0.75, 2]);
  });
});

test.each([
  ['[{"phase":0,"x":[1,2,3]},{"phase":90,"x":[4,5,6]}]', 'phase 0,90; x 1,4,2,5,3,6'],
  ['[{"phase":0,"x":[1,2,3]},{"phase":90,"x":[4,5]}]', 'phase 0,90; x/1 1,2,3; x/2 4,5'],
  ['{"0":[1,2],"90":[3,4]}', '0 1,2; 90 3,4'],
])('a list for each phase: %s', async (text, expected) => {
  const tables = await readTables(fileOf(text));
  expect(tables.map(({ array, cells }) => `${array} ${cells.join()}`).join('; ')).toBe(expected);
});

test.each([
  ['[[0.25,-1.5],\n[1.5,0.7', 'run.json, line 2, character 9: the JSON is cut off or damaged'],
  ['{"x":1}\n{"x":2}\n{"x":', 'run.json, line 3: the JSON is cut off or damaged'],
  ['{"x":[1, NaN, 2]}', 'run.json:x, index [1]: expected a number, but found "NaN"'],
  ['[[1,2],[3],[5,6]]', 'run.json, index [1, 1]: expected a number, but found an empty cell'],
  ['[{"phase":1,"x":2},{"phase":1,"x":null}]', 'index [1], field "x": expected a number, but found null'],
  ['{"name":"app"}', 'run.json holds no real numbers, only "name" (text)'],
  ['['.repeat(100) + '1' + ']'.repeat(100), 'nested more deeply'],
])('%j is refused', (text, cause) =>
  expect(readTables(fileOf(text)).then(([table]) => numbersIn(table, 0, table.columns))).rejects.toThrow(
    cause,
  ),
);

describe('long lists', () => {
  const values = Array.from({ length: 9000 }, (_, i) => Math.sin(i) * 10 ** ((i % 9) - 7));
  const list = JSON.stringify(values);
  const cellsOf = async (text: string) => (await readTables(fileOf(text))).flatMap(({ cells }) => [...cells]);
  const odd = [...values, 1e300, NaN, ...values];

  test.each<[string, string, number[]]>([
    ['named', `{"é":${list},"b":${list}}`, [...values, ...values]],
    ['indented', JSON.stringify({ a: values }, null, '\t'), values],
    ['on lines', `${list}\n${list}\n`, values.flatMap((value) => [value, value])],
    ['with odd items', `[${odd.join(', ')}]`, odd],
    ['in a string', `{"remark":"${list}","x":[1,2]}`, [1, 2]],
  ])('%s', async (_, text, expected) => expect((await cellsOf(text)).join()).toBe(expected.join()));

  test.each(['05', '+5', '5.', '', '5 5'])('the item %j is refused', (item) =>
    expect(cellsOf(`[${values},\n${item},${values}]`)).rejects.toThrow('the JSON is cut off or damaged'),
  );
});

test('any JSON gives tables or a message', async () => {
  const survives = (value: unknown) =>
    readTables(fileOf(JSON.stringify([value, value]))).then(
      (tables) => tables.every(({ rows, columns, cells }) => cells.length === rows * columns && rows > 0),
      (error) => error.name === 'InputError',
    );
  await fc.assert(fc.asyncProperty(fc.jsonValue({ depthSize: 'large' }), survives), {
    seed: 1,
    numRuns: 400,
  });
});

test.each(['```json\n[[1,2],[2,3]]\n```', 'The run:\r\n\r\n~~~\r\n{"x":[1,2]}\r\n~~~'])(
  'a Markdown fence is named as the cause: %j',
  (text) => expect(readTables(fileOf(text))).rejects.toThrow('JSON inside a Markdown code fence'),
);
