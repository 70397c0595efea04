// Reads bytes as tools print them: `0b 0c 0a 80`, `0b0c0a80`, `[0x0b,0x0c,0x0a,0x80]` or `800A0C0B`.

// In a line of llvm-mc, the bytes are in brackets. In one of objdump, words follow an address.
const LISTED_CODE = [/encoding: *\[(.*)\]/, /\/\/ *[\da-f]+:([\da-f ]*)/i, /^ *[\da-f]+:\s((?:[\da-f]{2,}\b ?)*)/i];

/** The code in the lines of a tool's listing. Its other lines, such as labels, have none. */
function listedCode(text) {
  return text.split("\n").map((line) => LISTED_CODE.map((pattern) => pattern.exec(line)?.[1]).find(isGiven)).filter(isGiven);
}

/** Where the bytes of a number lie in memory, given from the most significant. */
function inMemory(bytes, { sizes, bigEndian, highParcelFirst }) {
  const size = bytes.length % sizes.PARCEL ? bytes.length : sizes.PARCEL;
  const parcels = Array.from({ length: bytes.length / size }, (_, at) => bytes.slice(at * size, (at + 1) * size));
  return (highParcelFirst ? parcels : parcels.reverse()).flatMap((parcel) => (bigEndian ? parcel : parcel.reverse()));
}

/**
 * Returns the `bytes` of a text, or a `problem`. Digits for several bytes are a number if `asWords`,
 * and else in the order of memory. After `0x` and in a listing, they are always a number.
 */
function pastedBytes(text, asWords, plan) {
  const bytes = [];
  const listed = listedCode(text);
  for (const token of (listed.length ? listed.join(" ") : text).match(/[^\s,;[\]{}]+/g) ?? []) {
    const [, prefix, digits] = /^(0x|)([\da-f]+)$/i.exec(token) ?? [];
    if (!digits) return { problem: `“${token}” is not hexadecimal.` };
    if (digits.length % 2 && !prefix) return { problem: `“${token}” has an odd number of digits.` };
    const own = digits.padStart(digits.length + (digits.length % 2), "0").match(/../g).map((pair) => parseInt(pair, 16));
    for (const byte of asWords || prefix || listed.length ? inMemory(own, plan) : own) bytes.push(byte);
  }
  return { bytes };
}
