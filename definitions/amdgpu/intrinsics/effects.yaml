# What an intrinsic may do, in the properties of Intrinsics.td (LLVM 15.0.6, 19.1.7 and 22.1.8).
#
# Most changes between releases are sweeps, in which a property reaches every intrinsic that merits
# it. So an intrinsic lists all of its properties, and each property says once when it arrived.

classes:
  IntrinsicEffect:
    doc: One of LLVM's properties, or a named set of them. It is empty outside its releases.
    fields:
      includes: {type: list<IntrinsicEffect>, default: []}
      since: {type: u8, default: 15}
      until: {type: u8, default: 255}
      members:
        type: list<string>
        default: =[property for effect in includes for property in effect.properties]
      properties: {type: list<string>, value: "=members if since <= llvm <= until else []"}

  OperandAttribute:
    doc: A property of one operand or of the result, whose position takes the place of the `*`.
    fields:
      spelling: string
      since: {type: u8, default: 15}

records:
  - class: IntrinsicEffect
    set:
      members: ['="Intr" + name']
    columns: [name]
    rows:
      - [NoMem]
      - [ReadMem]
      - [WriteMem]
      - [ArgMemOnly]
      - [InaccessibleMemOnly]
      - [InaccessibleMemOrArgMemOnly]
      - [HasSideEffects]
      - [Convergent]
      - [Speculatable]
      - [WillReturn]
      - [NoReturn]
      - [Cold]
      - [Commutative,           {members: [Commutative]}]
      - [NoCallback,            {since: 19}]
      - [NoFree,                {since: 19}]
      - [NoSync,                {since: 19}]
      - [NoCreateUndefOrPoison, {since: 22}]

  - class: IntrinsicEffect
    columns: [name, includes]
    rows:
      - [defined,      [NoCreateUndefOrPoison]]
      - [leaf,         [NoCallback, NoFree]]
      - [returning,    [leaf, WillReturn]]
      - [plain,        [returning, NoSync]]  # LLVM's DefaultAttrsIntrinsic

      # Never synchronize with other threads.
      - [reads,        [plain, ReadMem]]
      - [writes,       [plain, WriteMem]]
      - [exports,      [writes, InaccessibleMemOnly]]
      - [no_memory,    [plain, NoMem]]
      - [speculatable, [no_memory, Speculatable]]
      - [pure,         [speculatable, defined]]
      - [wave_wide,    [no_memory, Convergent]]
      - [side_effect,  [no_memory, HasSideEffects]]

      # May synchronize with them.
      - [cross_lane,   [returning, NoMem, Convergent]]
      - [ordered,      [returning, NoMem, HasSideEffects]]
      - [barrier,      [ordered, Convergent]]
      - [via_pointer,  [returning, ArgMemOnly]]
      - [wave_load,    [via_pointer, ReadMem, Convergent]]
      - [background,   [returning, InaccessibleMemOrArgMemOnly]]
      - [wave_sync,    [returning, InaccessibleMemOnly, Convergent]]

      # Corrections that a release made to a few intrinsics.
      - [convergent_until_15, [Convergent],            {until: 15}]
      - [convergent_since_22, [Convergent],            {since: 22}]
      - [pure_since_22,       [Speculatable, defined], {since: 22}]

  - class: OperandAttribute
    columns: [name, spelling]
    rows:
      - [imm,       "ImmArg<*>"]
      - [nocapture, "NoCapture<*>"]
      - [readnone,  "ReadNone<*>"]
      - [readonly,  "ReadOnly<*>"]
      - [writeonly, "WriteOnly<*>"]
      - [align4,    "Align<*,4>"]
      - [noundef,   "NoUndef<*>",      {since: 19}]
      - [nonnull,   "NonNull<*>",      {since: 19}]
      - [0..3,      "Range<*,0,4>",    {since: 22}]
      - [0..15,     "Range<*,0,16>",   {since: 22}]
      - [0..1023,   "Range<*,0,1024>", {since: 22}]
      - [32..64,    "Range<*,32,65>",  {since: 22}]
