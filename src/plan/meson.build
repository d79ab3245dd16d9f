client_sources += files(
  'advice.c',
  'collateral.c',
  'decide.c',
  'digest.c',
  'gather.c',
  'limit.c',
  'link.c',
  'order.c',
  'permit.c',
  'plan.c',
  'steps.c',
  'within.c',
)
