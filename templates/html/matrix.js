// The sheet of instructions against processors, from what tablegen/site/instructions/matrix.py writes.

/** One processor, or several that agree. A row has a list of `forms`, and its code is the one that shows. */
class OpcodeColumn extends Column {
  /** `origins` are the instructions that it has rows for, and `left` is the column before it. */
  constructor(group, [name, ...others], origins, left) {
    const { encodings, lists } = DATA.matrix;
    const codes = new Map();
    const codeOf = (encoding) => codes.get(encoding) ?? codes.set(encoding, codes.size).get(encoding);
    const coded = [];
    const forms = origins.map((origin) => (coded[group.lists[origin]] ??= lists[group.lists[origin]].map(codeOf)));
    const own = (all) => all && [...codes.keys()].map((encoding) => all[encoding]);
    const cells = { texts: own(encodings.texts), notes: own(encodings.notes), tones: own(encodings.tones) };
    const noteName = cells.notes?.some(Boolean) && `${name} format`.trim();
    super({ ...cells, name: name || "Opcode", others, noteName, doc: [name, ...others].join(" "), numeric: true, radix: 16 });
    Object.assign(this, { forms, left, revision: name || null, renamed: origins.map((origin) => group.renamed[origin]) });
    this.showFirstForms();
  }

  has(row) {
    return super.tone(row) !== "faint";
  }

  /** Whether a code has the format, and the opcode, that `other` shows in a row. */
  likeness(code, other, row) {
    const isSameFormat = (this.notes?.[code] ?? "") === other.note(row);
    return isSameFormat + (isSameFormat && this.texts[code] === other.text(row));
  }

  tone(row) {
    if (!this.has(row)) return "faint";
    let before = this.left;
    while (before && !before.has(row)) before = before.left;
    const isKept = !before || before.text(row) === this.text(row) || this.forms[row].some((code) => this.likeness(code, before, row) === 2);
    return isKept ? "present" : "changed";
  }

  spelled(code) {
    return `${this.notes?.[code] ?? ""} ${this.texts[code]}`.trim();
  }

  /** A format is understood in a filter even if just other processors have it. */
  knows(name) {
    return Matrix.formats.has(name) || super.knows(name);
  }

  /** How well each form matches a term of a search, which may be a format together with numbers. */
  holding(term) {
    if (numberTest(term.split(" ").at(-1))) return this.passing(term)?.map((passes) => (passes ? WHOLE_TEXT : MISSING)) ?? [];
    return (this.notes ?? []).map((note) => textMatch(note.toLowerCase(), term)).map((score) => (score > WITHIN ? score : MISSING));
  }

  showFirstForms() {
    this.codes = this.forms.map((list) => list[0]);
  }

  /** Shows the first form of a row that `merit(code)` rates highest. */
  showBest(row, merit) {
    this.codes[row] = this.forms[row].reduce((best, code) => (merit(code) > merit(best) ? code : best));
  }
}

class Matrix extends Sheet {
  static formats = new Set(DATA.matrix.encodings.notes?.map((note) => note.toLowerCase()));

  /** With some processors `chosen`, it has just their instructions, under the names that they use. */
  constructor(chosen = []) {
    const { names, groups, lists, encodings, family } = DATA.matrix;
    const groupOf = (name) => groups.find((group) => group.names.includes(name));
    const shown = chosen.length ? chosen.map((name) => [groupOf(name), [name]]) : groups.map((group) => [group, group.names]);
    const has = (group, origin) => !encodings.tones?.[lists[group.lists[origin]][0]];
    const origins = [...names.keys()].filter((origin) => !chosen.length || shown.some(([group]) => has(group, origin)));
    const opcodes = [];
    for (const [group, revisions] of shown) opcodes.push(new OpcodeColumn(group, revisions, origins, opcodes.at(-1)));
    const first = Matrix.nameColumn(origins, chosen.length ? opcodes : []);
    const families = family ? [new Column({ ...family, hasChoices: true, codes: origins.map((origin) => family.codes?.[origin] ?? origin) })] : [];
    // The family comes after chosen processors, or a phone would have no room for an opcode.
    const columns = chosen.length ? [first, ...opcodes, ...families] : [first, ...families, ...opcodes];
    super({ name: "Instructions", length: origins.length, key: [], columns });
    Object.assign(this, { chosen, origins, opcodes, worded: [first, ...families], summaries: [] });
  }

  /** Each instruction's name on the first of `columns` that has it, over its other names. */
  static nameColumn(origins, columns) {
    const { names, renamings, typed } = DATA.matrix;
    const lists = origins.map((origin, row) => {
      const renamed = renamings[origin].split(" ").filter(Boolean);
      const there = columns.filter((column) => column.has(row)).map((column) => renamed[column.renamed[row]] ?? names[origin]);
      return distinct([...there, names[origin], ...renamed]);
    });
    const notes = lists.map((list) => list.slice(1).join(" "));
    const others = notes.some(Boolean) && { notes, noteName: "Other names" };
    return new Column({ name: "Instruction", texts: lists.map(([name]) => name), keywords: origins.map((origin) => typed[origin]), ...others });
  }

  summary(row) {
    return (this.summaries[row] ??= summaryOf(DATA.matrix.names[this.origins[row]], this.chosen));
  }

  /** Words that mean something together are one term, as `VOP3 0x103` and `latency 3` are. */
  termsOf(search) {
    const terms = [];
    for (const word of wordsOf(search.replace(/(\w)[:=]\s*/g, "$1 "))) {
      const pair = `${terms.at(-1)} ${word}`;
      if (isFact(pair)) terms[terms.length - 1] = pair;
      else terms.push(word);
    }
    const numbers = terms.filter(numberTest);
    const format = numbers.length > 0 && terms.find((term) => Matrix.formats.has(term));
    return format ? [[format, ...numbers].join(" "), ...terms.filter((term) => term !== format && !numberTest(term))] : terms;
  }

  /** A cell counts for more than a doc or a fact. */
  scores(term, rows) {
    const overDoc = (score) => score && score + WHOLE_TEXT;
    const words = term.split(" ").map((word) => {
      const inCells = bestScores(this.length, rows, this.worded, (column) => column.holding(word));
      const isNumber = integerOf(word) !== null;
      return (row) => overDoc(inCells[row]) || (isNumber ? MISSING : textMatch(this.summary(row).folded, word));
    });
    const scores = new Uint8Array(this.length);
    for (const row of rows) {
      const inFacts = this.summary(row).facts.some(({ terms }) => terms.includes(term));
      scores[row] = Math.max(Math.min(...words.map((score) => score(row))), inFacts ? WHOLE_WORD : MISSING);
    }
    for (const column of this.opcodes) {
      const matches = column.holding(term);
      for (const row of matches.some(Boolean) ? rows : []) {
        for (const code of column.forms[row]) scores[row] = Math.max(scores[row], overDoc(matches[code]));
      }
    }
    return scores;
  }

  /** For each column of opcodes, how well each of its codes matches a search. */
  formScores(search) {
    if (this.lastForms?.search === search) return this.lastForms.scores;
    const terms = this.termsOf(search);
    const formats = terms.flatMap(formatsSpelled);
    const scores = this.opcodes.map((column) => {
      const each = [...terms.map((term) => column.holding(term)), (column.notes ?? []).map((note) => formats.includes(note))];
      return column.texts.map((_, code) => each.reduce((sum, matches) => sum + (matches[code] ?? MISSING), 0));
    });
    this.lastForms = { search, scores };
    return scores;
  }

  /** The form by which a search finds a row, with the processors that have it. Null if its name is enough. */
  formFound(row, search) {
    if (wordsOf(search).every((word) => this.columns[0].keywords[row].toLowerCase().includes(word) && !numberTest(word))) return null;
    const scores = this.formScores(search);
    const forms = this.opcodes.flatMap((column, at) => column.forms[row].map((code) => ({ column, text: column.spelled(code), score: scores[at][code] })));
    const best = forms.reduce((most, form) => (form.score > most.score ? form : most), { score: MISSING });
    const having = forms.filter(({ text }) => text === best.text).map(({ column }) => column);
    return best.score ? { text: best.text, revisions: having.flatMap((column) => [column.revision, ...column.others]).filter(Boolean) } : null;
  }

  /** Each cell first turns to the form that the query is about. Those beside it turn to the most similar. */
  find(query) {
    const filters = this.opcodes.map((column) => {
      const [, filter] = [...query.filters].find(([name]) => this.column(name) === column) ?? [];
      return filter && column.passing(filter);
    });
    const scores = this.formScores(query.search);
    const asked = (at, code) => (filters[at]?.[code] ? 1000 : 0) + scores[at][code];
    for (const column of this.opcodes) column.showFirstForms();
    const isAboutForms = filters.some(Boolean) || scores.some((each) => each.some(Boolean));
    for (const row of isAboutForms ? this.searched(query.search).rows : []) {
      this.opcodes.forEach((column, at) => column.showBest(row, (code) => asked(at, code)));
      const lead = this.opcodes.find((column, at) => column.has(row) && asked(at, column.codes[row]));
      if (lead) this.opcodes.forEach((column, at) => column.showBest(row, (code) => 3 * asked(at, code) + column.likeness(code, lead, row)));
    }
    return super.find(query);
  }
}
