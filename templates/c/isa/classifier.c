// From bytes to a form and its fields.

TG_INLINE void tg_set_form(const isa_Machine *machine, size_t number, size_t layout,
                           isa_Form *form) {
  const size_t mnemonic = tg_forms[number].mnemonic;
  form->mnemonic = (isa_Mnemonic)mnemonic;
  form->layout = (isa_Layout)layout;
#if isa_HAS_ATTRIBUTES
  form->attributes = tg_attributes_of(machine, mnemonic);
#else
  (void)machine, (void)tg_attributes;
#endif
}

// The long way, which finds the form as decoding does.
TG_APART size_t tg_classify_slowly(const isa_Machine *machine, const uint8_t *bytes, size_t size,
                                   isa_Form *form, isa_Fields *fields) {
  uint64_t words[isa_WORDS];
  size_t found;
  tg_load(machine, bytes, size, words);
  const size_t root = tg_bases[machine->tg_base].tree;
  size = tg_try_leaf(machine->tg_base, words, size, root, &found, NULL, NULL, false);
  if (!size)
    return 0;
  const struct tg_layouts_row *layout = &tg_layouts[tg_shape(found, machine->tg_base)->layout];
  tg_set_form(machine, found, layout->name, form);
  tg_Code code;
  memcpy(code.words, words, sizeof code.words);
  return fields ? tg_read_fields(layout->reader, code, size, fields) : size;
}

TG_INLINE bool tg_is_in_doubt(const struct tg_doubts_row *doubts, const isa_Machine *machine,
                              uint64_t word) {
  return (word & doubts->mask1) == doubts->bits1 || (word & doubts->mask2) == doubts->bits2 ||
         (machine->tg_features[doubts->word1] & doubts->features1) == doubts->has1 ||
         (machine->tg_features[doubts->word2] & doubts->features2) == doubts->has2;
}

size_t isa_classify(const isa_Machine *machine, const uint8_t *bytes, size_t size, isa_Form *form,
                    isa_Fields *fields) {
  if (size < TG_LOADED)
    return tg_classify_slowly(machine, bytes, size, form, fields);
  tg_Code code;
  tg_load_code(bytes, code.words);
  const uint64_t word = code.words[0];
  const struct tg_strides_row *first = &tg_strides[machine->tg_base];
  const uint64_t index = (word >> first->low & first->mask) | (word >> first->low2 & first->mask2);
  size_t at = tg_leaf(first->at + (size_t)index, code.words);
  // The 0 that ends a list matches all bytes, and is always in doubt.
  while (!tg_matches(&tg_forms[tg_leaves[at]], code.words, machine->tg_features))
    at += 2;
  const size_t found = tg_leaves[at];
  const struct tg_shortcuts_row *shortcut = &tg_shortcuts[found];
  if (tg_is_in_doubt(&tg_doubts[shortcut->doubts], machine, word))
    return tg_classify_slowly(machine, bytes, size, form, fields);
  tg_set_form(machine, found, shortcut->layout, form);
  return fields ? tg_read_fields(shortcut->reader, code, shortcut->size, fields) : shortcut->size;
}
