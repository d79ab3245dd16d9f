client_sources += files(
  'checks.c',
  'host.c',
  'ignore.c',
  'missing.c',
  'project.c',
  'roots.c',
  'upgrading.c',
  'validate.c',
  'wanted.c',
)
