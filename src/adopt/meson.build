client_sources += files(
  'facts.c',
  'filter.c',
  'forgetting.c',
  'generated.c',
  'handover.c',
  'hazards.c',
  'imports.c',
  'literal.c',
  'outputs.c',
  'rewire.c',
  'suffixes.c',
)
