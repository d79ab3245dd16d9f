add_release_sources = files(
  'add_release.c',
  'add_release/interface.c',
  'add_release/pool_keys.c',
  'add_release/save.c',
  'add_release/table.c',
)

compile_releases_sources = files(
  'compile_releases.c',
  'compile_releases/constants.c',
)
