import { describe, expect, test } from 'vitest';
import { readTables } from '../formats.ts';
import { numbersIn } from '../table.ts';

const read = (text: string) => readTables({ name: 'scope.csv', bytes: new TextEncoder().encode(text) });

const volts = Array.from({ length: 40 }, (_, k) => (((k * 37) % 41) - 20.5) / 64);
const time = (k: number) => ((k - 20) * 4e-9).toExponential(6);
const rows = (write: (k: number, volt: number) => string) =>
  volts.map((volt, k) => `${write(k, volt)}\n`).join('');
const plain = rows((k, volt) => `${time(k)},${volt}`);

const lecroy = (segments: number, samples: number) =>
  `LECROYWR640Zi,63891,Waveform\nSegments,${segments},SegmentSize,${samples}\nSegment,TrigTime,TimeSinceSegment1\n` +
  `${'#1,24-Feb-2016 16:34:36,0    \n'.repeat(segments)}Time,Ampl\n`;

const labviewSegment =
  '\t\nChannels\t1\t\nSamples\t20\t\nDate\t2019/07/22\t\nTime\t17:18:18,93894\t\nX_Dimension\tTime\t\n' +
  'X0\t0,0000E+0\t\nDelta_X\t1,000000\t\n***End_of_Header***\t\t\nX_Value\tVoltage\tComment\n';
const labview = `LabVIEW Measurement\t\nWriter_Version\t2\nSeparator\tTab\n***End_of_Header***\t\n${labviewSegment}`;
const comma = (value: number | string) => String(value).replace('.', ',');

const tekSettings = ['Record Length,4.000000e+01,', 'Sample Interval,4.000000e-09,', ',,', 'Source,CH1,'];
const dpoSettings = [
  '"Record Length",40,"Points"',
  '"Sample Interval",4e-9,s',
  '"",,',
  '"FastFrame Count",4,"Frames"',
];

describe.each(['\n', '\r\n'])('with the line ending %j', (ending) => {
  test.each([
    [
      'Tektronix TDS',
      rows((k, volt) => `${tekSettings[k] ?? ',,'},  ${time(k)},   ${volt},`),
      'Time (s)|Channel 1 (V)',
    ],
    [
      'Tektronix MDO',
      `Model,MDO3024\nFirmware Version,1.26\n\nWaveform Type,ANALOG\nHorizontal Scale,4e-08\nRecord Length,40\nGating,0.0% to 100.0%\n,\nLabel,\nTIME,CH1\n${plain}`,
      'TIME|CH1',
    ],
    ['Keysight InfiniiVision', `x-axis,1\nsecond,Volt\n-84.00E-09,\n${plain}`, 'Time (s)|Channel 1 (Volt)'],
    [
      'Keysight Infiniium',
      `Revision:,0\nPoints:,40\nXInc:,4E-09\nTime:,14:22:10\nData:,\n${plain}`,
      'Time (s)|Channel 1 (V)',
    ],
    ['LeCroy', lecroy(1, 40) + plain, 'Time (s)|Ampl'],
    ['LeCroy .dat', (lecroy(1, 40) + plain).replaceAll(',', ' '), 'Time (s)|Ampl'],
    [
      'Rigol DS1000Z',
      `X,CH1,Start,Increment,\nSequence,Volt,-8.000000e-08,4.000000e-09\n${rows((k, volt) => `${k},${volt},`)}`,
      'Sequence|CH1 (Volt)',
    ],
    [
      'Rigol DS1000E',
      `X,CH1,\nSecond,Volt,\n${rows((k, volt) => `${time(k)},${volt},`)}`,
      'Time (s)|CH1 (Volt)',
    ],
    ['Rigol MSO5000', `Time(s),CH1(V)\n${plain}`, 'Time(s)|CH1(V)'],
    ['Rohde & Schwarz', `in s,C1 in V\n${plain}`, 'Time (s)|C1 (V)'],
    ['PicoScope', `Time,Channel A\n(us),(mV)\n\n${plain}`, 'Time (us)|Channel A (mV)'],
    [
      'PicoScope in German',
      `Zeit;Kanal A\n(us);(mV)\n\n${rows((k, volt) => `${comma(time(k))};${comma(volt)}`)}`,
      'Zeit (us)|Kanal A (mV)',
    ],
    ['LabVIEW', labview + rows((k, volt) => `${comma(time(k))}\t${comma(volt)}`), 'Time (s)|Voltage'],
    [
      'LabVIEW with no times and a header for each segment',
      labview +
        rows((k, volt) => `${k === 20 ? labviewSegment : ''}\t${comma(volt)}${k === 3 ? '\trelocked' : ''}`),
      'Voltage',
    ],
  ])('%s', async (_, text, header) => {
    const [table] = await read(text.replaceAll('\n', ending));
    expect(table.header!.join('|')).toBe(header);
    expect([...numbersIn(table, table.columns - 1)]).toEqual(volts);
  });
});

describe('a sequence of segments', () => {
  const sequence = lecroy(4, 10) + rows((k, volt) => `${time(k % 10)},${volt}`);
  const fastFrame = rows((k, volt) => `${dpoSettings[k] ?? ',,'},${time(k % 10)},${volt}`);

  test.each([sequence, fastFrame])('has a row for each', async (text) => {
    const [table] = await read(text);
    expect([table.rows, table.columns]).toEqual([4, 10]);
    expect([...numbersIn(table, 1)]).toEqual([volts[1], volts[11], volts[21], volts[31]]);
  });

  test.each([1, 4])('is refused without its last %i rows', (lost) =>
    expect(
      read(
        sequence
          .split('\n')
          .slice(0, -1 - lost)
          .join('\n'),
      ),
    ).rejects.toThrow('not 4 equal segments'),
  );
});

test('a preamble alone is refused', () => expect(read(lecroy(1, 40))).rejects.toThrow('no numbers'));
