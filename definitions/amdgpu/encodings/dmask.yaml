# The dmask of an image instruction has a bit for each channel that it moves: red is bit 0.

functions:
  # From validateMIMGDataSize in AMDGPUAsmParser.cpp, LLVM 19 and 22.
  ImageDataDwords:
    doc: The registers of an image instruction's data. A modifier that the cpu lacks is a miss.
    when: =AMDGPU_RELEASE.dmask
    args: {cpu: Processor, gather4: bool, dmask: bits<4>, tfe: bool, d16: bool}
    returns: u8
    revision: cpu
    filter: [=cpu.images, =cpu.tfe or not tfe, =cpu.d16 or not d16]
    let:
      # A gather reads one channel of four texels. An empty dmask still takes a register.
      lanes: =4 if gather4 else max(popcount(dmask), 1)
      dwords: =ceil_div(lanes, 2) if d16 and cpu.packed_d16 else lanes
    value: =dwords + int(tfe)

  # From validateMIMGAtomicDMask and validateMIMGGatherDMask in the same file.
  DMaskIsLegal:
    doc: Whether the assembler accepts a dmask for a base opcode.
    when: =AMDGPU_RELEASE.dmask
    args: {base: MIMGBaseOpcode, dmask: bits<4>}
    returns: bool
    group: base
    rules:
      # One, two or four dwords, from the first. The assembler takes a sample that returns nothing
      # for an atomic too.
      - when: =base.Atomic or (base.Sampler and base.NoReturn)
        value: =dmask in [0b0001, 0b0011, 0b1111]
      - {when: =base.Gather4, value: =popcount(dmask) == 1}
      # A ray intersection has no dmask operand, and sets every bit.
      - {when: =base.BVH, value: =dmask == 0b1111}
      - {value: true}

  # From dmasksCanBeCombined in SILoadStoreOptimizer.cpp, LLVM 19.
  DMaskMerge:
    doc: >-
      Whether two image loads that differ only in their dmasks can be one, its dmask, and the
      dwords of its result that stand for each.
    when: =AMDGPU_RELEASE.dmask
    args:
      a: {type: bits<4>, in: "=range(1, 16)"}
      b: {type: bits<4>, in: "=range(1, 16)"}
    returns:
      merged: bool
      dmask: optional<bits<4>>
      first_dwords: optional<list<u8>>
      second_dwords: optional<list<u8>>
    let:
      low: =min(a, b)
      high: =max(a, b)
      low_dwords: =list(range(popcount(low)))
      high_dwords: =list(range(popcount(low), popcount(a | b)))
    rules:
      # Each result must stay one range, so every channel of one load precedes those of the other.
      - when: =low < (high & -high)
        value:
          merged: true
          dmask: =a | b
          first_dwords: =low_dwords if a == low else high_dwords
          second_dwords: =high_dwords if a == low else low_dwords
      - value: {merged: false, dmask: null, first_dwords: null, second_dwords: null}
