# MIMG, VIMAGE and VSAMPLE. The image instructions are the records of mimg/, and their opcodes, layouts
# and sizes follow the rules of encodings/. This file adds their text.

classes:
  TensorTransfer:
    doc: It moves a tile between a tensor and the local data share.
    extends: Operation
    defaults: {effects: [load, store]}
    fields: {hint: {type: string, doc: Which names it has for its temporal hints.}}

records:
  - class: TensorTransfer
    columns: [name,             hint,  gfx1250]
    rows:
      - [tensor_load_to_lds,    load,  0xC4]
      - [tensor_store_from_lds, store, 0xC5]

constants:
  # For each base that has images, a processor with all that the base can have.
  IMAGE_PROCESSORS: >-
    ={**{base: cpu.name for base in LATER_BASES.keys()
         for cpu in [cpu for cpu in Processor if cpu.images and PROCESSOR_BASES[cpu.name] == base][:1]},
      "gfx6": "gfx700", "gfx8": "gfx803", "gfx9": "gfx900", "gfx90a": "gfx90a", "gfx10": "gfx1030",
      "gfx11": "gfx1100", "gfx12": "gfx1200"}
  IMAGE_FORMATS: {gfx12_vimage: VIMAGE, gfx12_vsample: VSAMPLE}
  TRANSFORMING_RAYS: =[op.name for op in ImageRay if op.transforms_ray]
  SAMPLES_WITHOUT_RESULT: =[op.form_of for op in NoReturnSample]
  DIMENSIONS: '={dimension.Encoding: dimension for dimension in MIMGDim}'

functions:
  image_address_dwords:
    doc: The dwords of an operation's address, by `a16` and then by `dim`.
    args: [op]
    value: =[[getAddrSizeMIMGOp(op, DIMENSIONS[dim], a16, true) for dim in range(8)] for a16 in [false, true]]

  image_traffic:
    args: [op, base]
    # GFX6 reads the data after the instruction has issued. GFX7, of the same base, does not.
    let: {stores: '=["store", "export"] if base == "gfx6" else ["store"]'}
    rules:
      - {when: =op.Atomic, value: '=["load", *stores]'}
      - {when: =op.Store, value: =stores}
      - {value: '=["sample" if op.Sampler or op.MSAA else "load"]'}

  is_image_instruction:
    doc: Whether a processor has an operation, and its format can hold the operation's data and address.
    args: [cpu, op]
    let:
      needed: =[dwords for by_dim in image_address_dwords(op) for dwords in by_dim]
    rules:
      - {when: "=hardware_opcode(cpu, op) is null or not reachable_data(cpu, op)", value: false}
      - {when: =op.BVH, value: =len(op.address_groups) <= 5 or cpu.generation == 10}
      - {value: "=any([cpu.generation < 10 or dwords in needed for dwords in op.address_sizes])"}

  image_address_sizes:
    doc: The dwords that an operation's address may have as one range of registers, and as a list.
    args: [op, layout]
    let:
      plain: =ImageAddressForm(layout, op.Atomic, 0, 2).encoding
      separate: =ImageAddressForm(layout, op.Atomic, int(layout in MOST_NSA_WORDS), 2).encoding
    value:
      range: =[] if plain.nsa else sorted(encoded_address_sizes(op, plain))
      list: =encoded_address_sizes(op, separate) if separate.nsa else []

  image_address:
    doc: An address of so many dwords as one range of registers, and as a list. Either may be null.
    args: [op, layout, dwords]
    let:
      sizes: =image_address_sizes(op, layout)
      padded: =register_range(dwords) if dwords in ADDRESS_DWORDS else null
    value:
      range: =padded if padded in sizes.range else null
      list: =ImageAddressRanges(layout, true, op if op.BVH else null, dwords) if dwords in sizes.list else null

instruction_set:
  features:
    gfx10_a-encoding:
      doc: Ray intersections, and `image_msaa_load`.
      revisions: [gfx1013, gfx1030, gfx1100, gfx1150, gfx1200, gfx1250, gfx1251]

  layouts:
    MIMG:
      extends: gfx6_mimg
      since:
        gfx8: {extends: gfx8_mimg}
        gfx9: {extends: gfx9_mimg}
        gfx90a: {extends: gfx90a_mimg}
        gfx10: {extends: gfx10_mimg}
        gfx11: {extends: gfx11_mimg}
    VIMAGE: {extends: gfx12_vimage, since: {gfx1250: {fixed: {13:8: 0}, fields: {nv: 7}}}}
    VSAMPLE: {extends: gfx12_vsample}

  operands:
    ImageData:
      doc: Its width follows from the modifiers, and must be one of `sizes`.
      args: [gather, sizes]
      let:
        # Only one processor that packs 16-bit channels and one that does not need be asked.
        cpu: &packing ="gfx803" if base == "gfx8" and has_unpacked_d16_vmem else "gfx900"
        dwords: =ImageDataDwords(cpu, gather, dmask, bool(tfe), bool(d16))
      rules: [{when: =dwords in sizes, syntax: "{Data(vdata, dwords)}"}]

    SampledData:
      doc: A sample that returns nothing has the bytes of one that returns to v0, so that may keep its value.
      args: [sizes]
      rules:
        - {when: [=vdata == 0, "=dmask in [1, 3, 15]"], syntax: "{ImageData(false, sizes):rw}", accept: ["off"]}
        - "{ImageResult(lwe, false, sizes)}"

    ImageResult:
      doc: An access that fails with `tfe` or `lwe` may keep all of it, and packed channels the last half.
      fields: [warns]
      args: [gather, sizes]
      let:
        packed: =d16 and (since_gfx9 or not has_unpacked_d16_vmem)
        keeps_half: =packed and not gather and max(popcount(dmask), 1) % 2 == 1
      rules:
        - {when: =tfe or warns or keeps_half, syntax: "{ImageData(gather, sizes):rw}"}
        - "{ImageData(gather, sizes):w}"

    ImageSource:
      doc: The data of a store or an atomic. With `tfe`, its last register takes the status.
      fields: [returns]
      args: [swaps, sizes]
      rules:
        - when: =returns and swaps and not tfe and not d16 and dmask in [3, 15]
          syntax: "{ImageData(false, sizes)}{ReturnedToData(popcount(dmask) // 2)}"
        - {when: =returns or tfe, syntax: "{ImageData(false, sizes):rw}"}
        - "{ImageData(false, sizes)}"

    WarningStatus:
      doc: With `lwe`, the register after the data takes the status. The text shows it only with `tfe`.
      args: [gather]
      let:
        cpu: *packing
        dwords: =ImageDataDwords(cpu, gather, dmask, false, bool(d16))
      rules:
        - {when: =lwe and not tfe, syntax: "{NextData(vdata, dwords):rw}"}
        - ""

    NextData:
      fields: [code]
      args: [dwords]
      rules:
        - {when: =code + dwords > 255, syntax: ""}
        - "{a(code + dwords, implicit=true) if since_gfx90a and acc else v(code + dwords, implicit=true)}"

    Dmask:
      args: [legal]
      modifier: true
      rules:
        - {when: =dmask == 0 and 0 in legal, syntax: "", accept: [" dmask:0"]}
        - {when: =dmask in legal, syntax: " dmask:{dmask:#x}"}
        - {syntax: "{' dmask:{dmask:#x}' if dmask else ''}", parse: false}

    Dimension:
      args: [msaa]
      modifier: true
      expected: a dimension such as dim:2D
      let: {shape: "=DIMENSIONS[dim]"}
      rules:
        - {when: =not since_gfx10, syntax: ""}
        - {when: =msaa and not shape.MSAA, syntax: " dim:SQ_RSRC_IMG_{shape.AsmSuffix}", parse: false}
        - {syntax: " dim:SQ_RSRC_IMG_{shape.AsmSuffix}", accept: [" dim:{shape.AsmSuffix}"]}

    UnsizedAddress:
      doc: Before GFX10 only the descriptor says how long it is. LLVM prints the shortest of `sizes`.
      args: [sizes]
      rules:
        - syntax: "{Vector(vaddr, sizes[0])}"
          accept:
            ["{Longer(2, sizes)}", "{Longer(3, sizes)}", "{Longer(4, sizes)}", "{Longer(5, sizes)}",
             "{Longer(6, sizes)}", "{Longer(7, sizes)}", "{Longer(8, sizes)}", "{Longer(9, sizes)}",
             "{Longer(10, sizes)}", "{Longer(11, sizes)}", "{Longer(12, sizes)}", "{Longer(16, sizes)}"]
    Longer: {args: [dwords, sizes], syntax: "{Vector(vaddr, dwords) if dwords in sizes else null}"}

    RestOfAddress:
      doc: The registers after those that are printed, as far as the `longest` address of any image goes.
      args: [printed, longest]
      let: {rest: "=min(longest, 256 - vaddr) - printed"}
      syntax: "{v(vaddr + printed, rest, implicit=true) if rest > 0 else ''}"

    SizedAddress:
      doc: One range of registers or a list, as `image_address` gives them. Each `nsa` word lists four more.
      args: [ways]
      rules:
        - when: =not since_gfx12 and nsa == 0
          syntax: "{null if ways.range is null else AddressRange(ways.range)}"
        - {when: =ways.list is null, syntax: null}
        - {when: =since_gfx12, syntax: "{AddressList(ways.list)}"}
        - {when: "=nsa == ceil_div(len(ways.list) - 1, 4)", syntax: "{AddressList(ways.list)}"}

    AddressRange:
      args: [dwords]
      rules:
        - {when: =dwords == 1, syntax: "{v(vaddr0)}", accept: ["[{v(vaddr0)}]"]}
        - {when: =5 <= dwords <= 7, syntax: "{Vector(vaddr0, dwords)}", accept: ["{Vector(vaddr0, 8)}"]}
        - "{Vector(vaddr0, dwords)}"

    AddressList:
      doc: "`parts` says how many registers each field stands for."
      args: [parts]
      rules:
        - {when: =len(parts) == 1, syntax: "{AddressRange(parts[0])}"}
        - "[{list([Vector(code, dwords) for code, dwords in zip([vaddr0, vaddr1, vaddr2, vaddr3, vaddr4, vaddr5, vaddr6,
             vaddr7, vaddr8, vaddr9, vaddr10, vaddr11, vaddr12], parts)])}]"

    TransformedRay: "{v(vaddr2, 3, implicit=true):w}{v(vaddr3, 3, implicit=true):w}"

    ImageResource:
      args: [dwords]
      syntax: "{Descriptor(rsrc, dwords) if since_gfx12 else Descriptor(4 * srsrc, dwords)}"
    ImageSampler: "{Descriptor(samp, 4) if since_gfx12 else Descriptor(4 * ssamp, 4)}"

    ImageModifiers:
      args: [format, hint]
      syntax:
        "{'' if format == 'VIMAGE' else Flag(unorm, 'unorm')}{CachePolicy(hint)}{Flag(r128, 'r128')}\
        {Flag(a16, 'a16')}{Flag(tfe, 'tfe')}{'' if format == 'VIMAGE' else Flag(lwe, 'lwe')}\
        {Flag(da, 'da') if format == 'MIMG' else ''}{Flag(d16, 'd16')}"

    TensorGroups:
      doc: The last two groups of a tensor's descriptor, which one of up to two dimensions leaves out.
      rules:
        - {when: [=vaddr2 == 124, =vaddr3 == 124], syntax: ""}
        - ", {Descriptor(vaddr2, 4)}, {Descriptor(vaddr3, 4)}"

  instructions:
    - for: {each: "=[op for op in MIMGBaseOpcode if op.form_of is null and not op.BVH]"}
      <<: &image
        from: =each
        when: [=base in IMAGE_PROCESSORS, "=is_image_instruction(cpu, each)"]
        name: =spellings[0]
        identity: =each.mnemonic
        other_names: =spellings[1:]
        family: Image
        layout: =format
        unshown: ignored
        reads: exec
      let:
        <<: &image_names
          cpu: =Processor[IMAGE_PROCESSORS[base]]
          spellings: =each.spellings[amdgpu_mimg_generation(cpu.generation)]
          bits: =ImageLayout(cpu, each.Sampler, each.MSAA)
          format: =IMAGE_FORMATS.get(bits.name, "MIMG")
          identifying: '={"op": hardware_opcode(cpu, each), **implied_fields(cpu, each)}'
        # The syntax mentions these and not the operation, so that like operations share it.
        hint: ="atomic" if each.Atomic else "store" if each.Store else "load"
        gather: =each.Gather4
        msaa: =each.MSAA
        widths: =each.data_sizes
        dmasks: =[dmask for dmask in range(16) if DMaskIsLegal(each, dmask)]
        sizes: =image_address_sizes(each, bits)
        swaps: =each.AtomicX2
        ways: =[[image_address(each, bits, n) for n in by_dim] for by_dim in image_address_dwords(each)]
        longest: =[min(max(by_dim), max(each.address_sizes)) for by_dim in image_address_dwords(each)]
        data: >-
          ="{ImageSource(th[0], swaps, widths)}" if each.Atomic and since_gfx12
          else "{ImageSource(glc, swaps, widths)}" if each.Atomic
          else "{ImageSource(0, false, widths)}" if each.Store
          else "{SampledData(widths)}" if since_gfx10 and each in SAMPLES_WITHOUT_RESULT
          else "{ImageResult(0, gather, widths)}" if format == "VIMAGE" else "{ImageResult(lwe, gather, widths)}"
        status: ="" if format == "VIMAGE" else "{WarningStatus(gather)}"
        address: >-
          ="{SizedAddress(ways[a16][dim])}" if since_gfx10
          else "{UnsizedAddress(sizes.range)}{RestOfAddress(sizes.range[0], longest[a16])}"
        sampler: =", {ImageSampler}" if each.Sampler else ""
        # LLVM prints a second space before a sample's list of addresses, on GFX10 and GFX11.
        space: =" {' ' if nsa else ''}" if each.Sampler and format == "MIMG" else ""
        # On GFX12 it wants the last address field to be 0 in an operation that never uses it.
        spare: >-
          ={f"vaddr{ADDRESS_SLOTS[bits] - 1}": 0}
          if since_gfx12 and max(sizes.list) < ADDRESS_SLOTS[bits] else {}
      signature: ="gather" if gather else "sample" if each.Sampler else hint
      fixed: ={**identifying, **spare}
      example: {dmask: "=null if each.Atomic else 1 if gather or msaa else 15"}
      syntax: >-
        =space + data + status + ", " + address + ", {ImageResource(8)}" + sampler
        + "{Dmask(dmasks)}{Dimension(msaa)}{ImageModifiers(format, hint)}"
      needs: ="gfx10_a-encoding" if msaa else null
      attributes:
        memory: =["GLOBAL"] if each.effects else []
        counters: =counters_of(image_traffic(each, base), lineage)

    - for: {each: "=[op for op in ImageRay if op.form_of is null]"}
      <<: *image
      let:
        <<: *image_names
        # By `a16`, which not every one has.
        rays: =[each, *[op for op in ImageRay if op.form_of == each]]
        ways: =[image_address(ray, bits, sum(ray.address_groups)) for ray in rays]
        dwords: =each.data_sizes[0]
      signature: ray
      fixed: '={**identifying, "a16": null if len(rays) > 1 else 0}'
      syntax: >-
        ="{Vector(vdata, dwords):w}, {SizedAddress(ways[a16])}, {ImageResource(4)}{Flag(a16, 'a16')}"
        + ("{TransformedRay}" if each.transforms_ray else "")
      needs: gfx10_a-encoding
      attributes: {memory: [GLOBAL], counters: '=counters_of(["ray"], lineage)'}

    - for: {each: =TensorTransfer}
      from: =each
      when: =each[base] is not null
      let: {hint: =each.hint}
      other_names: =names_on(each, lineage)[:-1]
      family: Tensor
      signature: descriptor
      layout: VIMAGE
      fixed: {op: "=each[base]", dim: 1, dmask: 1, vaddr4: 124}
      unshown: zero
      syntax: "{Descriptor(vaddr0, 4)}, {Descriptor(vaddr1, 8)}{TensorGroups}{CachePolicy(hint)}"
      reads: tensorcnt
      writes: tensorcnt
      attributes: {memory: [GLOBAL, LDS], counters: '=counters_of(["tensor"], lineage)'}
