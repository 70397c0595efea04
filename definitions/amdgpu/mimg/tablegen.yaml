doc: The image instructions, under the names of LLVM's MIMGInstructions.td.

include:
  # What the families share
  - generations.yaml
  - encodings.yaml
  - dimensions.yaml
  - base_opcodes.yaml
  - variants.yaml
  # The families: one row per instruction, and one expansion of the rows into variants
  - loads_stores.yaml
  - atomics.yaml
  - samples.yaml
  - gathers.yaml
  - rays.yaml
  # What follows from them
  - mappings.yaml

outputs:
  mimg:
    doc: AMDGPU image instructions, with the tables and lookups of LLVM.
    tables:
      - MIMGBaseOpcodesTable
      - MIMGDimInfoTable
      - MIMGInfoTable
      - MIMGLZMappingTable
      - MIMGMIPMappingTable
      - MIMGBiasMappingTable
      - MIMGOffsetMappingTable
      - MIMGG16MappingTable
      - getAddrSizeMIMGOp
    enums: [MIMGBaseOpcode, MIMGDim, MIMGEncoding, MIMGOpcode]
    helpers:
      c: [helpers.c.jinja]
      python: [helpers.py.jinja]
