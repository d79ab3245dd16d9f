client_sources += files(
  'checks.c',
  'host.c',
  'ignore.c',
  'missing.c',
  'project.c',
  'reuse.c',
  'roots.c',
  'sharing.c',
  'size.c',
  'upgrading.c',
  'validate.c',
  'wanted.c',
)
