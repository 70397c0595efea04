# From the fields of an image instruction to its variant and operands. The `readings` helpers chain
# these rules. Facts from convertMIMGInst in AMDGPUDisassembler.cpp and validateMIMGAddrSize in
# AMDGPUAsmParser.cpp, measured with llvm-mc 22.1.8.

constants:
  # The most address fields, and trailing words, of the formats that have several.
  ADDRESS_SLOTS: {gfx10_mimg: 13, gfx11_mimg: 5, gfx12_vimage: 5, gfx12_vsample: 4}
  MOST_NSA_WORDS: {gfx10_mimg: 3, gfx11_mimg: 1}
  ADDRESS_DWORDS: =range(1, 17)

functions:
  ImageBaseOpcodes:
    doc: The base opcodes that an instruction can be, given the `base` of its row in ImageOpcodes.
    when: =AMDGPU_RELEASE.encodings
    args: {base: MIMGBaseOpcode, a16: bool, vdata_is_zero: bool}
    returns: list<MIMGBaseOpcode>
    group: base
    filter: =base.form_of is null
    rules:
      # Only some ray intersections have a 16-bit form.
      - when: =base.BVH and a16
        value: =[op for op in ImageRay if op.form_of == base]
      # A sample that returns nothing has the bytes of one that returns to v0.
      - when: =vdata_is_zero and f"{base}_nortn" in NoReturnSample
        value: =[base, NoReturnSample[f"{base}_nortn"]]
      - value: =[base]

  ImageRaySizes:
    doc: The dwords of a ray intersection's data and address, which no field changes.
    when: =AMDGPU_RELEASE.encodings
    args: {base: ImageRay}
    returns: {data: u8, address: u8}
    group: base
    value: {data: "=base.data_sizes[0]", address: =sum(base.address_groups)}

  ImageAddressForm:
    doc: >-
      The encoding of an instruction whose address needs so many dwords, and each VAddrDwords that
      its bytes can stand for. `nsa` is the field of that name, or 0. Too few or too many trailing
      words are a miss.
    when: =AMDGPU_RELEASE.encodings
    args:
      layout: Layout
      atomic: bool
      nsa: {type: u8, in: "=range(MOST_NSA_WORDS.get(layout, 0) + 1)"}
      dwords: {type: u8, in: =ADDRESS_DWORDS}
    returns: {encoding: MIMGEncoding, sizes: list<u8>}
    # The first address is in the instruction itself, and each trailing word holds four more.
    filter: =layout != gfx10_mimg or nsa in [0, ceil_div(dwords - 1, 4)]
    let:
      # Before GFX10 the dimension is in the image's descriptor, so the bytes give no size.
      any_size: =unique([register_range(size) for size in ADDRESS_DWORDS])
      # The assembler also takes eight registers where five to seven are needed.
      range_sizes: =[register_range(dwords), *([8] if 5 <= dwords <= 7 else [])]
      sizes: =[dwords] if nsa else range_sizes
    rules:
      - when: =layout in [gfx8_mimg, gfx9_mimg] and atomic
        value: {encoding: MIMGEncGfx8, sizes: =any_size}
      - when: =layout in [gfx6_mimg, gfx8_mimg, gfx9_mimg]
        value: {encoding: MIMGEncGfx6, sizes: =any_size}
      - when: =layout == gfx90a_mimg
        value: {encoding: MIMGEncGfx90a, sizes: =any_size}
      - when: =layout == gfx10_mimg
        value: {encoding: =MIMGEncGfx10NSA if nsa else MIMGEncGfx10Default, sizes: =sizes}
      - when: =layout == gfx11_mimg
        value: {encoding: =MIMGEncGfx11NSA if nsa else MIMGEncGfx11Default, sizes: =sizes}
      - value: {encoding: MIMGEncGfx12, sizes: "=[dwords]"}

  ImageAddressRanges:
    doc: How many registers each address field stands for, from `vaddr0` on.
    when: =AMDGPU_RELEASE.encodings
    args:
      layout: Layout
      nsa: bool
      ray: optional<ImageRay>
      dwords: {type: u8, in: "=ADDRESS_DWORDS if ray is null else ray.address_sizes"}
    returns: list<u8>
    let:
      slots: =1 if layout in MOST_NSA_WORDS and not nsa else ADDRESS_SLOTS.get(layout, 1)
      singles: =min(dwords, slots) - 1
    rules:
      - {when: [=slots > 1, =ray is not null, =layout != gfx10_mimg], value: =ray.address_groups}
      # The last field takes all that the others have no room for.
      - {value: "=[1] * singles + [dwords - singles]"}

  # From printTH and printScope in AMDGPUInstPrinter.cpp.
  ImageCachePolicy:
    doc: The modifiers that spell the `th` and `scope` fields of GFX12.
    when: =AMDGPU_RELEASE.encodings
    args: {store: bool, atomic: bool, th: bits<3>, scope: bits<2>}
    returns: list<string>
    filter: =not (store and atomic)
    let:
      scope_name: =["CU", "SE", "DEV", "SYS"][scope]
      scoped: =[f"scope:SCOPE_{scope_name}"] if scope else []
      access: ="STORE" if store else "LOAD"
      hint: =["RT", "NT", "HT", "WB" if store else "LU", "NT_RT", "RT_NT", "NT_HT", "NT_WB"][th]
      # For an atomic, the bits are return, non-temporal and cascade. Cascading needs a wide scope.
      cascade: =hex(th) if scope < 2 else "CASCADE_NT" if th & 2 else "CASCADE_RT"
      atomic_hint: =cascade if th & 4 else ["RT", "RETURN", "NT", "NT_RETURN"][th]
    rules:
      - {when: =th == 0, value: =scoped}
      - {when: =atomic, value: '=[f"th:TH_ATOMIC_{atomic_hint}", *scoped]'}
      - {when: =th == 3 and scope_name == "SYS", value: '=[f"th:TH_{access}_BYPASS", *scoped]'}
      # Loads have no hint with this number.
      - {when: =th == 7 and not store, value: '=["th:0x7", *scoped]'}
      - {value: '=[f"th:TH_{access}_{hint}", *scoped]'}
