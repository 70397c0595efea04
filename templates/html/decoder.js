// From bytes to text, by the plan that the generated Python and C run; see tablegen/site/instructions/decoder.py.
// An instruction is one integer: its bytes, little-endian, and the machine's features above them.

const bitsAt = (word, low, mask) => Number((word >> BigInt(low)) & BigInt(mask));
const integerFrom = (bytes) => bytes.reduceRight((word, byte) => (word << 8n) | BigInt(byte), 0n);

class Decoder {
  constructor({ arrays, ...plan }) {
    Object.assign(this, { plan }, arrays);
  }

  text(at) {
    return this.plan.text.slice(at, this.plan.text.indexOf("\0", at));
  }

  mask(at) {
    return this.masks.slice(at, at + this.plan.sizes.WORDS).reduceRight((mask, word) => (mask << 64n) | BigInt(word), 0n);
  }

  /** A revision with features added or dropped, each written as `+name` or `-name`. It has a `problem` if they exclude each other. */
  machine(revision, changes = []) {
    const at = this.plan.revisions.indexOf(revision);
    let features = this.mask(this.revisions.features[at]);
    for (const change of changes) {
      const feature = this.plan.features.indexOf(change.slice(1));
      if (change[0] === "+") features |= this.mask(this.features.adds[feature]);
      else features &= ~this.mask(this.features.drops[feature]);
    }
    const [base, { exclusions }] = [this.revisions.base[at], this];
    const breaks = (mask, row) => exclusions.base[row] === base && !(this.mask(mask) & ~features);
    const message = exclusions.message[exclusions.features.findIndex(breaks)];
    return { base, features, problem: message ? this.text(message) : undefined };
  }

  has(machine, feature) {
    return bitOf(machine.features, 64 * this.plan.sizes.CODE_WORDS + this.plan.features.indexOf(feature)) === 1n;
  }

  /** The `mnemonic`, the `text` and the `size` of the instruction that `bytes` start with, or null. */
  print({ base, features }, bytes, aliases = true) {
    const { trees, leaves, forms, shapes } = this;
    const word = integerFrom(bytes.slice(0, this.plan.sizes.MAX_BYTES)) | features;
    let node = this.bases[aliases ? "alias_tree" : "bare_tree"][base];
    while (trees.width[node]) node = trees.at[node] + bitsAt(word, trees.low[node], 2 ** trees.width[node] - 1);
    for (let at = trees.at[node]; leaves[at]; at += 2) {
      const form = leaves[at];
      const bits = this.mask(forms.mask[form] + this.plan.sizes.WORDS) | BigInt(forms.bits[form]);
      if ((word & this.mask(forms.mask[form])) !== bits) continue;
      const [shape, mnemonic] = [this.by_base[forms.shapes[form] + base], this.text(forms.text[form])];
      const found = { mnemonic, text: mnemonic, size: shapes.size[shape] };
      if (!this.run(leaves[at + 1], word, found)) continue;
      if (found.size <= bytes.length) return found;
      // If all that it fixes is there, the bytes are this form cut short, and no shorter one.
      const fixed = BigInt.asUintN(8 * this.plan.sizes.MAX_BYTES, this.mask(forms.mask[form]));
      if (!(fixed >> BigInt(8 * bytes.length))) break;
    }
    return null;
  }

  /** How long `bytes` are, given that they are no instruction. */
  unknownLength({ base }, bytes) {
    const [found, { PARCEL }] = [{ text: "", size: 0 }, this.plan.sizes];
    return this.run(this.bases.unknown[base], integerFrom(bytes.slice(0, PARCEL)), found) ? Number(found.text) : PARCEL;
  }

  /** Adds to the text and the size of `found`. Returns whether the bits are legal. */
  run(program, word, found) {
    const { steps, entries } = this;
    const { ops } = this.plan;
    for (let step = this.programs[program]; ; step = this.programs[++program]) {
      const [op, at] = [steps.op[step], steps.at[step]];
      found.text += this.text(steps.text[step]);
      found.size = Math.max(found.size, steps.extent[step]);
      if (op === ops.END || op === ops.FAIL) return op === ops.END;
      if (op === ops.NUMBER) found.text += this.formatted(this.number(at, word), this.numbers.style[at]);
      if (op !== ops.TABLE && op !== ops.RANGES) continue;
      const entry = op === ops.TABLE ? this.inTable(step, word) : this.inRanges(at, word);
      found.text += this.plan.text.slice(entries.text[entry], entries.text[entry] + entries.size[entry]);
      if (entries.program[entry] && !this.run(entries.program[entry], word, found)) return false;
    }
  }

  inTable(step, word) {
    const { at, low, mask, width, low2, mask2 } = this.steps;
    const { PAGE_BITS } = this.plan.sizes;
    const index = bitsAt(word, low[step], mask[step]) | (bitsAt(word, low2[step], mask2[step]) << width[step]);
    return this.pages[this.tables[at[step] + (index >> PAGE_BITS)] + (index % 2 ** PAGE_BITS)];
  }

  /** The first row says which field is looked up, and each later one where a range ends. */
  inRanges(at, word) {
    const { last, entry } = this.ranges;
    const value = this.field(last[at], word);
    do at++;
    while (BigInt(last[at]) < value);
    return entry[at];
  }

  field(at, word) {
    const { low, width } = this.pieces;
    return width[at] ? BigInt.asUintN(width[at], word >> BigInt(low[at])) | (this.field(at + 1, word) << BigInt(width[at])) : 0n;
  }

  formatted(value, style) {
    const { has_plus, has_prefix, pad, radix, is_upper } = this.styles;
    const sign = value < 0 ? "-" : has_plus[style] ? "+" : "";
    const head = sign + (!has_prefix[style] ? "" : radix[style] === 2 ? "0b" : "0x");
    const text = head + (value < 0 ? -value : value).toString(radix[style]).padStart(pad[style] - head.length, "0");
    return is_upper[style] ? text.toUpperCase() : text;
  }

  number(at, word) {
    const { field, width, is_signed, shift, times, plus, has_sign, value_bits } = this.numbers;
    const raw = this.field(field[at], word);
    const value = ((is_signed[at] ? BigInt.asIntN(width[at], raw) : raw) << BigInt(shift[at])) * BigInt(times[at]) + BigInt(plus[at]);
    return has_sign[at] ? value : BigInt.asUintN(value_bits[at] || 64, value);
  }
}
