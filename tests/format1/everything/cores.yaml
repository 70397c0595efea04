enums: {Core: [small, big]}
