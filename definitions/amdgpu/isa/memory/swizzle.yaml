# The offset of `ds_swizzle_b32` is a pattern, which says from which lane each lane reads.

instruction_set:
  operands:
    Swizzle:
      modifier: true
      rules:
        - {when: =offset == 0, syntax: "", accept: [" offset:0", " offset:{SwizzlePattern}"]}
        - {syntax: " offset:{SwizzlePattern}", accept: [" offset:{offset}"]}

    SwizzlePattern:
      rules:
        - {when: "=not offset[15]", syntax: "{SwizzleOfMasks}", accept: ["{LaneBitmask}"]}
        - when: "=offset[15:8] == 0x80"
          syntax: "swizzle(QUAD_PERM,{offset[1:0]},{offset[3:2]},{offset[5:4]},{offset[7:6]})"
        - {when: "=since_gfx9 and offset[15:13] == 0b110", syntax: "{Rotation}"}
        - {when: "=since_gfx9 and offset[15:13] == 0b111", syntax: "{Transform}"}
        - "{offset}"

    # These two print the same whatever the bits that they have no use for.
    Rotation:
      rules:
        - {when: "=offset[12:11, 4:0] == 0", syntax: &rotate "swizzle(ROTATE,{offset[10]},{offset[9:5]})"}
        - {syntax: *rotate, parse: false}
    Transform:
      rules:
        - {when: "=offset[12:5] == 0", syntax: &fft "swizzle(FFT,{offset[4:0]})"}
        - {syntax: *fft, parse: false}

    SwizzleOfMasks:
      doc: A lane reads from `(lane & kept | added) ^ flipped`. Three kinds of masks have names.
      let:
        kept: =offset[4:0]
        added: =offset[9:5]
        flipped: =offset[14:10]
        only_flips: =kept == 31 and added == 0
        group: =32 - kept
      rules:
        - {when: [=only_flips, =popcount(flipped) == 1], syntax: "swizzle(SWAP,{flipped})",
           accept: ["{'swizzle(REVERSE,2)' if flipped == 1 else null}"]}
        - {when: [=only_flips, "=flipped in [3, 7, 15, 31]"], syntax: "swizzle(REVERSE,{flipped + 1})"}
        - when: ["=group in [2, 4, 8, 16, 32]", =added < group, =flipped == 0]
          syntax: "swizzle(BROADCAST,{group},{added})"
        - "{LaneBitmask}"

    LaneBitmask: 'swizzle(BITMASK_PERM,"{LaneBits}")'
    LaneBits:
      "{LaneBit(offset[14, 9, 4])}{LaneBit(offset[13, 8, 3])}{LaneBit(offset[12, 7, 2])}\
      {LaneBit(offset[11, 6, 1])}{LaneBit(offset[10, 5, 0])}"

    LaneBit:
      doc: What the masks do to one bit of a lane's number. It is cleared, set, preserved or inverted.
      fields: [masks]
      let: {letter: "='0p111i00'[masks]"}
      rules:
        - {when: "=masks in [0b000, 0b001, 0b010, 0b101]", syntax: "{letter}"}
        - {syntax: "{letter}", parse: false}
