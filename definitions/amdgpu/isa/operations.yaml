# What the rows of every family have in common. A family extends `Operation` with its signature, and
# its forms say `for: {each: =ItsClass}`, `from: =each` and `when: =each[base] is not null`.
#
# The registers of a row are listed before those of its block, so a row may name `exec` to put it first.

classes:
  Operation:
    doc: An instruction under its first name, with its opcode on each base, or null.
    fields:
      gfx6: optional<u16>
      gfx8: optional<u16>
      gfx9: optional<u16>
      gfx90a: {type: optional<u16>, default: =gfx9}
      gfx940: {type: optional<u16>, default: =gfx90a}
      gfx10: optional<u16>
      gfx11: optional<u16>
      gfx12: optional<u16>
      gfx1250: {type: optional<u16>, default: =gfx12}
      renamed: {type: "map<string, string>", default: {}, doc: Its name from a base on.}
      other_names: {type: list<string>, default: [], doc: What the assembler takes too.}
      needs: {type: list<string>, default: []}
      reads: {type: list<string>, default: [], doc: Registers that the text does not show.}
      writes: {type: list<string>, default: []}
      effects: {type: list<string>, default: []}
      obeys: {type: list<string>, default: [], doc: Restrictions beyond those of its family.}
      falls_through: {type: optional<bool>, doc: Whether the next instruction may run. By default its effects say.}

functions:
  unstated:
    doc: >-
      Rows in format 1 could leave a few facts to the prefix that the manuals give a whole group, and
      stored rows must keep their meaning. No bundled row does, and a row that states the fact overrules this.
    args: [name, prefix]
    value: =name.startswith(prefix)
  names_on:
    doc: The names that an operation has had up to a base, the oldest first.
    args: [operation, lineage]
    value: =[operation.name, *[operation.renamed[b] for b in lineage if b in operation.renamed]]
