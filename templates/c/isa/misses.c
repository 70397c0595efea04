// Why some bytes are no instruction.

// Says what the forms below a node of a tree make of `words`, of which only `known` bits are there.
static isa_Failure tg_failure_below(const isa_Machine *machine, size_t at, const uint64_t *words,
                                    const uint64_t *known, size_t room) {
  const struct tg_trees_row *node = &tg_trees[at];
  isa_Failure found = isa_UNKNOWN;
  for (uint64_t index = 0; node->width && index <= tg_ones(node->width); index++) {
    const uint64_t wrong = index ^ tg_bits_from(words, node->low);
    if (wrong & tg_bits_from(known, node->low) & tg_ones(node->width))
      continue;
    const isa_Failure below = tg_failure_below(machine, node->at + index, words, known, room);
    if (below == isa_TRUNCATED)
      return below;
    found = below == isa_UNKNOWN ? found : below;
  }
  for (size_t leaf = node->at; !node->width && tg_leaves[leaf]; leaf += 2) {
    const struct tg_forms_row *form = &tg_forms[tg_leaves[leaf]];
    uint64_t wrong = 0;
    for (size_t i = 0; i < isa_WORDS; i++)
      wrong |= (words[i] ^ tg_form_bits(form, i)) & tg_masks[form->mask + i] & known[i];
    if (wrong || !tg_passes_gate(machine, tg_leaves[leaf]))
      continue;
    isa_Instruction listing;
    listing.size = (uint8_t)tg_shape(tg_leaves[leaf], machine->tg_base)->size;
    const size_t size = tg_run_slowly(tg_leaves[leaf + 1], words, listing.size, NULL, &listing);
    if (size > room || listing.size > room)
      return isa_TRUNCATED;
    found = isa_BAD_OPERAND;
  }
  return found;
}

isa_Failure isa_diagnose(const isa_Machine *machine, const uint8_t *bytes, size_t size) {
  const struct tg_bases_row *base = &tg_bases[machine->tg_base];
  uint64_t words[isa_WORDS], known[isa_WORDS];
  size_t form;
  tg_load(machine, bytes, size, words);
  if (tg_identify(machine->tg_base, words, size, &form))
    return isa_NO_FAILURE;
  for (size_t i = 0; i < isa_WORDS; i++)
    known[i] = tg_bits_within(size, i);
  const isa_Failure found = tg_failure_below(machine, base->tree, words, known, size);
  if (found != isa_UNKNOWN)
    return found;
  if (tg_unknown_length(machine->tg_base, words) > size)
    return isa_TRUNCATED;
  return base->only ? isa_NOT_MODELLED : isa_UNKNOWN;
}
