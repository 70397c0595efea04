# The `format` of an MTBUF instruction: the bits of each channel, and what number they stand for.
# Before GFX10 it has a field for each. From GFX10 it numbers the pairs that exist.

constants:
  DATA_FORMATS:
    type: list<string>
    value:
      [INVALID, 8, 16, 8_8, 32, 16_16, 10_11_11, 11_11_10, 10_10_10_2, 2_10_10_10, 8_8_8_8, 32_32,
       16_16_16_16, 32_32_32, 32_32_32_32, RESERVED_15]
  # For each of those, the bits of its widest channel.
  WIDEST_CHANNELS: [0, 8, 16, 8, 32, 16, 11, 11, 10, 10, 8, 32, 16, 32, 32, 0]
  NUMBER_FORMATS: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT, RESERVED_6, FLOAT]
  GFX10_FORMATS: =unified_formats(false)
  GFX11_FORMATS: =unified_formats(true)

functions:
  numbers_of:
    doc: The numbers that a format of data can hold.
    args: [data, since_gfx11]
    let: {widest: "=WIDEST_CHANNELS[DATA_FORMATS.index(data)]"}
    rules:
      - {when: =widest == 32, value: [UINT, SINT, FLOAT]}
      - {when: =since_gfx11 and widest == 11, value: [FLOAT]}
      - {when: =since_gfx11 and data == "10_10_10_2", value: [UNORM, SNORM, UINT, SINT]}
      - {when: "=widest in [11, 16]", value: "=[*NUMBER_FORMATS[:6], 'FLOAT']"}
      - {value: "=NUMBER_FORMATS[:6]"}

  unified_formats:
    args: [since_gfx11]
    value: >-
      =[["INVALID", "UNORM"],
        *[[data, number] for data in DATA_FORMATS[1:15] for number in numbers_of(data, since_gfx11)]]

instruction_set:
  operands:
    TypedWaveOffset:
      doc: An older spelling has the format in numbers, before the offset.
      rules:
        - when: =since_gfx10
          syntax: "{WaveOffset}{UnifiedFormat}"
          accept: ["format:{format}, {WaveOffset}"]
        - syntax: "{WaveOffset}{SplitFormat}"
          accept:
            - "dfmt:{format[3:0]}, nfmt:{format[6:4]}, {WaveOffset}"
            - "nfmt:{format[6:4]}, dfmt:{format[3:0]}, {WaveOffset}"
            - "{'dfmt:{format[3:0]}, {WaveOffset}' if format[6:4] == 0 else null}"
            - "{'nfmt:{format[6:4]}, {WaveOffset}' if format[3:0] == 1 else null}"

    DataFormat: {fields: [code], syntax: "BUF_DATA_FORMAT_{DATA_FORMATS[code]}"}
    NumberFormat: {fields: [code], syntax: "BUF_NUM_FORMAT_{NUMBER_FORMATS[code]}"}

    FormatPair:
      doc: In either order. Eight bits and UNORM go without saying.
      fields: [data, number]
      rules:
        - when: =number == 0
          syntax: "{DataFormat(data)}"
          accept: ["{BothFormats(data, number)}", "{NumberFormat(number) if data == 1 else null}"]
        - {when: =data == 1, syntax: "{NumberFormat(number)}", accept: ["{BothFormats(data, number)}"]}
        - "{BothFormats(data, number)}"

    BothFormats:
      fields: [data, number]
      rules:
        - syntax: "{DataFormat(data)},{NumberFormat(number)}"
          accept: ["{NumberFormat(number)},{DataFormat(data)}"]

    SplitFormat:
      modifier: true
      rules:
        - {when: =format == 1, syntax: "", accept: [" format:1", " format:[{FormatPair(1, 0)}]"]}
        - {syntax: " format:[{FormatPair(format[3:0], format[6:4])}]", accept: [" format:{format}"]}

    UnifiedFormat:
      modifier: true
      let: {pairs: =GFX11_FORMATS if since_gfx11 else GFX10_FORMATS}
      rules:
        - {when: =format == 1, syntax: "", accept: [" format:1", " format:[{UnifiedName(pairs[1])}]"]}
        - when: =format < len(pairs)
          syntax: " format:[{UnifiedName(pairs[format])}]"
          accept: [" format:{format}"]
        - " format:{format}"

    UnifiedName:
      args: [pair]
      expected: a format of this processor, such as BUF_FMT_32_FLOAT
      rules:
        - syntax: "BUF_FMT_{'INVALID' if pair[0] == 'INVALID' else '_'.join(pair)}"
          accept: ["{FormatPair(DATA_FORMATS.index(pair[0]), NUMBER_FORMATS.index(pair[1]))}"]
