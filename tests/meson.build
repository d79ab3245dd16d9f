# Each is unit/NAME.c, and a program of its own.
unit_tests = [
  'base/files',
  'base/text',
  'base/values',
  'catalog/bind',
  'catalog/releases',
  'cloud/calls',
  'cloud/reply',
  'cloud/waiting',
  'config/address',
  'config/evaluation',
  'config/memory',
  'config/state',
  'engine/ledger',
  'lang/conformance',
  'lang/edit',
  'lang/evaluator',
  'lang/functions',
  'lang/parser',
  'lang/properties',
  'lang/version',
  'plan/handover',
  'plan/planner',
  'render/cluster',
  'render/effect',
  'render/mirror',
  'render/state',
  'render/unread',
  'report/diff',
  'report/progress',
  'report/text',
  'resource/fields',
  'resource/impacts',
  'resource/updates',
  'upgrade/confirm',
]

unit_support_sources = files(
  'unit/support/language.c',
  'unit/support/planning.c',
  'unit/support/rendering.c',
)

# Each is fuzz/NAME.c.
fuzz_targets = [
  'emulator',
  'eval',
  'json_parser',
  'parser',
  'record',
  'state',
  'upgrade',
]
