# Scalar cryptography: Zknd, Zkne, Zknh, Zksed and Zksh. Its bit manipulation is in bits.yaml.
#
# `xlen` is the only width that has an instruction, if not both do.

instruction_set:
  layouts:
    ByteSelect: {doc: Works on byte bs of rs2., extends: RType, fields: {bs: 31:30, funct5: 29:25}}
    KeyRound:   {doc: Round rnum of a key schedule., extends: IType, fields: {funct8: 31:24, rnum: 23:20}}

  operands:
    KeyRoundNumber:
      doc: LLVM prints the reserved numbers too.
      expected: a number from 0 to 10
      rules: [{when: =rnum <= 10, syntax: "{rnum}"}, {syntax: "{rnum}", parse: false}]

  instructions:
    - <<: &cryptography
        when: =xlen in [null, base]
        family: cryptography
        signature: =operands
        syntax: =syntax_of(operands)
      layout: ByteSelect
      let: {operands: "rd, rs1, rs2, bs"}
      fixed: {opcode: =MajorOpcode.OP, funct3: 0}
      doc: =f"Does the share of byte bs of rs2 in {step}, and XORs it with rs1."
      columns: [name, needs, xlen, funct5, step]
      rows:
        - [aes32esi,  zkne,  rv32, 0x11, the last round of AES encryption]
        - [aes32esmi, zkne,  rv32, 0x13, a middle round of AES encryption]
        - [aes32dsi,  zknd,  rv32, 0x15, the last round of AES decryption]
        - [aes32dsmi, zknd,  rv32, 0x17, a middle round of AES decryption]
        - [sm4ed,     zksed, ~,    0x18, a round of SM4 encryption or decryption]
        - [sm4ks,     zksed, ~,    0x1A, a round of the key schedule of SM4]

    - <<: *cryptography
      layout: RType
      let: {operands: "rd, rs1, rs2"}
      fixed: {opcode: =MajorOpcode.OP, funct3: 0}
      doc: =f"Computes {what}, from the two halves rs1 and rs2."
      columns: [name, needs, xlen, funct7, what]
      rows:
        - [aes64es,     zkne,      rv64, 0x19, half the state after the last round of AES encryption]
        - [aes64esm,    zkne,      rv64, 0x1B, half the state after a middle round of AES encryption]
        - [aes64ds,     zknd,      rv64, 0x1D, half the state after the last round of AES decryption]
        - [aes64dsm,    zknd,      rv64, 0x1F, half the state after a middle round of AES decryption]
        - [aes64ks2,    zknd|zkne, rv64, 0x3F, the next two words of the key schedule of AES]
        - [sha512sum0r, zknh,      rv32, 0x28, one half of the function Sum0 of SHA-512]
        - [sha512sum1r, zknh,      rv32, 0x29, one half of the function Sum1 of SHA-512]
        - [sha512sig0l, zknh,      rv32, 0x2A, the low half of the function Sigma0 of SHA-512]
        - [sha512sig1l, zknh,      rv32, 0x2B, the low half of the function Sigma1 of SHA-512]
        - [sha512sig0h, zknh,      rv32, 0x2E, the high half of the function Sigma0 of SHA-512]
        - [sha512sig1h, zknh,      rv32, 0x2F, the high half of the function Sigma1 of SHA-512]

    - <<: *cryptography
      layout: Unary
      let: {operands: "rd, rs1"}
      fixed: {opcode: =MajorOpcode.OP_IMM, funct3: 1}
      doc: =f"Applies {what} to rs1."
      columns: [name, needs, xlen, funct12, what]
      rows:
        - [sha256sum0, zknh, ~,    0x100, the function Sum0 of SHA-256]
        - [sha256sum1, zknh, ~,    0x101, the function Sum1 of SHA-256]
        - [sha256sig0, zknh, ~,    0x102, the function Sigma0 of SHA-256]
        - [sha256sig1, zknh, ~,    0x103, the function Sigma1 of SHA-256]
        - [sha512sum0, zknh, rv64, 0x104, the function Sum0 of SHA-512]
        - [sha512sum1, zknh, rv64, 0x105, the function Sum1 of SHA-512]
        - [sha512sig0, zknh, rv64, 0x106, the function Sigma0 of SHA-512]
        - [sha512sig1, zknh, rv64, 0x107, the function Sigma1 of SHA-512]
        - [sm3p0,      zksh, ~,    0x108, the permutation P0 of SM3]
        - [sm3p1,      zksh, ~,    0x109, the permutation P1 of SM3]
        - [aes64im,    zknd, rv64, 0x300, the inverse MixColumns of AES]

    - <<: *cryptography
      name: aes64ks1i
      layout: KeyRound
      needs: zknd|zkne
      let: {operands: "rd, rs1, rnum", xlen: rv64}
      fixed: {opcode: =MajorOpcode.OP_IMM, funct3: 1, funct8: 0x31}
      doc: Starts round rnum of the key schedule of AES, with the S-box and the round's constant, on the high word of rs1.
