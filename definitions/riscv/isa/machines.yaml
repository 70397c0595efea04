# Extensions and profiles. The names, what each implies and what it excludes are those of LLVM 22.1.8, for every
# standard extension that it does not call experimental. Many bring no instruction, but only a promise.
#
# `drops` marks an extension that is nothing but its parts: without it, `-c` would leave all of `zca`.

instruction_set:
  bases: {rv32: , rv64: }
  firm: [m, a, f, d, c, zba, zbb, zbs, zifencei]

  revisions:
    - {name: rv32, base: rv32, features: [m, a]}
    - {name: rv64, base: rv64, features: [m, a]}
    # An ELF file that does not list its extensions is taken to be for one of these.
    - {name: rv32gc, like: rv32, features: [f, d, c, zifencei], elf_class: 32}
    - {name: rv64gc, like: rv64, features: [f, d, c, zifencei], elf_class: 64}

    # What each profile makes mandatory. Their numbers leave those from 4 on to your own revisions.
    - name: rva20u64
      base: rv64
      number: 2020
      features: [&rva20 [i, m, a, f, d, c, ziccamoa, ziccif, zicclsm, ziccrse, zicntr], za128rs]
    - name: rva22u64
      base: rv64
      number: 2022
      features: &rva22 [*rva20, b, za64rs, zfhmin, zic64b, zicbom, zicbop, zicboz, zihintpause, zihpm, zkt]
    - name: rva23u64
      base: rv64
      number: 2023
      features: [*rva22, v, supm, zawrs, zcb, zcmop, zfa, zicond, zihintntl, zimop, zvbb, zvfhmin, zvkt]

  features:
    m:   {doc: Multiplication and division., implies: zmmul, drops: zmmul}
    a:   {doc: Atomic instructions., implies: [zaamo, zalrsc], drops: [zaamo, zalrsc]}
    f:   {doc: Single precision., implies: zicsr}
    d:   {doc: Double precision., implies: f}
    c:   {doc: Compressed instructions., implies: zca, drops: zca}
    zba: Address generation.
    zbb: Basic bit manipulation.
    zbs: Single-bit instructions.

    # As in LLVM, every machine has the instructions of `i`, `zicsr` and `zifencei`.
    i:           The base with 32 registers.
    e:           {doc: The base with 16 registers., excludes: i}
    zicsr:       Control and status registers.
    zifencei:    The fence for instruction fetches.
    zicntr:      {doc: "The counters of cycles, time and instructions.", implies: zicsr}
    zihpm:       {doc: Performance counters., implies: zicsr}
    zmmul:       Multiplication without division.
    zicond:      Conditional operations.
    zilsd:       {doc: Loads and stores of register pairs., bases: rv32}
    zimop:       Operations that later extensions may give a meaning.
    zihintntl:   Hints that an access will not be repeated soon.
    zihintpause: The hint for a spin loop.
    zicbom:      Management of cache blocks.
    zicbop:      Prefetches of cache blocks.
    zicboz:      Zeroing of cache blocks.

    # Atomics, and promises about memory.
    zaamo:    Atomic memory operations.
    zalrsc:   Load-reserved and store-conditional.
    zabha:    {doc: Atomics on bytes and halfwords., implies: zaamo}
    zacas:    {doc: Compare-and-swap., implies: zaamo}
    zalasr:   Loads that acquire and stores that release.
    zawrs:    Waiting on a reservation.
    za64rs:   A reservation covers at most 64 bytes.
    za128rs:  A reservation covers at most 128 bytes.
    zama16b:  Misaligned accesses within 16 aligned bytes are atomic.
    zic64b:   A cache block has 64 bytes.
    ziccamoa: Main memory takes every atomic of A.
    ziccamoc: Main memory takes compare-and-swap.
    ziccif:   Aligned instruction fetches from main memory are atomic.
    zicclsm:  Main memory takes misaligned loads and stores.
    ziccrse:  Loops of load-reserved and store-conditional make progress in main memory.
    ztso:     Total store order.

    # Floats.
    q:        {doc: Quad precision., implies: d}
    zfh:      {doc: Half precision., implies: zfhmin}
    zfhmin:   {doc: Moves and conversions of half precision., implies: f}
    zfbfmin:  {doc: Moves and conversions of bfloat16., implies: f}
    zfa:      {doc: Further operations on floats., implies: f}
    zfinx:    {doc: Single precision in the integer registers., implies: zicsr, excludes: f}
    zdinx:    {doc: Double precision in the integer registers., implies: zfinx}
    zhinx:    {doc: Half precision in the integer registers., implies: zhinxmin}
    zhinxmin: {doc: Conversions of half precision in the integer registers., implies: zfinx}

    # Compressed instructions. `c` includes `zcf` and `zcd` on a machine with those floats, and `zce` includes `zcf`.
    zca:   Compressed integer instructions.
    zcf:   {doc: Compressed loads and stores of single precision., implies: [zca, f], bases: rv32}
    zcd:   {doc: Compressed loads and stores of double precision., implies: [zca, d]}
    zcb:   {doc: "Compressed byte accesses, extensions and multiplication.", implies: zca}
    zcmp:  {doc: Pushes and pops., implies: zca, excludes: [zcd, c and d]}
    zcmt:  {doc: Jumps through a table., implies: [zca, zicsr], excludes: [zcd, c and d]}
    zce:   {doc: The compressed instructions for microcontrollers., implies: [zcb, zcmp, zcmt]}
    zcmop: {doc: Compressed operations that later extensions may give a meaning., implies: zca}
    zclsd: {doc: Compressed accesses to pairs., implies: [zilsd, zca], excludes: [zcf, c and f, zce and f], bases: rv32}

    # Bits and scalar cryptography.
    b:     {doc: Bit manipulation., implies: &b [zba, zbb, zbs], drops: *b}
    zbc:   Carry-less multiplication.
    zbkb:  Bit manipulation for cryptography.
    zbkc:  Carry-less multiplication for cryptography.
    zbkx:  Crossbar permutations.
    zknd:  AES decryption.
    zkne:  AES encryption.
    zknh:  SHA-2.
    zksed: The block cipher SM4.
    zksh:  The hash function SM3.
    zkr:   A source of entropy.
    zkt:   Latencies that do not depend on the data.
    zkn:   {doc: The NIST suite., implies: [zbkb, zbkc, zbkx, zkne, zknd, zknh]}
    zks:   {doc: The ShangMi suite., implies: [zbkb, zbkc, zbkx, zksed, zksh]}
    zk:    {doc: Standard scalar cryptography., implies: [zkn, zkr, zkt]}

    # Vectors.
    v:         {doc: Vectors for application processors., implies: [zvl128b, zve64d], drops: zvl32b}
    zve32x:    {doc: Vectors of integers of up to 32 bits., implies: [zicsr, zvl32b]}
    zve32f:    {doc: Those with single precision., implies: [zve32x, f]}
    zve64x:    {doc: Vectors of integers of up to 64 bits., implies: [zve32x, zvl64b]}
    zve64f:    {doc: Those with single precision., implies: [zve32f, zve64x]}
    zve64d:    {doc: Those with double precision., implies: [zve64f, d]}
    zvfh:      {doc: Vectors of half precision., implies: [zvfhmin, zfhmin]}
    zvfhmin:   {doc: Conversions of vectors of half precision., implies: zve32f}
    zvfbfmin:  {doc: Conversions of vectors of bfloat16., implies: zve32f}
    zvfbfwma:  {doc: A widening multiply-add of vectors of bfloat16., implies: [zvfbfmin, zfbfmin]}
    zvl32b:    A vector register has at least 32 bits.
    zvl64b:    {doc: A vector register has at least 64 bits., implies: zvl32b}
    zvl128b:   {doc: A vector register has at least 128 bits., implies: zvl64b}
    zvl256b:   {doc: A vector register has at least 256 bits., implies: zvl128b}
    zvl512b:   {doc: A vector register has at least 512 bits., implies: zvl256b}
    zvl1024b:  {doc: A vector register has at least 1024 bits., implies: zvl512b}
    zvl2048b:  {doc: A vector register has at least 2048 bits., implies: zvl1024b}
    zvl4096b:  {doc: A vector register has at least 4096 bits., implies: zvl2048b}
    zvl8192b:  {doc: A vector register has at least 8192 bits., implies: zvl4096b}
    zvl16384b: {doc: A vector register has at least 16384 bits., implies: zvl8192b}
    zvl32768b: {doc: A vector register has at least 32768 bits., implies: zvl16384b}
    zvl65536b: {doc: A vector register has at least 65536 bits., implies: zvl32768b}

    # Vector cryptography.
    zvbb:   {doc: Bit manipulation on vectors., implies: zvkb}
    zvbc:   {doc: Carry-less multiplication on vectors., implies: zve64x}
    zvkb:   {doc: Bit manipulation on vectors for cryptography., implies: zve32x}
    zvkg:   {doc: GHASH on vectors., implies: zve32x}
    zvkned: {doc: AES on vectors., implies: zve32x}
    zvknha: {doc: SHA-256 on vectors., implies: zve32x}
    zvknhb: {doc: SHA-256 and SHA-512 on vectors., implies: zve64x}
    zvksed: {doc: SM4 on vectors., implies: zve32x}
    zvksh:  {doc: SM3 on vectors., implies: zve32x}
    zvkt:   Latencies of vector instructions that do not depend on the data.
    zvkn:   {doc: The NIST suite on vectors., implies: [zvkned, zvknhb, zvkb, zvkt]}
    zvknc:  {doc: That suite with carry-less multiplication., implies: [zvkn, zvbc]}
    zvkng:  {doc: That suite with GHASH., implies: [zvkn, zvkg]}
    zvks:   {doc: The ShangMi suite on vectors., implies: [zvksed, zvksh, zvkb, zvkt]}
    zvksc:  {doc: That suite with carry-less multiplication., implies: [zvks, zvbc]}
    zvksg:  {doc: That suite with GHASH., implies: [zvks, zvkg]}

    # The hypervisor.
    h:            The hypervisor.
    sha:          {doc: The hypervisor as the profiles have it.,
                   implies: [h, ssstateen, shcounterenw, shvstvala, shtvala, shvstvecd, shvsatpa, shgatpa]}
    shcounterenw: Each counter that works has a writable bit in hcounteren.
    shgatpa:      hgatp has each mode of translation that satp has.
    shlcofideleg: A guest can take the interrupt for a counter's overflow.
    shtvala:      htval gets the guest's physical address whenever it may.
    shvsatpa:     vsatp has each mode of translation that satp has.
    shvstvala:    vstval gets a value whenever stval would.
    shvstvecd:    vstvec has the direct mode.

    # Machine mode and debugging.
    sdext:     An external debugger.
    sdtrig:    Triggers for a debugger.
    smaia:     The advanced interrupt architecture in machine mode.
    smcdeleg:  Machine mode can delegate counters.
    smcntrpmf: Cycles and instructions can be counted by privilege.
    smcsrind:  Indirect access to CSRs in machine mode.
    smctr:     {doc: Records of control transfers in machine mode., implies: sscsrind}
    smdbltrp:  {doc: Double traps in machine mode., implies: zicsr}
    smepmp:    Physical memory protection for machine mode too.
    smmpm:     Pointer masking in machine mode.
    smnpm:     Machine mode controls pointer masking in the next lower mode.
    smrnmi:    Non-maskable interrupts that can be resumed.
    smstateen: Machine mode can withhold state from lower modes.

    # Supervisor mode and virtual memory.
    ssaia:        The advanced interrupt architecture in supervisor mode.
    ssccfg:       Supervisor mode can configure delegated counters.
    ssccptr:      Page tables can lie in main memory.
    sscofpmf:     "Counters interrupt on overflow, and can count by privilege."
    sscounterenw: Each counter that works has a writable bit in scounteren.
    sscsrind:     Indirect access to CSRs in supervisor mode.
    ssctr:        {doc: Records of control transfers in supervisor mode., implies: sscsrind}
    ssdbltrp:     {doc: Double traps in supervisor mode., implies: zicsr}
    ssnpm:        Supervisor mode controls pointer masking in the next lower mode.
    sspm:         Pointer masking is available in supervisor mode.
    ssqosid:      Identifiers for the quality of service.
    ssstateen:    Supervisor mode can withhold state from user mode.
    ssstrict:     No extension uses encodings that the standard reserves.
    sstc:         A timer interrupt for supervisor mode.
    sstvala:      stval gets the address or the instruction at each fault.
    sstvecd:      stvec has the direct mode.
    ssu64xl:      User mode can have 64-bit registers.
    supm:         Pointer masking is available in user mode.
    svade:        An access faults if its page's A or D bit is not yet set.
    svadu:        The hardware sets a page's A and D bits.
    svbare:       Translation can be turned off.
    svinval:      Invalidation of translations without a fence.
    svnapot:      Contiguous pages can share one translation.
    svpbmt:       A page can have a type of memory.
    svvptc:       A page that becomes valid needs no fence.
