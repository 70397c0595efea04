// A table or an enum of the site. Unlike any sheet, it is also searched by its own name, and by any name of an instruction.

const NAME_PARTS = /[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|\d+/g;
const singular = (word) => word.replace(/s$/, "");

class Table extends Sheet {
  constructor(data) {
    super(data);
    for (const column of this.columns) column.table = this;
  }

  /** The revisions that have a row. */
  revisionsOf(row) {
    const { column, sets, codes } = this.revisions ?? {};
    return sets?.[codes[row]] ?? [column && revisionNamed(this.column(column).text(row))].filter(Boolean);
  }

  /** Whether a word is some whole words of the name, as `csr` is of CSRs and `sysreg` of SysRegsList. */
  isCalled(word) {
    const parts = this.name.match(NAME_PARTS) ?? [];
    const runs = parts.flatMap((_, first) => parts.slice(first).map((_, more) => parts.slice(first, first + more + 1).join("")));
    return integerOf(word) === null && runs.some((run) => singular(run.toLowerCase()) === singular(word));
  }

  /** The mnemonics with their suffixes, if its rows are forms or aliases. */
  get spellings() {
    const [names, suffixes] = ["mnemonic", "suffix"].map((name) => this.column(name));
    return (this.spelt ??= this.part && suffixes ? Array.from(this.all, (row) => (names.text(row) + suffixes.text(row)).trim().toLowerCase()) : []);
  }

  scores(word, rows, words) {
    const scores = super.scores(word, rows);
    // A word that names the table holds for every row, and puts the table before those that only mention it.
    if (this.isCalled(word) && !words.every((each) => this.isCalled(each))) return scores.map((score) => score + WHOLE_TEXT + 1);
    if (!instructionRows.has(word)) return scores;
    for (const row of rows) if (this.spellings[row] === word) scores[row] = WHOLE_TEXT;
    if (rows.some((row) => scores[row])) return scores;
    // The table may know the instruction by another of its names.
    const names = instructionRows.get(word).flatMap((row) => wordsOf(`${identities.text(row)} ${identities.note(row)}`));
    for (const row of this.naming(names)) scores[row] = WITHIN;
    return scores;
  }
}
