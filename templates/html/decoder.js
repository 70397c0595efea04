// From bytes to text, by the plan that the generated Python and C run; see tablegen/site/instructions/decoder.py.
// An instruction is one integer: its bytes, little-endian, the machine's features above them, and the context at the top.

const bitsAt = (word, low, mask) => Number((word >> BigInt(low)) & BigInt(mask));
const integerFrom = (bytes) => bytes.reduceRight((word, byte) => (word << 8n) | BigInt(byte), 0n);

class Decoder {
  constructor({ arrays, ...plan }) {
    Object.assign(this, { plan, contextAt: BigInt(64 * plan.sizes.WORDS - plan.sizes.CONTEXT_BITS) }, arrays);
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
    const own = this.mask(this.revisions.features[at]);
    let [features, asked] = [own, []];
    for (const change of changes) {
      const feature = this.plan.features.indexOf(change.slice(1));
      if (change[0] === "+") asked.push(this.mask(this.features.adds[feature]));
      else {
        features &= ~this.mask(this.features.drops[feature]);
        asked = asked.filter((adds) => !this.has({ features: adds }, change.slice(1)));
      }
      // What was asked for by name stays, though it is a part of what is dropped.
      for (const adds of asked) features |= adds;
    }
    const [base, { exclusions }] = [this.revisions.base[at], this];
    const breaks = (mask, row) => exclusions.base[row] === base && this.mask(mask) & ~own && !(this.mask(mask) & ~features);
    const message = exclusions.message[exclusions.features.findIndex(breaks)];
    return { base, features, problem: message ? this.text(message) : undefined };
  }

  has(machine, feature) {
    return bitOf(machine.features, 64 * this.plan.sizes.CODE_WORDS + this.plan.features.indexOf(feature)) === 1n;
  }

  /** The `mnemonic`, the `text` and the `size` of the instruction that `bytes` start with, or null. */
  print({ base, features }, bytes, aliases = true, context = 0n) {
    const { trees, leaves, forms, shapes } = this;
    const word = integerFrom(bytes.slice(0, this.plan.sizes.MAX_BYTES)) | features | (context << this.contextAt);
    let node = this.bases[aliases ? "alias_tree" : "bare_tree"][base];
    while (trees.width[node]) node = trees.at[node] + bitsAt(word, trees.low[node], 2 ** trees.width[node] - 1);
    for (let at = trees.at[node]; leaves[at]; at += 2) {
      const form = leaves[at];
      const bits = this.mask(forms.mask[form] + this.plan.sizes.WORDS) | BigInt(forms.bits[form]);
      if ((word & this.mask(forms.mask[form])) !== bits) continue;
      const [shape, mnemonic] = [this.by_base[forms.shapes[form] + base], this.text(forms.text[form])];
      const found = { mnemonic, text: mnemonic, size: shapes.size[shape], shape, word };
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
    const { PARCEL } = this.plan.sizes;
    return this.numberFrom(this.bases.unknown[base], integerFrom(bytes.slice(0, PARCEL))) || PARCEL;
  }

  /** Where an instruction at `address` may branch to, or undefined. It is what `print` found without aliases. */
  target({ branch, word }, address) {
    if (!branch) return undefined;
    const [lead, alignment, wrap] = ["lead", "align_bits", "wrap"].map((column) => this.numbers[column][branch.at]);
    const origin = branch.isRelative ? (address + BigInt(lead)) & (-1n << BigInt(alignment)) : 0n;
    return BigInt.asUintN(wrap, origin + this.number(branch.at, word));
  }

  /** The context that such an instruction leaves. */
  contextAfter({ shape, word }) {
    let context = word >> this.contextAt;
    for (let at = this.shapes.sets[shape]; this.sets?.width[at]; at++) {
      const [value, low] = [this.numberFrom(this.sets.program[at], word), BigInt(this.sets.low[at])];
      if (value !== null) context = (context & ~(BigInt.asUintN(this.sets.width[at], -1n) << low)) | (BigInt(value) << low);
    }
    return context;
  }

  /** The number that a program prints, or null if it fails. */
  numberFrom(program, word) {
    const found = { text: "", size: 0 };
    return this.run(program, word, found) ? Number(found.text) : null;
  }

  /** Names the register of an entry as it is in its bank. Returns whether there is such a register. */
  move(entry, program, word, found) {
    const at = this.in_banks[this.entries.meaning[entry]];
    const bank = at && this.numberFrom(program, word);
    if (!bank) return true;
    if (this.entries.size[entry]) found.text += ` /*${this.text(this.moved[at + bank - 1])}*/`;
    return this.moved[at + bank - 1] !== 0;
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
      if (op === ops.RELATIVE || op === ops.ABSOLUTE) found.branch = { at, isRelative: op === ops.RELATIVE };
      if (op !== ops.TABLE && op !== ops.RANGES) continue;
      const entry = op === ops.TABLE ? this.inTable(step, word) : this.inRanges(at, word);
      found.text += this.plan.text.slice(entries.text[entry], entries.text[entry] + entries.size[entry]);
      if (steps.bank?.[step] && word >> this.contextAt && !this.move(entry, steps.bank[step], word, found)) return false;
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
