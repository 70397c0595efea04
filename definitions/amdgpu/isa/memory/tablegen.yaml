include:
  # What the formats share
  - ../attributes.yaml
  - operands.yaml
  - accesses.yaml
  # The formats
  - scalar.yaml
  - shared.yaml
  - swizzle.yaml
  - flat.yaml
  - buffer.yaml
  - buffer_formats.yaml
  - image.yaml
  - graphics.yaml
