# A variant is a base opcode in one encoding, with one size of data and one of address.
# The fields and the table are those of MIMGInstructions.td, LLVM 9 to 22.

classes:
  MIMGVariant:
    doc: An image instruction in one encoding, with one size of data and one of address.
    enum: MIMGOpcode
    fields:
      Opcode: {type: MIMGVariant, value: =self}
      BaseOpcode: MIMGBaseOpcode
      MIMGEncoding: MIMGEncoding
      VDataDwords: {type: u8, doc: The size of the data in 32-bit registers.}
      VAddrDwords: {type: u8, doc: The size of the address in 32-bit registers.}
      VAddrOperands:
        type: u8
        default: =VAddrDwords if MIMGEncoding.nsa else 1
        doc: The operands that the address is split into, even if the encoding has fewer slots.

constants:
  # The assembler also takes these sizes of address in the next larger power of two.
  PADDED_ADDRESS: {3: 4, 5: 8, 6: 8, 7: 8}

functions:
  register_range:
    doc: The shortest range of consecutive registers that holds so many dwords.
    args: [dwords]
    value: =min([length for length in AMDGPU_RELEASE.register_ranges if length >= dwords])

  encoded_address_sizes:
    doc: The VAddrDwords of a base opcode's variants in an encoding.
    args: [op, encoding]
    let:
      sizes: =op.address_sizes
      padded: =[PADDED_ADDRESS[size] for size in sizes if size in PADDED_ADDRESS]
    rules:
      - when: =encoding.nsa
        value: =[size for size in sizes if encoding.min_addresses <= size <= encoding.max_addresses]
      - value: =unique([register_range(size) for size in sizes] + padded)

tables:
  MIMGInfoTable:
    doc: Every variant of every image instruction.
    of: MIMGVariant
    row: MIMGInfo
    fields:
      - Opcode
      - BaseOpcode
      - MIMGEncoding
      - VDataDwords
      - VAddrDwords
      - {name: VAddrOperands, when: =llvm >= 15}
    indices:
      # In LLVM 19 two atomics can share this key, and its lookup returns the first.
      getMIMGOpcodeHelper: {key: [BaseOpcode, MIMGEncoding, VDataDwords, VAddrDwords], match: first}
      getMIMGInfo: {key: [Opcode]}
    identity: [Opcode]
    group: BaseOpcode
