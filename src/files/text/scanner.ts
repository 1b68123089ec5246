import { fromDigits } from './decimal.ts';

const code = (character: string) => character.charCodeAt(0);
export const [TAB, LF, CR, SPACE, QUOTE, HASH, PERCENT, PLUS, COMMA, MINUS, POINT, SLASH] = [
  ...'\t\n\r "#%+,-./',
].map(code);
const [ZERO, D, E] = [...'0de'].map(code);
const LOWER_CASE = 0x20;
const END_OF_FILE_MARK = 0x1a;

/** A head below this can take another digit and stay exact. */
const HEAD_ROOM = 1e14;

/** `#N/A`, `#DIV/0!` and `####` are cells that a spreadsheet failed to fill, not comments. */
const SPREADSHEET_ERROR = /^#(N\/A|NV|[A-Z/0]+[!?]|#+(?=[,;\t]-?\d))/;

const decoder = new TextDecoder();

/** Walks over a text table cell by cell. It reads the bytes, so a large file is never also held as a string. */
export class Scanner {
  readonly bytes: Uint8Array;
  /** SPACE stands for any run of blanks. */
  readonly separator: number;
  at: number;
  /** Of the cell last read: where it lies, its decimal mark (0 for none), and whether its line ends with it. */
  start = 0;
  end = 0;
  mark = 0;
  lineEnded = true;

  constructor(bytes: Uint8Array, separator: number, at = 0) {
    this.bytes = bytes;
    this.separator = separator;
    this.at = at;
  }

  text(start = this.start, end = this.end): string {
    return decoder.decode(this.bytes.subarray(start, end)).trim();
  }

  /** The cell last read, without its quotation marks. */
  cellText(): string {
    return this.text()
      .replace(/^"(.*)"$/s, '$1')
      .trim();
  }

  /** Past the end of the file every byte is a line break. */
  private byte(at: number): number {
    return at < this.bytes.length ? this.bytes[at] : LF;
  }

  lineEnd(from: number): number {
    let at = from;
    while (this.byte(at) !== LF && this.byte(at) !== CR) at++;
    return at;
  }

  private afterBlanks(from: number): number {
    for (let at = from; ; at++) {
      const byte = this.byte(at);
      if (byte > SPACE && byte < 0x80) return at;
      if (byte === 0xc2 && this.byte(at + 1) === 0xa0)
        at += 1; // No-break space.
      else if (byte === 0xef && this.byte(at + 1) === 0xbb && this.byte(at + 2) === 0xbf)
        at += 2; // Byte-order mark.
      else if (byte === TAB ? this.separator === TAB : byte !== SPACE && byte !== END_OF_FILE_MARK) return at;
    }
  }

  private commentAt(at: number): boolean {
    const byte = this.byte(at);
    if (byte === HASH) return !SPREADSHEET_ERROR.test(this.text(at, at + 32));
    return byte === PERCENT || (byte === SLASH && this.byte(at + 1) === SLASH);
  }

  /** Moves to the next line with something in its cells. False at the end of the file. */
  nextRow(): boolean {
    while (this.at < this.bytes.length) {
      let at = this.afterBlanks(this.at);
      while (this.byte(at) === this.separator || (this.byte(at) === QUOTE && this.byte(at + 1) === QUOTE)) {
        at = this.afterBlanks(at + (this.byte(at) === QUOTE ? 2 : 1));
      }
      if (this.byte(at) !== LF && this.byte(at) !== CR && !this.commentAt(at)) {
        this.lineEnded = false;
        return true;
      }
      this.at = this.lineEnd(at) + 1;
    }
    return false;
  }

  /** Reads one cell. NaN unless it holds a number and nothing else. */
  cell(): number {
    this.start = this.afterBlanks(this.at);
    const quoted = this.byte(this.start) === QUOTE;
    const value = this.number(quoted ? this.afterBlanks(this.start + 1) : this.start, quoted);
    const closed = !quoted || this.byte((this.at = this.afterBlanks(this.at))) === QUOTE;
    if (value === value && closed && this.endCell(quoted ? this.at + 1 : this.at)) return value;

    this.mark = 0;
    let at = this.start;
    for (let inside = false; ; at++) {
      const byte = this.byte(at);
      if (quoted && byte === QUOTE) inside = !inside;
      const boundary = byte === this.separator || (this.separator === SPACE && byte === TAB);
      if (byte === LF || byte === CR || (boundary && !inside)) break;
    }
    this.endCell(at);
    return NaN;
  }

  /** Steps over what follows a cell that stops at `end`. False if the cell in fact goes on. */
  private endCell(end: number): boolean {
    const at = this.afterBlanks(end);
    const byte = this.byte(at);
    this.end = end;
    if (byte === this.separator) {
      this.at = at + 1;
      return true;
    }
    if (byte === LF || byte === CR || (at > end && this.commentAt(at) && byte === HASH)) {
      this.at = this.lineEnd(at) + 1;
      this.lineEnded = true;
      return true;
    }
    this.at = at;
    return this.separator === SPACE && at > end;
  }

  private number(from: number, quoted: boolean): number {
    const { bytes } = this;
    let at = from;
    const first = this.byte(at);
    const typesetMinus = first === 0xe2 && this.byte(at + 1) === 0x88 && this.byte(at + 2) === 0x92;
    if (first === MINUS || first === PLUS) at += 1;
    else if (typesetMinus) at += 3;

    const digitsStart = at;
    let head = 0;
    let tail = 0;
    let tailDigits = 0;
    let exponent = 0;
    let markAt = -1;
    for (; at < bytes.length; at++) {
      const digit = bytes[at] - ZERO;
      if (digit >= 0 && digit <= 9) {
        if (head < HEAD_ROOM) head = head * 10 + digit;
        else if (tailDigits < 15) {
          tail = tail * 10 + digit;
          tailDigits++;
        } else exponent++;
      } else if (markAt < 0 && (bytes[at] === POINT || this.decimalCommaAt(at, quoted))) markAt = at;
      else break;
    }
    this.mark = markAt < 0 ? 0 : bytes[markAt];
    this.at = at;
    if (at - digitsStart === (markAt < 0 ? 0 : 1)) return NaN;
    if (markAt >= 0) exponent -= at - markAt - 1;

    const magnitude = fromDigits(head, tail, tailDigits, exponent + this.exponent(markAt >= 0));
    return first === MINUS || typesetMinus ? -magnitude : magnitude;
  }

  private digitAt(at: number): boolean {
    return this.byte(at) >= ZERO && this.byte(at) <= ZERO + 9;
  }

  private decimalCommaAt(at: number, quoted: boolean): boolean {
    return this.bytes[at] === COMMA && (quoted || this.separator !== COMMA) && this.digitAt(at + 1);
  }

  /** Fortran also writes D for E, and drops the letter before an exponent of three digits: 0.12-100. */
  private exponent(fractional: boolean): number {
    let at = this.at;
    const lettered = (this.byte(at) | LOWER_CASE) === E || (this.byte(at) | LOWER_CASE) === D;
    if (lettered) at++;
    const sign = this.byte(at) === MINUS ? -1 : 1;
    if (sign < 0 || this.byte(at) === PLUS) at++;
    const digitsStart = at;
    let value = 0;
    for (; this.digitAt(at); at++) value = Math.min(value * 10 + this.bytes[at] - ZERO, 9999);
    if (lettered ? at === digitsStart : !(fractional && at - digitsStart === 3 && value >= 100)) return 0;
    this.at = at;
    return sign * value;
  }

  /** The number of the line that holds a byte, as an editor counts. */
  lineOf(position: number): number {
    let line = 1;
    for (let at = 0; at < position; at++) {
      if (this.bytes[at] === LF || (this.bytes[at] === CR && this.bytes[at + 1] !== LF)) line++;
    }
    return line;
  }
}
