/** Tables whose rows are readings of different things. */
import type { Fault } from '../../measurement/recording.ts';
import { wordsOf } from '../column-names.ts';
import { columnName, FEW_KINDS, kindCount } from './columns.ts';
import type { Sheet } from '../contents.ts';

const GATE_WORD = /^(shutter|herald(ed)?|click|channel|blocked|chopper|(un)?locked|valid)$/;
const KIND_WORD = /^(detector|kind|type|state|label)$/;

/** Whether a column of this name says what each row is a reading of. */
function tellsKinds(name: string): 'surely' | 'perhaps' | undefined {
  const has = (pattern: RegExp) => wordsOf(name).some((word) => pattern.test(word));
  return has(GATE_WORD) ? 'surely' : has(KIND_WORD) ? 'perhaps' : undefined;
}

/** An unused column, such as a shutter's state, that sorts the rows into kinds. */
export function mixedKinds(sheet: Sheet, used: { phase?: number; quadrature: number }): Fault[] {
  return (sheet.header ?? []).flatMap((name, column) => {
    const count =
      column !== used.phase && column !== used.quadrature && tellsKinds(name) ? kindCount(sheet, column) : 0;
    const text = `Mixed rows: the column ${columnName(sheet, column)} of ${sheet.name} is not the same throughout. If it tells different states or channels apart, only their mixture can be reconstructed: save each kind in a file of its own.`;
    const grave = tellsKinds(name) === 'surely' && count <= FEW_KINDS;
    const narrows = { cause: 'rows taken with no light on the detector', share: Number(grave) };
    return count > 1 ? { text, grave, narrows } : [];
  });
}
