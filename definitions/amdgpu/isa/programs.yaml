# What whole programs use beside instructions, as LLVM's assembler has it. Expressions here are the assembler's.

instruction_set:
  nop: s_nop 0
  late_number: lit({})
  # So `s_getpc_b64 s[0:1]` and then `s_add_i32 s2, far, 4` give the distance to `far` from `s[0:1]`.
  relative_labels: true

  # These describe a kernel to the runtime, and so belong to a code object and not to its code.
  passed_over:
    .amdhsa_kernel: .end_amdhsa_kernel
    .amdgpu_metadata: .end_amdgpu_metadata
    .amdgpu_pal_metadata: .end_amdgpu_pal_metadata
    .amdhsa_*: ~
    .amdgcn_target: ~
    .amdgpu_hsa_kernel: ~
    .amdgpu_lds: ~
    .amd_amdgpu_*: ~
    .AMDGPU.*: ~

  # The three parts of a processor's name, as in gfx90a. A generic one has the version of its earliest.
  symbols:
    - for: {cpu: =Processor, part: [0, 1, 2], old: [false, true]}
      let:
        words: =cpu.name.split("-")
        digits: =[*words[1:-1], "0"][0] + "0" if len(words) > 1 else cpu.name[-2:]
      name: >-
        =".option.machine_version_" + ["major", "minor", "stepping"][part] if old
        else ".amdgcn.gfx_generation_" + ["number", "minor", "stepping"][part]
      value: ="0123456789abcdef".find(digits[part - 1]) if part else cpu.generation
      revisions: =cpu

  # A compiler works out a function's resources with these.
  operators:
    - {name: max, args: [a, b:list], value: "a + ((b - a) & (b > a))"}
    - {name: or, args: [a, b:list], value: a | b}
    - {name: alignto, args: [value, step], value: (value + step - 1) / step * step}

  macros:
    - {name: .align, syntax: "{amounts:list}", lines: ".balign {amounts}"}
    - name: .amd_kernel_code_t
      lines: .error "the kernel header of code objects of version 2 is not modelled"
