// A revision, with features added or dropped. Threads can share one that none of them changes.
typedef struct isa_Machine {
  isa_Revision revision;
  size_t tg_base, tg_attributes;
  uint64_t tg_features[isa_WORDS];
} isa_Machine;

// Returns false, and leaves the machine alone, for a number that is no revision or no feature.
bool isa_machine_init(isa_Machine *machine, isa_Revision revision);
// Adding a feature adds those that it implies, and dropping one drops those that imply it.
// It also returns false for a feature that the machine's base or other features exclude.
bool isa_set_feature(isa_Machine *machine, isa_Feature feature, bool wanted);
bool isa_has_feature(const isa_Machine *machine, isa_Feature feature);
bool isa_has_instruction(const isa_Machine *machine, isa_Mnemonic mnemonic);
// If only some of the revision's instructions are modelled, which; otherwise NULL.
const char *isa_only(const isa_Machine *machine);
#if isa_HAS_ATTRIBUTES
// Those of an instruction on the machine's revision, or NULL if its base does not have it.
const isa_Attributes *isa_attributes(const isa_Machine *machine, isa_Mnemonic mnemonic);
#endif

// The bits of an operand's `access`. With isa_ANY it may use any of the registers, and its bytes do
// not say which. isa_KEYWORD marks an operand that is neither a register nor a number.
enum { isa_READ = 1, isa_WRITE = 2, isa_ANY = 4, isa_KEYWORD = 8 };
// The bits of an instruction's `effects`.
enum {
  isa_LOAD = 1,
  isa_STORE = 2,
  isa_BRANCH = 4,
  isa_CALL = 8,
  isa_RETURN = 16,
  isa_EXIT = 32,
  isa_TRAP = 64,
  isa_BARRIER = 128,
  // Its description does not know all its effects, so it may have any of the others too.
  isa_UNSTATED = 256
};

// `size` registers of `file` from number `value` on; or, if `size` is 0, the constant `value`.
typedef struct isa_Operand {
  int64_t value;
  uint32_t tg_name;
  uint16_t size;
  // An isa_RegisterFile.
  uint8_t file;
  uint8_t access;
} isa_Operand;

// A register as the text spells it. A constant has the empty name.
const char *isa_operand_name(const isa_Operand *operand);

// `width` bits of the register `whole`, from bit `low` on. A `width` of 0 stands for all of it.
typedef struct isa_Part {
  isa_Operand whole;
  unsigned low, width;
} isa_Part;

// Which part of which register an operand is.
isa_Part isa_part(const isa_Operand *operand);
// Whether two operands are registers that have a bit in common.
bool isa_overlaps(const isa_Operand *one, const isa_Operand *other);

typedef struct isa_Instruction {
  uint64_t address;
  // The address that it may branch to, if `has_target`.
  uint64_t target;
  // Its name without a suffix, and never an alias.
  isa_Mnemonic mnemonic;
  isa_Layout layout;
#if isa_HAS_ATTRIBUTES
  const isa_Attributes *attributes;
#endif
  // False only where isa_next stepped over some bytes. Then `address` and `size` alone are set.
  bool known;
  bool has_target;
  // Whether the next instruction may run after it. After a call, it does.
  bool falls_through;
  uint8_t size;
  uint16_t effects;
  // Those of its text without aliases, in their order. Modifiers are not among them.
  size_t operand_count;
  isa_Operand operands[isa_MAX_OPERANDS + 1];
  isa_Operand tg_implicit[isa_MAX_IMPLICIT];
  uint16_t tg_implicit_count, tg_effects;
  bool tg_is_relative;
  uint32_t tg_target;
  size_t tg_base, tg_form;
  uint64_t tg_words[isa_WORDS];
} isa_Instruction;

// Which instruction some bytes are, without their operands.
typedef struct isa_Form {
  isa_Mnemonic mnemonic;
  isa_Layout layout;
#if isa_HAS_ATTRIBUTES
  const isa_Attributes *attributes;
#endif
} isa_Form;

// The next four return the length of the instruction that `bytes` start with, or 0 if they are
// unknown or end too soon.

// It does not check the operands, so other bytes may give the length of an instruction like them.
size_t isa_length(const isa_Machine *machine, const uint8_t *bytes, size_t size);

// It takes the same bytes as isa_decode, and is quicker. `fields` may be NULL. A member of it is 0
// if the instruction has no such field.
size_t isa_classify(const isa_Machine *machine, const uint8_t *bytes, size_t size, isa_Form *form,
                    isa_Fields *fields);

size_t isa_decode(const isa_Machine *machine, const uint8_t *bytes, size_t size, uint64_t address,
                  isa_Instruction *instruction);

typedef enum isa_Failure {
  isa_NO_FAILURE,
  // They end too soon.
  isa_TRUNCATED,
  // They name no instruction of the machine.
  isa_UNKNOWN,
  // They name an instruction, and give it an operand that it cannot have.
  isa_BAD_OPERAND,
  // They name none of the few instructions that are modelled for the revision.
  isa_NOT_MODELLED
} isa_Failure;

// Says why `bytes` start with no instruction.
isa_Failure isa_diagnose(const isa_Machine *machine, const uint8_t *bytes, size_t size);

// Writes the text, cut to fit and ended by NUL. isa_MAX_TEXT is always enough, and the quickest.
size_t isa_disassemble(const isa_Machine *machine, const uint8_t *bytes, size_t size, bool aliases,
                       char *text, size_t capacity);

// What is left of a buffer, and the address at which that starts.
typedef struct isa_Cursor {
  const uint8_t *bytes;
  size_t size;
  uint64_t address;
#if isa_CONTEXT_BITS
  // What the instructions so far have left for the next. Start it at 0.
  uint32_t context;
#endif
} isa_Cursor;

// Takes the next instruction, or else steps over unknown bytes. Returns false when nothing is left.
bool isa_next(const isa_Machine *machine, isa_Cursor *cursor, isa_Instruction *instruction);

// Writes the text as snprintf would, and returns its whole length.
size_t isa_print(const isa_Instruction *instruction, bool aliases, char *text, size_t capacity);

// Lists the registers that it reads or writes, each once, implicit ones last. A write to a part
// reads the whole register too, or writes it if it clears the rest. Returns how many there are,
// which is at most isa_MAX_REGISTERS and may be more than `capacity`.
size_t isa_reads(const isa_Instruction *instruction, isa_Operand *registers, size_t capacity);
size_t isa_writes(const isa_Instruction *instruction, isa_Operand *registers, size_t capacity);

// An operand or a modifier, as it stands in the text.
typedef struct isa_Description {
  // What it is called, such as "src0"; and the name of its type, or NULL.
  const char *role, *type;
  // The names of the modifiers that its text applies to it, such as "neg".
  size_t modifier_count;
  const char *modifiers[isa_MAX_MODIFIERS];
  // The number in its text if there is just one, and else that in its main field.
  int64_t value;
  // If it `is_float`, that float.
  double as_float;
  bool is_float;
  // Which of the instruction's operations it belongs to, from 0.
  size_t operation;
  char text[isa_MAX_TEXT];
} isa_Description;

// Describe the operand or the modifier at a position, or the first of either that is called `role`.
// They return false if the text shows none.
bool isa_describe_operand(const isa_Instruction *instruction, size_t position,
                          isa_Description *description);
bool isa_describe_modifier(const isa_Instruction *instruction, size_t position,
                           isa_Description *description);
bool isa_describe(const isa_Instruction *instruction, const char *role,
                  isa_Description *description);

// Lists what it does at once: for most just its own mnemonic, and for a bundle several. Returns
// how many there are, which may be more than `capacity`.
size_t isa_operations(const isa_Instruction *instruction, isa_Mnemonic *mnemonics, size_t capacity);

// The value of a field, signed and scaled. An unsigned one of 64 bits wraps.
typedef struct isa_FieldValue {
  isa_Field field;
  int64_t value;
} isa_FieldValue;

// Returns false if the instruction does not have the field.
bool isa_field(const isa_Instruction *instruction, isa_Field field, int64_t *value);
// Returns how many fields it has, which is at most isa_MAX_FIELDS and may be more than `capacity`.
size_t isa_fields(const isa_Instruction *instruction, isa_FieldValue *fields, size_t capacity);

typedef struct isa_Error {
  // It counts the bytes of a text, from 1. It is 0 if nothing is wrong, and 1 if no text is.
  size_t column;
  char reason[256];
} isa_Error;

// Writes the shortest encoding that has these values in its fields, and returns its length, or 0 if
// there is none or it does not fit. Any other field is 0, or what the instruction fixes it at.
// `layout` may be NULL.
size_t isa_encode(const isa_Machine *machine, isa_Mnemonic mnemonic, const isa_Layout *layout,
                  const isa_FieldValue *fields, size_t count, uint8_t *bytes, size_t capacity);

// The same, but the field of each operand and modifier in its text must be given. `error`, if not
// NULL, says what is wrong.
size_t isa_encode_strictly(const isa_Machine *machine, isa_Mnemonic mnemonic,
                           const isa_Layout *layout, const isa_FieldValue *fields, size_t count,
                           uint8_t *bytes, size_t capacity, isa_Error *error);

// Writes the bytes of one line of `size` characters, and returns how many they are. It returns 0
// for a mistake, and for a line that is blank or only a comment; `error`, if not NULL, tells which.
size_t isa_assemble(const isa_Machine *machine, const char *text, size_t size, uint8_t *bytes,
                    size_t capacity, isa_Error *error);

// The next three write the bytes of an instruction with one thing changed and every other bit kept,
// and return their length. That is 0 for a refusal, and `error`, if not NULL, says why.

// `text`, ended by NUL, stands for the operand at a position, or for the operand or modifier that
// is called `role`. The bytes are more or fewer if a literal comes or goes.
size_t isa_replace_operand(const isa_Instruction *instruction, size_t position, const char *text,
                           uint8_t *bytes, size_t capacity, isa_Error *error);
size_t isa_replace(const isa_Instruction *instruction, const char *role, const char *text,
                   uint8_t *bytes, size_t capacity, isa_Error *error);
size_t isa_retarget(const isa_Instruction *instruction, uint64_t target, uint8_t *bytes,
                    size_t capacity, isa_Error *error);
