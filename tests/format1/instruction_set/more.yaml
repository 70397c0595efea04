constants: {JUMP: 0x94}
