# Vector cryptography: Zvkned, Zvknha, Zvknhb, Zvkg, Zvksed and Zvksh. Its bit manipulation is with the other operations.
#
# None is masked. Each works on groups of elements, and `.vs` takes the first group of vs2 for all of them.
# `apart` are the sources that the result cannot overlap.

instruction_set:
  instructions:
    - <<: &cryptography
        family: vector cryptography
        fixed: {opcode: =RISCV_VECTOR_OPCODES.OP_VE, funct3: 2, vm: 1}
        signature: =operands
        syntax: =syntax_of(operands)
        obeys: =[f"riscv_{other}" for other in apart]
        reads: =RISCV_VECTOR_STATE.plain.reads
        writes: =RISCV_VECTOR_STATE.plain.writes
      for: {ending: =endings}
      let: {operands: "vd, vs2", apart: '=["vs2"] if ending == "vs" else []'}
      name: =f"{stem}.{ending}"
      layout: OPV
      fixed: {opcode: =RISCV_VECTOR_OPCODES.OP_VE, funct3: 2, vm: 1, funct6: =0x29 if ending == "vs" else 0x28}
      doc: =f"{does}, with {'the first group of ' if ending == 'vs' else ''}vs2."
      columns: [stem, endings, needs, vs1, does]
      rows:
        - [vaesdm, [vv, vs], zvkned, 0x00, Does a middle round of AES decryption on vd]
        - [vaesdf, [vv, vs], zvkned, 0x01, Does the last round of AES decryption on vd]
        - [vaesem, [vv, vs], zvkned, 0x02, Does a middle round of AES encryption on vd]
        - [vaesef, [vv, vs], zvkned, 0x03, Does the last round of AES encryption on vd]
        - [vaesz,  [vs],     zvkned, 0x07, "Does round zero of AES, an XOR, on vd"]
        - [vsm4r,  [vv, vs], zvksed, 0x10, Does four rounds of SM4 on vd]
        - [vgmul,  [vv],     zvkg,   0x11, Computes the product (multiply) of vd in the field of GHASH]

    - <<: *cryptography
      let: {immediate: '=name.endswith(".vi")', operands: '="vd, vs2, " + ("uimm" if immediate else "vs1")'}
      layout: ="OPVUnsigned" if immediate else "OPV"
      columns: [name, needs, funct6, apart, doc]
      rows:
        - [vsm3me.vv,  zvksh,         0x20, [vs2],      Expands the message of SM3 in vs1 and vs2 by eight words.]
        - [vsm4k.vi,   zvksed,        0x21, [],         Does four rounds of the key schedule of SM4 on vs2.]
        - [vaeskf1.vi, zvkned,        0x22, [],         Makes the key of AES-128 for round uimm from the one before in vs2.]
        - [vaeskf2.vi, zvkned,        0x2A, [],         Makes the key of AES-256 for round uimm from those in vd and vs2.]
        - [vsm3c.vi,   zvksh,         0x2B, [vs2],      "Does two rounds of SM3's compression on vd, with the words vs2."]
        - [vghsh.vv,   zvkg,          0x2C, [],         "Does a step of GHASH, an add and a multiply: vd = (vd ^ vs1) * vs2."]
        - [vsha2ms.vv, zvknha|zvknhb, 0x2D, [vs1, vs2], Makes four more words of the message schedule of SHA-2.]
        - [vsha2ch.vv, zvknha|zvknhb, 0x2E, [vs1, vs2], "Does two rounds of SHA-2's compression, with the high words of vs1."]
        - [vsha2cl.vv, zvknha|zvknhb, 0x2F, [vs1, vs2], "Does two rounds of SHA-2's compression, with the low words of vs1."]
