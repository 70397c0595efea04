# The instructions of the scalar unit: the formats SOP1, SOP2, SOPC, SOPK and SOPP.

include: [forms.yaml, arithmetic.yaml, compares.yaml, floats.yaml, control.yaml, waits.yaml, messages.yaml,
          hardware_registers.yaml]
