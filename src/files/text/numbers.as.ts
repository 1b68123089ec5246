// AssemblyScript: decimal text to doubles, sixteen bytes at a time. Pointers are byte offsets.

export const TEXT_LENGTH = 1 << 17;
export const CELL_COUNT = 1 << 16;
export const MAX_POWER = 250;

/** After the first page come the text, with room for a vector to reach past its end, and the cells. */
export const TEXT: usize = 1 << 16;
export const CELLS: usize = TEXT + TEXT_LENGTH + 64;
memory.grow(<i32>((CELLS + 8 * CELL_COUNT) >> 16));

/** Powers of ten, each as a sum of two doubles. The caller fills them in. */
export const POWERS = memory.data(16 * (MAX_POWER + 1), 16);

/** The largest power of ten that is exactly a double. */
const EXACT_POWER = 22;

const TAB = 9,
  LF = 10,
  CR = 13,
  SPACE = 32,
  PLUS = 43,
  COMMA = 44,
  MINUS = 45,
  POINT = 46,
  ZERO = 48,
  E = 101;

/** For each place of the decimal mark and each length, the lanes that bring the digits together at the right. */
const GATHER = memory.data(17 * 17 * 16, 16);
for (let mark = 0; mark <= 16; mark++) {
  for (let length = 0; length <= 16; length++) {
    for (let lane = 15, from = length - 1; lane >= 0; lane--, from--) {
      if (from == mark) from--;
      store<i8>(GATHER + 16 * (17 * mark + length) + lane, from);
    }
  }
}

// An arrow function would be called through a table, and never inlined.
function power(exponent: i32): f64 {
  return load<f64>(POWERS + (exponent << 4));
}

/** a·b less its rounded value, exactly (Dekker, 1971). */
function productError(a: f64, b: f64): f64 {
  const splitA = 134217729 * a;
  const splitB = 134217729 * b;
  const highA = splitA - (splitA - a);
  const highB = splitB - (splitB - b);
  const lowA = a - highA;
  const lowB = b - highB;
  return highA * highB - a * b + highA * lowB + lowA * highB + lowA * lowB;
}

/**
 * The digits of `head`, then the `tailDigits` digits of `tail`, times 10^exponent. Each part has up to 15 digits.
 * NaN for what is very large or very small.
 */
export function nearest(head: f64, tail: f64, tailDigits: i32, exponent: i32): f64 {
  // Where both are exact, one operation rounds rightly.
  if (tailDigits == 0 && abs(exponent) <= EXACT_POWER)
    return exponent > 0 ? head * power(exponent) : head / power(-exponent);
  if (exponent > 0 || exponent < -MAX_POWER) return NaN;
  const high = head * power(tailDigits);
  const low = inline.always(productError(head, power(tailDigits))) + tail;
  const divisor = power(-exponent);
  const quotient = (high + low) / divisor;
  const remainder = high - quotient * divisor - inline.always(productError(quotient, divisor)) + low;
  return quotient + (remainder - quotient * load<f64>(POWERS + (-exponent << 4), 8)) / divisor;
}

/** A bit for each lane that holds no digit, and two more past the last. */
function nonDigits(digits: v128): i32 {
  const values = i8x16.sub(digits, i8x16.splat(<i8>ZERO));
  return i8x16.bitmask(i8x16.add_sat_u(values, i8x16.splat(<i8>(128 - 10)))) | 0x30000;
}

/** The first `length` lanes, without the one at `mark`, as a whole number: pairs, then fours, then eights. */
function wholeNumber(digits: v128, mark: i32, length: i32): f64 {
  const values = i8x16.sub_sat_u(digits, i8x16.splat(<i8>ZERO));
  const ones = i8x16.swizzle(values, v128.load(GATHER + ((17 * mark + length) << 4)));
  const pairs = i16x8.shr_u(i16x8.mul(ones, i16x8.splat(10 * 256 + 1)), 8);
  const fours = i32x4.dot_i16x8_s(pairs, i32x4.splat(0x10000 + 100));
  const eights = i32x4.dot_i16x8_s(i16x8.narrow_i32x4_s(fours, fours), i32x4.splat(0x10000 + 10000));
  const halves = f64x2.convert_low_i32x4_s(eights);
  return f64x2.extract_lane(halves, 0) * 1e8 + f64x2.extract_lane(halves, 1);
}

/** Where the last call of `readRows` or `readItems` stopped. */
export let stop: usize = 0;

/**
 * Reads up to `most` rows of ordinary numbers into CELLS, with the columns `most` cells apart, and counts them.
 * It stops before any other row. A line ends just before `end`.
 */
export function readRows(at: usize, end: usize, columns: i32, most: i32, separator: i32, mark: i32): i32 {
  return inline.always(read(at, end, columns, most, separator, mark, false));
}

/** The same for the items of a JSON list, each with its comma. A comma stands just before `end`. */
export function readItems(at: usize, end: usize): i32 {
  return inline.always(read(at, end, 1, CELL_COUNT, COMMA, POINT, true));
}

function read(at: usize, end: usize, columns: i32, most: i32, separator: i32, mark: i32, json: bool): i32 {
  let row = 0;
  for (stop = at; row < most && at < end; row++, stop = at) {
    for (let column = 0; column < columns; column++) {
      let byte = <i32>load<u8>(at);
      while (byte == SPACE || (json && (byte == LF || byte == CR || byte == TAB))) byte = load<u8>(++at);
      const sign = (<u64>(byte == MINUS)) << 63;
      // A sign is read as a leading zero. Signs fall at random, so a branch would be mispredicted.
      const signed = <i32>(((byte - PLUS) & ~2) == 0);

      const digits = v128.load(at);
      const others = inline.always(nonDigits(digits)) & ~signed;
      const whole = ctz(others);
      if (whole == signed || whole > 14) return row;
      if (json && (byte == PLUS || (whole > signed + 1 && load<u8>(at + signed) == ZERO))) return row;
      let length = whole;
      let exponent = 0;
      if (<i32>load<u8>(at + whole) == mark) {
        length = ctz(others & (others - 1));
        exponent = whole + 1 - length;
        if (exponent == 0) return row;
      }
      const head = inline.always(wholeNumber(digits, whole, length));
      at += length;

      let tail: f64 = 0;
      let tailDigits = 0;
      if (length == 16) {
        const more = v128.load(at);
        tailDigits = ctz(inline.always(nonDigits(more)));
        if (tailDigits == 16) return row;
        tail = inline.always(wholeNumber(more, 16, tailDigits));
        exponent -= tailDigits;
        at += tailDigits;
      }

      byte = load<u8>(at);
      if ((byte | 32) == E) {
        byte = load<u8>(++at);
        const direction = byte == MINUS ? -1 : 1;
        at += <usize>(((byte - PLUS) & ~2) == 0);
        const start = at;
        let size = 0;
        for (byte = load<u8>(at); <u32>(byte - ZERO) < 10; byte = load<u8>(++at))
          size = size * 10 + byte - ZERO;
        if (at - start - 1 > 2) return row;
        exponent += direction * size;
      }
      const value = inline.always(nearest(head, tail, tailDigits, exponent));
      if (isNaN(value)) return row;
      store<u64>(CELLS + ((column * most + row) << 3), reinterpret<u64>(value) | sign);

      if (json || column + 1 < columns) {
        if (byte != separator && !(byte == TAB && separator == SPACE)) return row;
      } else if (byte != LF) {
        while (byte == separator || byte == SPACE || byte == CR) {
          if (byte == CR && (at + 1 == end || load<u8>(at + 1) != LF)) break;
          byte = load<u8>(++at);
        }
        if (byte != LF && byte != CR) return row;
      }
      at++;
    }
  }
  return row;
}

function lineEnds(bytes: v128): v128 {
  return v128.or(i8x16.eq(bytes, i8x16.splat(<i8>LF)), i8x16.eq(bytes, i8x16.splat(<i8>CR)));
}

/** Counts the lines that begin after the first of `length` bytes of TEXT, but for empty ones. */
export function countLines(length: i32): i32 {
  memory.fill(TEXT + length, <u8>LF, 32);
  let count = 0;
  for (let at = TEXT; at < TEXT + length; at += 16) {
    const starts = v128.andnot(lineEnds(v128.load(at)), lineEnds(v128.load(at, 1)));
    count += popcnt(i8x16.bitmask(starts));
  }
  return count;
}
