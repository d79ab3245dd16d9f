client_sources += files(
  'backend.c',
  'comparing.c',
  'data_sources.c',
  'identity.c',
  'log_secrets.c',
  'online.c',
  'open.c',
  'planning.c',
  'provider_settings.c',
  'sandbox.c',
  'saved_plan.c',
)
