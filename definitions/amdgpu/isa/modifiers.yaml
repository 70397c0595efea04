# Modifiers that several families have.

instruction_set:
  operands:
    Flag:
      doc: A word that is there if its bit is set.
      fields: [bit]
      args: [word]
      modifier: true
      rules:
        - {when: =bit, syntax: " {word}"}
        - ""

    Setting:
      doc: "`word:N`, which is left out for 0."
      fields: [value]
      args: [word]
      modifier: true
      rules:
        - {when: =value == 0, syntax: "", accept: [" {word}:0"]}
        - " {word}:{value}"
