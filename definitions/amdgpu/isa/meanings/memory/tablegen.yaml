# What the memory instructions do: summaries that a model wrote from the facts in AMD's machine-readable ISA.
#
# A row gives the `first` name of an instruction, and the axis `called` takes its doc to each later name.
# In a formula, `mem` is the value in memory and `data` is the operand `vdata` or `sdata`.

include: [words.yaml, accesses.yaml, scalar.yaml, shared.yaml, flat.yaml, buffer.yaml, image.yaml, graphics.yaml]

functions:
  doc_memory_names:
    doc: Every name that an instruction has had. A rule may make up a first name that no record has.
    args: [first]
    let:
      record: =Operation[first]
      opcodes: =record.opcodes_of if first in MemoryOperation or first in ShareOperation else record
      # What a rule derives from another row takes its renamings, even those of a base that lacks it.
      later: =[name for since, name in record.renamed.items() if opcodes[since] is not null]
    value: =[first, *later] if first in Operation else []
