project('demo', 'c')

# Meson refuses outputs in folders, hence --flat. Each module gives a .c, a .h and an .inc.
toy = custom_target(
  'toy',
  input: 'tables/tablegen.yaml',
  output: ['toy.c', 'toy.h', 'toy.inc'],
  depfile: 'toy.d',
  command: [
    find_program('tablegen'), 'build', '@INPUT@', '--emit', 'c', '--c-prefix', 'toy_',
    '--flat', '--force', '-o', '@OUTDIR@', '--depfile', '@DEPFILE@',
  ],
)

executable('demo', 'main.c', toy)
