doc: Image instructions as bytes, and the rules that tie their fields to a variant.

include: [dmask.yaml, layouts.yaml, opcodes.yaml, operands.yaml, sizes.yaml]

outputs:
  dmask:
    doc: Which dmask an image instruction may have, how much data it moves, and when loads merge.
    when: =AMDGPU_RELEASE.dmask
    tables: [ImageDataDwords, DMaskIsLegal, DMaskMerge]

  encodings:
    doc: Encodes and decodes image instructions, and names their variants.
    when: =AMDGPU_RELEASE.encodings
    tables:
      - ImageOpcodes
      - ImageLayout
      - ImageBaseOpcodes
      - ImageRaySizes
      - ImageAddressForm
      - ImageAddressRanges
      - ImageCachePolicy
      - Layouts
    uses: [processors, mimg, dmask]
    helpers: {c: [readings.c.jinja], python: [readings.py.jinja]}
