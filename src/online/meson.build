client_sources += files(
  'backend.c',
  'data_sources.c',
  'identity.c',
  'online.c',
  'open.c',
  'planning.c',
  'sandbox.c',
  'saved_plan.c',
)
