# Which image instructions a processor has, and the bits that make each one.
# From the predicates and encodings in MIMGInstructions.td, measured with llvm-mc 22.1.8.

constants:
  # Processors with the same image features, so that each rule is worked out once for all of them.
  IMAGE_FEATURES: >-
    ={cpu.name: [cpu.generation, cpu.gfx90a_insts, cpu.extended_images, cpu.bvh, cpu.g16,
                 cpu.tfe, cpu.packed_d16]
      for cpu in Processor if cpu.images}
  IMAGE_FAMILIES: >-
    =[[Processor[name] for name, own in IMAGE_FEATURES.items() if own == features]
      for features in unique(IMAGE_FEATURES.values())]

functions:
  hardware_opcode:
    doc: A base opcode's number on a processor, or null if the processor lacks the instruction.
    args: [cpu, op]
    rules:
      - {when: =op.Sampler and op != IMAGE_SAMPLE and not cpu.extended_images, value: null}
      - {when: =op.G16 and not cpu.g16, value: null}
      - {when: =(op.BVH or op.MSAA) and not cpu.bvh, value: null}
      - {when: =op == IMAGE_GATHER4H and cpu.generation < 9, value: null}
      - {value: '=op.opcodes[amdgpu_mimg_generation(cpu.generation)]'}

  ImageLayout:
    doc: The format of a processor's image instructions.
    when: =AMDGPU_RELEASE.encodings
    args: {cpu: Processor, sampler: bool, msaa: bool}
    returns: Layout
    revision: null  # A diff shows the layouts themselves.
    filter: =cpu.images
    rules:
      - {when: =cpu.generation <= 7, value: gfx6_mimg}
      - {when: =cpu.generation == 8, value: gfx8_mimg}
      - {when: =cpu.gfx90a_insts, value: gfx90a_mimg}
      - {when: =cpu.generation == 9, value: gfx9_mimg}
      - {when: =cpu.generation == 10, value: gfx10_mimg}
      - {when: =cpu.generation == 11, value: gfx11_mimg}
      - {when: =sampler or msaa, value: gfx12_vsample}
      - {value: gfx12_vimage}

  implied_fields:
    doc: The fields of its layout that are no operands of an instruction, and their values.
    args: [cpu, op]
    let:
      sampler_field: '={"ssamp": 0} if cpu.generation < 12 else {"samp": 0} if op.MSAA else {}'
      no_sampler: ={} if op.Sampler else sampler_field
      no_d16: '={"d16": 0} if cpu.d16 and not op.HasD16 else {}'
      ray: {dmask: 0b1111, dim: 0, r128: 1, tfe: 0}
      ray_before_gfx12: {unorm: 1, lwe: 0, glc: 0, slc: 0, dlc: 0}
      ray_on_gfx12: {th: 0, scope: 0}
    rules:
      - {when: =not op.BVH, value: "={**no_sampler, **no_d16}"}
      - {when: =cpu.generation < 12, value: "={**no_sampler, **no_d16, **ray, **ray_before_gfx12}"}
      - {value: "={**no_d16, **ray, **ray_on_gfx12}"}

classes:
  ImageSpelling:
    doc: One mnemonic that one processor's assembler accepts.
    fields:
      cpu: Processor
      mnemonic: string
      opcode: {type: u8, doc: The `op` field of the instruction.}
      base: {type: MIMGBaseOpcode, doc: The operation. Its a16 and no-return forms share the row.}
      alias: {type: bool, doc: The assembler accepts this spelling but prints another.}
      layout: Layout
      fixed: map<string, u8>

expand:
  image_spellings:
    class: ImageSpelling
    for:
      family: =IMAGE_FAMILIES if AMDGPU_RELEASE.encodings else []
      op: =[op for op in MIMGBaseOpcode if op.form_of is null]
      mnemonic: =spellings
      cpu: =family
    let:
      model: =family[0]  # Stands for them all.
      opcode: =hardware_opcode(model, op)
      spellings: =op.spellings[amdgpu_mimg_generation(model.generation)]
      alias: =mnemonic != spellings[0]
      layout: =ImageLayout(model, op.Sampler, op.MSAA)
      fixed: '={"op": opcode, **implied_fields(model, op)}'
    when: =opcode is not null
    name: =f"{mnemonic}_{cpu}"
    set:
      {cpu: =cpu, mnemonic: =mnemonic, opcode: =opcode, base: =op, alias: =alias, layout: =layout,
       fixed: =fixed}

tables:
  ImageOpcodes:
    doc: The image instructions that each processor really has.
    when: =AMDGPU_RELEASE.encodings
    of: ImageSpelling
    row: ImageOpcodeInfo
    fields: [cpu, mnemonic, opcode, base, alias]
    indices:
      getImageOpcode: {key: [cpu, mnemonic]}
    revision: cpu
    identity: [base, alias]
    group: base
    encoding: {name: Image, layout: layout, fixed: fixed, alias: alias}
