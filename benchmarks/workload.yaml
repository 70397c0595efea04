# A table shaped like LLVM's MIMGInfoTable, with 100 rows for each base opcode. workload.py adds the
# base opcodes, and workload.td says the same to llvm-tblgen.
classes:
  Encoding:
    enum: {name: EncodingEnum, value: number}
    fields: {number: u8, nsa: bool}
  BaseOpcode:
    enum: {name: BaseOpcodeEnum, value: number}
    fields: {number: u16, store: bool}
  Image:
    fields: {Opcode: u32, Base: BaseOpcode, Enc: Encoding, VData: u8, VAddr: u8, Operands: u8}

expand:
  images:
    class: Image
    for:
      base: =BaseOpcode
      vdata: =range(1, 6)
      vaddr: =range(1, 9)
      enc: =Encoding
    when: =(base.number + vdata + vaddr) % 2 == 0
    name: =f"{base}_V{vdata}_A{vaddr}_{enc}"
    set:
      Opcode: =200 * base.number + 25 * (vaddr - 1) + 5 * (vdata - 1) + enc.number
      Base: =base
      Enc: =enc
      VData: =vdata
      VAddr: =vaddr
      Operands: =(vaddr if enc.nsa else 1) + int(base.store)

tables:
  ImageTable:
    of: Image
    row: ImageInfo
    fields: [Opcode, Base, Enc, VData, VAddr, Operands, {name: Name, from: name}]
    indices:
      getImage: {key: [Base, Enc, VData, VAddr]}
      getImageByOpcode: {key: [Opcode]}
      getImageByName: {key: [Name], ignore_case: true}

records:
  - class: Encoding
    columns: [name, number, nsa]
    rows: [[GFX6, 0, false], [GFX8, 1, false], [GFX10, 2, true], [GFX11, 3, true], [GFX12, 4, true]]
