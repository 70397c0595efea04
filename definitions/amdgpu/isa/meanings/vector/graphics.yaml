# Interpolation, cube maps and lighting. An attribute's value at a pixel is P0 + P10 * I + P20 * J, where I and J are
# the pixel's barycentric coordinates.

instruction_set:
  annotations:
    # Up to GFX10, the parameters are in the local data share.
    - <<: &by_op
        when: =op in Operation and Operation[op][base] is not null
        name: =names_on(Operation[op], lineage)[-1]
      columns: [op, doc]
      rows:
        - [v_interp_p1_f32,
           "Starts to interpolate a 32-bit float attribute from LDS: dst = P10 * I + P0, where I is the source."]
        - [v_interp_p2_f32,
           "Finishes interpolating a 32-bit float attribute from LDS: dst = P20 * J + dst, where J is the source."]
        - [v_interp_mov_f32,
           "Moves the parameter P0, P10 or P20 of an attribute from LDS to dst without interpolation, as for flat
            shading."]
        - [v_interp_p1ll_f16,
           "Starts to interpolate a 16-bit float attribute, with P10 and P0 from LDS, giving a 32-bit float:
            dst = P10 * I + P0, where I is the source."]
        - [v_interp_p1lv_f16,
           "Starts to interpolate a 16-bit float attribute, with P10 from LDS, giving a 32-bit float:
            dst = P10 * I + P0, where I is the first source and P0 the last."]
        - [v_interp_p2_f16,
           "Finishes interpolating a 16-bit float attribute from LDS: dst = P20 * J + S, where J is the first source and
            S the last, the 32-bit result of the first step."]
        - [v_interp_p2_legacy_f16,
           "Finishes interpolating a 16-bit float attribute from LDS as on GFX8, without op_sel: dst = P20 * J + S,
            where J is the first source and S the last, the 32-bit result of the first step."]

        - [v_cubeid_f32,
           "Finds the face of a cube map that the direction (src0, src1, src2) points at, as a 32-bit float: 0 to 5 for
            +x, -x, +y, -y, +z and -z."]
        - [v_cubesc_f32,
           "Finds the S coordinate on a cube map's face of the direction (src0, src1, src2), as a 32-bit float that is
            not yet divided by the major axis."]
        - [v_cubetc_f32,
           "Finds the T coordinate on a cube map's face of the direction (src0, src1, src2), as a 32-bit float that is
            not yet divided by the major axis."]
        - [v_cubema_f32,
           "Finds the major axis of the direction (src0, src1, src2) for a cube map: twice the 32-bit float of the
            greatest magnitude, with its sign."]
        - [v_mullit_f32,
           "Does a multiply of 32-bit floats for lighting: dst = src0 * src1, or the most negative finite float if src2
            is not above 0, or if src1 is that float, -infinity or a NaN."]
        - [v_screen_partition_4se_b32,
           "Looks up the low byte of src0 in a fixed table, for a mask of which of four shader engines a rectangle of
            the screen touches."]

    # From GFX11, they are in registers: P0, P10 and P20 in lanes 0, 1 and 2 of each quad.
    - when: =since_gfx11
      name: =f"v_interp_{step}{rtz}_{types}"
      let:
        rounding: =", rounding toward zero" if rtz else ""
        first: >-
          =f"Starts to interpolate {VECTOR_DOC_ONE[type]} attribute from registers{rounding}: dst = P10 * src1 + P0 as "
          + "a 32-bit float, where P10 is src0 of the quad's lane 1, and P0 is src2 of its lane 0."
        second: >-
          =f"Finishes interpolating {VECTOR_DOC_ONE[type]} attribute from registers{rounding}: dst = P20 * src1 + src2,"
          + " where P20 is src0 of the quad's lane 2."
      for: {step: [p10, p2]}
      doc: =first if step == "p10" else second
      columns: [types, type, rtz]
      rows:
        - [f32,     f32, ""]
        - [f16_f32, f16, ""]
        - [f16_f32, f16, _rtz]
