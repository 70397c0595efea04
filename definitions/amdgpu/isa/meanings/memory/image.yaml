# Images and tensors. `first` is the name of a record of mimg/, in lower case.

constants:
  # The parts of a sampling's name, in their order there. First, what it returns.
  DOC_IMAGE_KINDS:
    sample:  Samples an image (texture) through a sampler
    gather4: Gathers one channel of the 2x2 texels around a point of an image (texture)
  # How it finds the level of detail.
  DOC_IMAGE_LEVELS:
    "":  at the level of detail (LOD) that neighboring lanes imply
    _b:  at the implied level of detail (LOD) plus a bias
    _l:  at a given level of detail (LOD)
    _lz: at level of detail (LOD) 0
    _d:  at the level of detail (LOD) that given $gradients (derivatives) imply
    _cd: at the level of detail (LOD) that given coarse $gradients (derivatives) imply

functions:
  doc_image_names:
    doc: Every name that an instruction has had. A rule may make up a first name that no record has.
    args: [first]
    let:
      op: =MIMGBaseOpcode.get(first.upper())
      cpus: =[Processor[name] for name in IMAGE_PROCESSORS.values()]
      generations: =[amdgpu_mimg_generation(cpu.generation) for cpu in cpus if is_image_instruction(cpu, op)]
    value: =[] if op is null else unique([op.spellings[generation][0] for generation in generations])

instruction_set:
  annotations:
    - for:
        kind: =DOC_IMAGE_KINDS.keys()
        compare: ["", _c]
        level: =DOC_IMAGE_LEVELS.keys()
        clamp: ["", _cl]
        offset: ["", _o]
        g16: =["", "_g16"] if level in ["_d", "_cd"] else [""]
        called: =doc_image_names(first)
      let:
        first: =f"image_{kind}{compare}{level}{clamp}{offset}{g16}"
        where: =DOC_IMAGE_LEVELS[level].replace("$gradients", "16-bit gradients" if g16 else "gradients")
        extras: >-
          =[words for part, words in [[clamp, "a clamp on the LOD"], [offset, "a texel offset"],
                                      [compare, "a depth comparison (PCF)"]] if part]
        listed: =f"{extras[0]}, {extras[1]} and {extras[2]}" if len(extras) == 3 else " and ".join(extras)
      name: =called
      doc: =f"{DOC_IMAGE_KINDS[kind]}, {where}{', with ' if extras else ''}{listed}."

    - for: {mip: ["", _mip], called: '=doc_image_names(f"image_{verb}{mip}{packing}")'}
      name: =called
      doc: >-
        =f"{verb.capitalize()}s a texel of an image (texture) at {'a given' if mip else 'its first'} mip level, "
        + f"without a sampler, {conversion}."
      columns: [verb, packing, conversion]
      rows:
        - [load,  "",       and converts it from the image's format]
        - [load,  _pck,     as packed bits that are zero-extended and not converted]
        - [load,  _pck_sgn, as packed bits that are sign-extended and not converted]
        - [store, "",       and converts it to the image's format]
        - [store, _pck,     as packed bits that are not converted]

    # An `operation` and a `type` are keys of the tables in words.yaml. Where there are two widths, dmask chooses.
    - for: {called: '=doc_image_names(f"image_atomic_{stem}")'}
      name: =called
      doc: >-
        =doc_memory_atomic(operation, type, n, "a texel of an image, and can return the old value", "data", since_gfx12)
      columns: [stem, operation, type, n]
      rows:
        - [swap,        swap,    b,       &both 32- or 64]
        - [cmpswap,     cmpswap, b,       *both]
        - [add,         add,     u,       *both]
        - [sub,         sub,     u,       *both]
        - [rsub,        rsub,    u,       *both]
        - [smin,        min,     i,       *both]
        - [umin,        min,     u,       *both]
        - [smax,        max,     i,       *both]
        - [umax,        max,     u,       *both]
        - [and,         and,     b,       *both]
        - [or,          or,      b,       *both]
        - [xor,         xor,     b,       *both]
        - [inc,         inc,     u,       *both]
        - [dec,         dec,     u,       *both]
        - [fcmpswap,    cmpswap, f,       *both]
        - [fmin,        min,     f,       *both]
        - [fmax,        max,     f,       *both]
        - [add_flt,     add,     f,       32]
        - [min_flt,     min,     f,       32]
        - [max_flt,     max,     f,       32]
        - [pk_add_f16,  add,     pk_f16,  32]
        - [pk_add_bf16, add,     pk_bf16, 32]

    - for: {called: =doc_image_names(first)}
      name: =called
      doc: =f"Intersects a ray with {nodes} of a bounding volume hierarchy (BVH) for ray tracing, {rest}."
      columns: [first, nodes, rest]
      rows:
        - [image_bvh_intersect_ray,      a box or triangle node, given a 32-bit pointer to the node]
        - [image_bvh64_intersect_ray,    a box or triangle node, given a 64-bit pointer to the node]
        - [image_bvh_dual_intersect_ray, two nodes,              &instance and transforms the ray at an instance node]
        - [image_bvh8_intersect_ray,     an 8-wide node,         *instance]

    - for: {called: =doc_image_names(first)}
      name: =called
      columns: [first, doc]
      rows:
        - [image_gather4h,    "Gathers one channel of four texels in a horizontal row of an image (texture)."]
        - [image_get_lod,     "Gives the level of detail (LOD) at which an image (texture) would be sampled, both
                               clamped and unclamped, and reads no texel."]
        - [image_get_resinfo, "Gives the width, height and depth of an image (texture) at a mip level, and its number
                               of mip levels, and reads no texel."]
        - [image_msaa_load_x, &msaa "Loads one channel of up to four samples of a texel of a multisample (MSAA) image,
                               without a sampler."]
        - [image_msaa_load,   *msaa]

    - for: {called: =doc_memory_names(first)}
      name: =called
      doc: >-
        =f"Starts an asynchronous copy (tensorcnt) of the tile of a tensor that a descriptor gives, from {source} to "
        + f"{target}, by the tensor data mover (TDM)."
      columns: [first, source, target]
      rows:
        - [tensor_load_to_lds,    global memory, LDS]
        - [tensor_store_from_lds, LDS,           global memory]
