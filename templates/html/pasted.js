// Finds the bytes in one line of text: bare hex, or a line of a listing or of a dump. It follows
// tablegen/tools/hex_text.py step by step, and gives what that calls a `Hex`.

const PASTED = {
  colour: /\x1b\[[0-9;]*m/g,
  heading: new RegExp(
    String.raw`^(?:|\.\.\.|(?:[\w.$]+:\s*)?(?:[#;!@]|//).*|[\w.$]+:` +
      String.raw`|(?!\.(?:\d?byte|short|half|[dhx]?word|long|quad|inst|zero|fill|space|asci[iz])\s)\.[a-z]\w*(?:\s.*)?` +
      String.raw`|(?:\(gdb\) |In archive |Dump of assembler|End of assembler).*` +
      String.raw`|(?:[\da-f]+ )?<.*>:|[\da-f]+:\s+R_\w+\s.*|(?:Disassembly|Contents|Hex dump) of section .*|.*:\s+file format \S+)$`,
    "i",
  ),
  remark: /[^\w\s]\s+([\da-f]{12,16}):(?=\s+[\da-f])/i,
  relocation: /\sR_\w+\s+[^*\s]/,
  encoding: /(encoding: *\[)([^\]]{0,1000})/i,
  fixup: /\b(?:[A-Z]|0b[01A-Z]{8})\b/,
  address: /^\s*(?:=>\s*)?(0x)?([\da-f]{1,16})(\s+<.*?>(?=:\s))?(:)?(?=\s)/i,
  group: /(\s+)(0x)?((?:[\da-f]{2})+)(?=\s|$)/giy,
  data: /^\s*\.(?:byte|short|half|word|dword)\s/i,
  od: /^\s*([\da-f]{7}|[\da-f]{5}0)((?:\s[\da-f]{2})+|(?:\s+[\da-f]{4})+|(?:\s[\da-f]{8})+|(?:\s[\da-f]{16})+|)(?:\s+>.*<)?\s*$/i,
  bare: /^(?:[\s,;[\]{}]|0x[\da-f]+\b|(?:0x)?[\da-f]{2})*/i,
  bareGroup: /(0x)?((?:(?!0x)[\da-f])+)/gi,
  number: /0x[\da-f]{3}/i,
  offset: /^\s*[\da-f]{6,16}\s*$/i,
};

const bytesOfDigits = (digits) => digits.padStart(digits.length + (digits.length % 2), "0").match(/../g).map((pair) => parseInt(pair, 16));
const addressOfDigits = (digits) => BigInt(`0x${digits.trim()}`);
const refusedHex = (column, complaint) => ({ kind: "error", data: [], column, complaint });

/** The groups of digits that follow each other from `at` on. */
function hexGroups(line, at) {
  const group = ({ 0: whole, 1: gap, 2: prefix, 3: digits, index }) => ({ gap, prefix, digits, end: at + index + whole.length });
  return Array.from(line.slice(at).matchAll(PASTED.group), group).slice(0, 256);
}

function leadingWhile(items, test) {
  const end = items.findIndex((item) => !test(item));
  return end < 0 ? items : items.slice(0, end);
}

/** Whether the rest of a line is the text of some bytes. */
function showsAsText(rest, data) {
  const shown = data.map((byte) => (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : ".")).join("");
  return [shown, `|${shown}|`].some((each) => wordsOf(each).join(" ") === wordsOf(rest).join(" "));
}

/** The lines with offsets of seven digits in hex. Only their steps show their radix. */
function withHexOffsets(lines) {
  const offsets = lines.map((line) => PASTED.od.exec(line)).map((found) => found?.[1].length === 7 && found);
  const shown = offsets.filter(Boolean).map(([, offset, numbers]) => ({ offset, numbers: wordsOf(numbers) }));
  const isHexdump = shown.every(({ numbers }) => !numbers.length || numbers[0].length === 4);
  const isPossible = (radix) => shown.every(({ offset }) => [...offset].every((digit) => parseInt(digit, 16) < radix));
  const fits = (radix) => (each, at) => 2 * (parseInt(shown[at + 1]?.offset, radix) - parseInt(each.offset, radix)) === each.numbers.join("").length;
  const fitting = (radix) => shown.filter(fits(radix)).length;
  const [radix] = (isHexdump ? [16, 8, 10] : [8, 10, 16]).filter(isPossible).sort((a, b) => fitting(b) - fitting(a));
  const inHex = (digits) => parseInt(digits, radix).toString(16).padStart(7, "0");
  return lines.map((line, at) => (offsets[at] ? line.replace(offsets[at][1], inHex) : line));
}

class HexReader {
  /** `order` is "bytes", "words" or null, and settles the lines that could mean either. */
  constructor(plan, order) {
    Object.assign(this, { plan, order });
  }

  read(typed) {
    const line = typed.replace(PASTED.colour, "").replaceAll("\u00a0", " ");
    const found = line.trim() === "*" ? { kind: "repeat" } : this.find(line);
    return { data: [], ...found, isRelocated: PASTED.relocation.test(line) };
  }

  find(line) {
    const remark = PASTED.remark.exec(line);
    if (remark) return this.listed(line, hexGroups(line, remark.index + remark[0].length), addressOfDigits(remark[1]), line);
    const encoding = PASTED.encoding.exec(line);
    if (encoding) return this.encoded(line, encoding);
    const start = PASTED.address.exec(line);
    const dump = start && this.dump(line, start);
    if (dump) return dump;
    const [, offset, numbers] = PASTED.od.exec(line) ?? [];
    if (numbers) return { kind: "dump", data: wordsOf(numbers).flatMap((each) => bytesOfDigits(each).reverse()), address: addressOfDigits(offset) };
    if (PASTED.heading.test(line.trim())) return { kind: "blank" };
    return start?.[4] ? this.addressed(line, start) : this.bare(line.split("#")[0]);
  }

  /** The bytes of an instruction, or of a parcel, that is written as a number. */
  inMemory(digits) {
    const [bytes, { sizes, bigEndian, highParcelFirst }] = [bytesOfDigits(digits), this.plan];
    const size = bytes.length % sizes.PARCEL ? bytes.length : sizes.PARCEL;
    const parcels = Array.from({ length: bytes.length / size }, (_, at) => bytes.slice(at * size, (at + 1) * size));
    return (highParcelFirst ? parcels : parcels.reverse()).flatMap((parcel) => (bigEndian ? parcel : parcel.reverse()));
  }

  /** A line of llvm-mc. One with a `fixup` keeps its text and the bytes that are known, to be shown in its place. */
  encoded(line, { 1: opening, 2: listed, index }) {
    if (!PASTED.fixup.test(listed)) return { ...this.bare(" ".repeat(index + opening.length) + listed), isWhole: true };
    const known = listed.split(",").map((byte) => /^\s*0x([\da-f]{2})\s*$/i.exec(byte)?.[1] ?? "??");
    const fixup = { shown: known.join(" "), text: line.slice(0, index).replace(/\s*[^\w\s]+\s+$/, "").trim().replace(/\s+/g, " ") };
    return { kind: "error", data: known.map(() => 0), fixup };
  }

  listed(line, groups, address, text) {
    if (!groups.length) return refusedHex(line.search(/\S/) + 1, "this line shows no bytes");
    const kind = PASTED.data.test(text) ? "data" : text.trim() ? "listed" : "more";
    return { kind, data: groups.flatMap(({ digits }) => this.inMemory(digits)), address };
  }

  addressed(line, start) {
    const [address, groups] = [addressOfDigits(start[2]), hexGroups(line, start[0].length)];
    if (groups.length && groups.every(({ prefix }) => prefix)) {
      const inMemory = ({ digits }) => (this.plan.bigEndian ? bytesOfDigits(digits) : bytesOfDigits(digits).reverse());
      return { kind: "dump", data: groups.flatMap(inMemory), address };
    }
    const own = leadingWhile(groups, (group) => group === groups[0] || (group.gap === " " && group.digits.length === groups[0].digits.length));
    return this.listed(line, own, address, own.length ? line.slice(own.at(-1).end) : "");
  }

  dump(line, { 0: start, 1: hasPrefix, 2: digits, 4: hasColon }) {
    const groups = leadingWhile(hexGroups(line, start.length), ({ prefix }) => !prefix);
    const isXxd = hasColon && !hasPrefix && digits.length >= 7 && line[start.length] === " ";
    for (let length = groups.length; length > 0; length--) {
      const parts = groups.slice(0, length).map((group) => bytesOfDigits(group.digits));
      const [plain, swapped] = [parts.flat(), parts.flatMap((part) => part.toReversed())];
      const rest = line.slice(groups[length - 1].end);
      const lacksText = isXxd && !rest.trim() && groups[0].gap === " ";
      const fits = [plain, swapped].filter((data) => lacksText || showsAsText(rest, data));
      if (!fits.length || !(hasPrefix || hasColon || rest.startsWith("  "))) continue;
      const found = { kind: "dump", data: fits[0], address: addressOfDigits(digits) };
      if (!isXxd) return hasColon ? { ...found, kind: "data" } : found;
      if (fits.length === 1) return { ...found, order: fits[0] === plain ? "bytes" : "words" };
      return this.either({ ...found, isUsual: parts[0].length < 4 }, swapped);
    }
    return null;
  }

  either(found, asWords) {
    if (this.order === "words") return { ...found, data: asWords };
    return this.order || `${asWords}` === `${found.data}` ? found : { ...found, asWords };
  }

  bare(line) {
    const { length } = PASTED.bare.exec(line)[0];
    if (length < line.length) return refusedHex(length + 1, "expected two hexadecimal digits for each byte");
    const groups = Array.from(line.matchAll(PASTED.bareGroup), (group) => group[2]);
    if (!groups.length) return { kind: "blank" };
    const [found, asWords] = [{ kind: "bare", data: groups.flatMap(bytesOfDigits) }, groups.flatMap((digits) => this.inMemory(digits))];
    // The command asks for --words here, and has no other reading.
    if (PASTED.number.test(line)) return { ...found, data: asWords };
    const isListedWord = (digits) => digits.length > 2 && !(digits.length % (2 * this.plan.sizes.PARCEL)) && digits !== digits.toLowerCase();
    return this.order || groups.some(isListedWord) ? this.either(found, asWords) : found;
  }
}
