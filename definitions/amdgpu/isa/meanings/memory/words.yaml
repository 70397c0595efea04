# The words that the formats share, so that one operation reads the same in each.

constants:
  # By the start of a mnemonic.
  DOC_MEMORY_PLACES:
    flat:      flat (generic) memory
    global:    global memory
    scratch:   scratch (private) memory
    buffer:    a buffer
    s:         global memory
    s_scratch: scratch (private) memory
    s_buffer:  a buffer
    ds:        LDS (shared memory)

  # `$place` is one of the above. `lo` and `hi` are the halves of a register.
  DOC_MEMORY_LOADS:
    u8:     Loads a byte from $place and zero-extends it to 32 bits
    i8:     Loads a byte from $place and sign-extends it to 32 bits
    u16:    Loads 16 bits from $place and zero-extends them to 32 bits
    i16:    Loads 16 bits from $place and sign-extends them to 32 bits
    b32:    Loads 32 bits (a dword) from $place
    b64:    Loads 64 bits (2 dwords) from $place
    b96:    Loads 96 bits (3 dwords) from $place
    b128:   Loads 128 bits (4 dwords) from $place
    b256:   Loads 256 bits (8 dwords) from $place
    b512:   Loads 512 bits (16 dwords) from $place
    u8_lo:  Loads a byte from $place and zero-extends it to fill a register's low half
    u8_hi:  Loads a byte from $place and zero-extends it to fill a register's high half
    i8_lo:  Loads a byte from $place and sign-extends it to fill a register's low half
    i8_hi:  Loads a byte from $place and sign-extends it to fill a register's high half
    b16_lo: Loads 16 bits from $place into the low half of a register
    b16_hi: Loads 16 bits from $place into the high half of a register
  DOC_MEMORY_STORES:
    b8:     Stores the low byte of a register to $place
    b16:    Stores a register's low half (16 bits) to $place
    b32:    Stores 32 bits (a dword) to $place
    b64:    Stores 64 bits (2 dwords) to $place
    b96:    Stores 96 bits (3 dwords) to $place
    b128:   Stores 128 bits (4 dwords) to $place
    b8_hi:  Stores the byte in bits 23:16 of a register to $place
    b16_hi: Stores a register's high half (16 bits) to $place

  DOC_MEMORY_TO_LDS: straight into LDS at an address from m0 and the lane's ID

  # What an atomic works on. `$n` is its width.
  DOC_MEMORY_TYPES:
    b:       a $n-bit value
    u:       an unsigned $n-bit integer
    i:       a signed $n-bit integer
    f:       a $n-bit float
    pk_f16:  each of two packed 16-bit floats (f16)
    pk_bf16: each of two packed bfloat16 floats (bf16)

  # What an atomic does to that, in words and as a formula. `$d` is its operand, where it has just one.
  DOC_MEMORY_ATOMICS:
    swap:      [swaps (exchanges),                "mem = $d"]
    cmpswap:   [does a compare-and-swap (CAS) on, "mem = the first value in data, if mem equals the second"]
    cmpst:     [does a compare-and-swap (CAS) on, "mem = data1, if mem equals data0"]
    cmpstore:  [does a compare-and-swap (CAS) on, "mem = data0, if mem equals data1"]
    add:       [adds to,                          "mem += $d"]
    sub:       [subtracts from,                   "mem -= $d"]
    rsub:      [does a reverse subtraction on,    "mem = $d - mem"]
    cond_sub:  [does a conditional subtraction on,"mem -= $d, if mem >= $d"]
    sub_clamp: [does a clamped subtraction on,    "mem -= $d, stopping at 0"]
    wrap:      [does a wrapping subtraction on,   "mem -= data0 if mem >= data0, and otherwise mem += data1"]
    inc:       [does a wrapping increment of,     "mem += 1 if mem < $d, and otherwise mem = 0"]
    dec:       [does a wrapping decrement of,     "mem -= 1 if 0 < mem <= $d, and otherwise mem = $d"]
    min:       [takes the minimum of $d and,      "mem = min(mem, $d)"]
    max:       [takes the maximum of $d and,      "mem = max(mem, $d)"]
    and:       [applies a bitwise AND to,         "mem &= $d"]
    or:        [applies a bitwise OR to,          "mem |= $d"]
    xor:       [applies a bitwise XOR to,         "mem ^= $d"]
    mskor:     [clears and then sets bits of,     "mem = (mem & ~data0) | data1"]

functions:
  doc_memory_access:
    doc: The start of a sentence for a load or a store.
    args: [verb, size, space]
    value: >-
      =(DOC_MEMORY_LOADS if verb == "load" else DOC_MEMORY_STORES)[size].replace("$place", DOC_MEMORY_PLACES[space])
  doc_memory_atomic:
    doc: >-
      The sentence for an atomic. `rest` says where its value lies, and what it returns, and `data`
      names its operand.
    args: [operation, type, n, rest, data, since_gfx12]
    let:
      verb: =DOC_MEMORY_ATOMICS[operation][0]
      formula: =DOC_MEMORY_ATOMICS[operation][1]
      value: =DOC_MEMORY_TYPES[type].replace("$n", str(n))
      nan: ="; a number is preferred to any NaN" if since_gfx12 and type == "f" and operation in ["min", "max"] else ""
    value: '=f"Atomically {verb} {value} in {rest}: {formula}{nan}.".replace("$d", data)'
