/** One array as a table, whose cells are named by their indices. */
import { quoted } from '../../parameters/input-error.ts';
import { byColumns } from '../by-columns.ts';
import { arrayName, type Table } from '../table.ts';
import type { Grid, Numbers } from './values.ts';

interface Place {
  file: string;
  array?: string;
  /** 1 where indices are counted from 1, as in MATLAB. */
  firstIndex?: number;
}

/** An array of any number of dimensions, without its axes of length 1. A list is one column. */
export function arrayTable(stored: Numbers & Place): Table {
  const { file, array, fortranOrder = false, firstIndex = 0 } = stored;
  const axes = stored.shape.filter((length) => length !== 1);
  const columns = axes.length > 1 ? axes.at(-1)! : 1;
  const rowAxes = axes.length > 1 ? axes.slice(0, -1) : axes;
  const rows = rowAxes.reduce((product, length) => product * length, 1);
  const indexOf = (row: number) =>
    rowAxes.map((length, k) => Math.floor(row / rowAxes.slice(k + 1).reduce((a, b) => a * b, 1)) % length);
  const values = stored.values instanceof Float64Array ? stored.values : new Float64Array(stored.values);
  let cells = fortranOrder ? values : byColumns(values, rows, columns);
  if (fortranOrder && axes.length > 2) {
    const storedRows = Array.from({ length: rows }, (_, row) =>
      indexOf(row).reduceRight((at, i, k) => at * axes[k] + i, 0),
    );
    cells = values.map((_, at) => values[at - (at % rows) + storedRows[at % rows]]);
  }
  return {
    name: arrayName(file, array),
    array,
    shape: axes.length > 2 ? axes : undefined,
    rows,
    columns,
    cells,
    stated: {},
    notes: [],
    locate(row, column) {
      const index = [...indexOf(row), ...(columns > 1 ? [column] : [])].map((i) => i + firstIndex);
      return { place: `index [${index.join(', ')}]`, content: String(cells[column * rows + row]) };
    },
  };
}

export function gridTable(grid: Grid & Place): Table {
  const { file, array, rows, columns, cells, header, firstIndex = 0 } = grid;
  function locate(row: number, column: number) {
    const index = (header || columns === 1 ? [row] : [row, column]).map((i) => i + firstIndex);
    return {
      place: `index [${index.join(', ')}]${header ? `, field ${quoted(header[column])}` : ''}`,
      content: grid.shown?.(row, column) ?? String(cells[column * rows + row]),
    };
  }
  return { name: arrayName(file, array), array, rows, columns, cells, header, stated: {}, notes: [], locate };
}
