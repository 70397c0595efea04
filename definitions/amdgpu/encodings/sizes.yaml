# The sizes of data and address that an instruction can have on a processor, for `tablegen diff`.

classes:
  ImageSizeSet:
    doc: The sizes of one instruction on processors with the same image features.
    fields:
      cpus: list<Processor>
      base: MIMGBaseOpcode
      data: {type: list<u8>, doc: The dwords of data that the modifiers can give.}
      address: {type: list<u8>, doc: The dwords that the address can have.}
      nsa_address: {type: list<u8>, doc: Those that can be in separate registers.}

functions:
  reachable_data:
    doc: The sizes that dmask, d16 and tfe can give to an instruction's data on a processor.
    args: [cpu, op]
    let:
      atomic_lanes: =[2, 4] if op.AtomicX2 else [1, 2]
      lanes: =[4] if op.Gather4 else atomic_lanes if op.Atomic else [1, 2, 3, 4]
      packed: =[ceil_div(n, 2) for n in lanes] if op.HasD16 and cpu.packed_d16 else []
      with_tfe: =[n + 1 for n in lanes + packed] if cpu.tfe else []
    value: =[n for n in op.data_sizes if op.BVH or n in lanes + packed + with_tfe]

expand:
  image_size_sets:
    class: ImageSizeSet
    for:
      family: =IMAGE_FAMILIES if AMDGPU_RELEASE.encodings else []
      op: =[op for op in MIMGBaseOpcode if op.form_of is null or op.A16]
    let:
      model: =family[0]
      layout: =ImageLayout(model, op.Sampler, op.MSAA)
      # The encodings of an address of two dwords, without and with a trailing word.
      plain: =ImageAddressForm(layout, op.Atomic, 0, 2).encoding
      separate: =ImageAddressForm(layout, op.Atomic, int(layout in MOST_NSA_WORDS), 2).encoding
      nsa_sizes: =encoded_address_sizes(op, separate) if separate.nsa else []
    when: =hardware_opcode(model, op) is not null
    set:
      cpus: =family
      base: =op
      data: =sorted(reachable_data(model, op))
      address: =sorted(unique(encoded_address_sizes(op, plain) + nsa_sizes))
      nsa_address: =sorted(nsa_sizes)

tables:
  ImageSizes:
    doc: The sizes of data and address that each instruction can have.
    when: =AMDGPU_RELEASE.encodings
    export: false
    of: ImageSizeSet
    fields: [base, data, address, nsa_address]
    revision: cpus
    identity: [base]
    group: base
