// Decodes pasted text as tablegen/tools/hex_listing.py does with `--address 0`, except that bare hex
// may have several instructions on a line, or one on several.

// The listing is made anew at each key.
const MOST_REPEATED = 65_536;

const endOfHex = ({ address, data }) => address + BigInt(data.length);

/** Gives each line of a dump the order that its other lines show. */
function settledHex(inputs) {
  const shown = distinct(inputs.map(({ order }) => order).filter(Boolean));
  return inputs.map((each) => {
    if (each.kind !== "dump" || !(shown.length === 1 || each.isUsual)) return each;
    return { ...each, data: (`${shown}` === "words" && each.asWords) || each.data, asWords: undefined };
  });
}

function repeatedHex(star, last, until) {
  const size = last && isGiven(until) ? Number(until - endOfHex(last)) : -1;
  if (size < 0 || size % last.data.length) return { ...star, ...refusedHex(1, "“*” repeats the line of a dump before it, up to the address after it") };
  if (size > MOST_REPEATED) return { ...star, ...refusedHex(1, `“*” may stand for ${count(MOST_REPEATED, "byte")} at most`) };
  return { ...last, address: endOfHex(last), data: Array.from({ length: size }, (_, at) => last.data[at % last.data.length]) };
}

/** Puts in the lines that a dump's `*` stands for, and ends a dump at the address after it. */
function filledHex(inputs) {
  const filled = [];
  let [last, star] = [];
  for (let each of inputs) {
    if (each.kind === "repeat" && !star) {
      star = each;
      continue;
    }
    if (last && PASTED.offset.test(each.typed)) {
      const address = addressOfDigits(each.typed);
      const size = Number(address - last.address);
      const isEnd = size > 0 && size <= last.data.length && !last.data.slice(size).some(Boolean);
      if (isEnd && !star) last.data = last.data.slice(0, size);
      if (isEnd || star) each = { kind: "blank", data: [], address };
    }
    if (star) filled.push(repeatedHex(star, last, each.address));
    filled.push(each);
    [last, star] = [each.kind === "dump" && each];
  }
  return star ? [...filled, repeatedHex(star)] : filled;
}

function hexGoesOn(before, after) {
  if (before.asWords || after.asWords) return false;
  const kinds = `${before.kind} ${after.kind}`;
  if (kinds === "bare bare") return !before.isWhole && !after.isWhole;
  return ["dump dump", "listed more", "more more"].includes(kinds) && after.address === endOfHex(before);
}

/** What the lines hold, with those whose bytes belong together as one. Each has its line's `number`. */
function hexRuns(text, plan, order) {
  const reader = new HexReader(plan, order);
  const lines = withHexOffsets(text.split(/\r\n?|\n/));
  const inputs = filledHex(settledHex(lines.map((typed, at) => ({ ...reader.read(typed), typed, number: at + 1 }))));
  const runs = [];
  inputs.forEach((each, at) => {
    if (inputs[at + 1]?.kind === "blank" && inputs[at + 1].isRelocated) each.isRelocated = true;
    if (at && hexGoesOn(inputs[at - 1], each)) runs.at(-1).push(each);
    else runs.push([each]);
  });
  return runs.map((run) => ({ ...run[0], data: run.flatMap(({ data }) => data) })).filter(({ kind }) => kind !== "blank" && kind !== "repeat");
}

/**
 * Each of its `lines` has a `kind`, an `address`, its `data` and their `offset` among all. An instruction has
 * its `text` and perhaps a `target`. The runs that gave no line are `unread`.
 */
class Listing {
  constructor(decoder, machine, runs) {
    Object.assign(this, { decoder, machine, lines: [], unread: [] });
    // Where the last bytes ended, and the context that they left.
    Object.assign(this, { next: 0n, context: 0n, offset: 0, section: 0, starts: new Map() });
    for (const run of runs) {
      if (run.kind === "error" && !run.fixup) this.unread.push(run);
      else this.decode(run);
    }
  }

  decode(run) {
    const { kind, data, address = this.next } = run;
    if (address !== this.next) this.context = 0n;
    // In an object file, the addresses of every section start at 0.
    if (address < this.next) this.section++;
    this.next = address;
    if (kind === "data") this.add({ kind, data });
    else if (kind === "error") this.add({ kind, data, ...run.fixup, note: "not decoded: a fixup fills in ??" });
    else if (kind === "listed") this.add(this.whole(run));
    else for (let at = 0; at < data.length; at += this.lines.at(-1).data.length) this.add(this.first(data, at));
  }

  add({ nextContext = this.context, ...line }) {
    this.starts.set(`${this.section} ${this.next}`, this.lines.length);
    this.lines.push({ ...line, address: this.next, offset: this.offset, context: this.context, section: this.section });
    this.next += BigInt(line.data.length);
    this.offset += line.data.length;
    this.context = nextContext;
  }

  /** The line for what some bytes have at `at`. Its `window` has all the bytes that it could have taken. */
  first(bytes, at) {
    const { decoder, machine, context } = this;
    const window = bytes.slice(at, at + decoder.plan.sizes.MAX_BYTES);
    const found = decoder.print(machine, window, true, context);
    if (!found) return { kind: "unknown", data: bytes.slice(at, at + decoder.unknownLength(machine, window)), window };
    const plain = decoder.print(machine, window, false, context);
    const [target, nextContext] = [decoder.target(plain, this.next), decoder.contextAfter(plain)];
    return { kind: "instruction", data: window.slice(0, found.size), window, text: found.text, plain, target, nextContext };
  }

  /** The line for bytes that a listing gives as one instruction. */
  whole({ data, isRelocated }) {
    const line = this.first(data, 0);
    if (line.kind === "unknown") return { ...line, data };
    // Where a listing has lost its gaps, a mnemonic such as `ba` looks like one more byte.
    const rest = hexBytes(data.slice(line.data.length)).replaceAll(" ", "");
    if (rest && rest !== line.text.split(/\s/)[0]) return { kind: "error", data, note: `not decoded: more bytes follow “${line.text}”` };
    return isRelocated ? { ...line, target: undefined, note: "a relocation will change it" } : line;
  }

  /** The line that a branch leads to, or undefined. */
  destination({ target, section }) {
    return this.lines[this.starts.get(`${section} ${target}`)];
  }
}

function hexBytes(bytes) {
  return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(" ");
}
