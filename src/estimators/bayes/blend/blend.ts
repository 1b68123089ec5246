import type { Cells } from '../../../measurement/cells.ts';
import { Likelihood } from '../../../measurement/likelihood.ts';
import { RecentCache } from '../../../numerics/cache.ts';
import { zeroMatrix } from '../../../numerics/matrix.ts';
import type { DensityMatrix } from '../../../quantum/density-matrix.ts';
import { stateOfFactor } from '../../../quantum/factor.ts';
import { Imperfections } from '../imperfections.ts';
import type { Column, Component } from './pure-prior.ts';

/** A convex combination of pure states, and the strengths of its imperfections. At a fixed rank there are none. */
export interface Blend {
  components: Component[];
  strengths: number[];
}

/** The weights are Dirichlet with this parameter. A small one lets a new component enter unnoticed, and then grow. */
export const WEIGHT_SHAPE = 1 / 4;

/** Each further component is this much less likely. */
export const COMPONENT_ODDS = 1 / 2;

export const MAX_COMPONENTS = 24;

export interface ColumnGradients {
  byColumn: Column[];
  byStrength: Float64Array;
}

/** The likelihood of AA†/tr after the imperfections, from the columns of A. Counts its own work. */
export class BlendLikelihood {
  readonly readings: number;
  work = 0;
  private readonly cells: Cells;
  private readonly occupied: number;
  private readonly tables = new RecentCache<LevelTables>(4);
  private current?: LevelTables;

  constructor(cells: Cells) {
    this.cells = cells;
    this.readings = cells.total;
    this.occupied = cells.counts.reduce((sum, count) => sum + Number(count > 0), 0);
  }

  state(columns: Column[], strengths: ArrayLike<number>): DensityMatrix {
    const tables = this.tablesFor(columns);
    if (!strengths.length) return stateOfFactor(tables.factorOf(columns), tables.levels);
    const { size, re, im } = tables.imperfections.apply(columns, strengths);
    return { size, re: re.slice(), im: im.slice() };
  }

  logLikelihood(columns: Column[], strengths: ArrayLike<number>, gradients?: ColumnGradients): number {
    const tables = this.tablesFor(columns);
    const { levels, imperfections, slope } = tables;
    const likelihood = (tables.likelihood ??= new Likelihood(this.cells, levels));
    const perSquare = this.cells.bins / 4 + columns.length + (strengths.length ? 8 + levels / 8 : 0);
    this.work +=
      (gradients ? 2 : 1) * (this.occupied * (2 + levels / 8) + levels * levels * perSquare + 1000);
    if (strengths.length) {
      const value = likelihood.ofState(imperfections.apply(columns, strengths), gradients && slope);
      if (gradients)
        imperfections.pullBack(slope, this.readings, columns, gradients.byColumn, gradients.byStrength);
      return value;
    }
    const factor = tables.factorOf(columns);
    const value = likelihood.ofFactor(factor, gradients && factor);
    gradients?.byColumn.forEach((column, c) => {
      for (let j = 0, at = 2 * c; j < column.length; j += 2, at += 2 * columns.length) {
        column[j] = factor[at];
        column[j + 1] = factor[at + 1];
      }
    });
    return value;
  }

  private tablesFor(columns: Column[]): LevelTables {
    const levels = columns[0].length / 2;
    if (this.current?.levels !== levels)
      this.current = this.tables.get(levels, () => new LevelTables(levels));
    return this.current;
  }
}

class LevelTables {
  readonly levels: number;
  readonly imperfections: Imperfections;
  readonly slope: DensityMatrix;
  likelihood?: Likelihood;
  private factor = new Float64Array(0);

  constructor(levels: number) {
    this.levels = levels;
    this.imperfections = new Imperfections(levels);
    this.slope = zeroMatrix(levels);
  }

  factorOf(columns: Column[]): Float64Array {
    const length = 2 * this.levels * columns.length;
    if (this.factor.length !== length) this.factor = new Float64Array(length);
    const { factor } = this;
    columns.forEach((column, c) => {
      for (let j = 0, at = 2 * c; j < column.length; j += 2, at += 2 * columns.length) {
        factor[at] = column[j];
        factor[at + 1] = column[j + 1];
      }
    });
    return factor;
  }
}
