client_sources += files(
  'filter.c',
  'generated.c',
  'handover.c',
  'hazards.c',
  'imports.c',
  'instances.c',
  'literal.c',
  'outputs.c',
  'plain.c',
  'removed_blocks.c',
  'rewire.c',
  'suffixes.c',
)
