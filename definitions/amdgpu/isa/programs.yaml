# What whole programs use beside instructions, as LLVM's assembler has it. Expressions here are the assembler's.

instruction_set:
  nop: s_nop 0
  late_number: lit({})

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

  symbols:
    - for: {cpu: =Processor, symbol: [.amdgcn.gfx_generation_number, .option.machine_version_major]}
      name: =symbol
      value: =cpu.generation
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
