client_sources += files(
  'client.c',
  'credentials.c',
  'credentials_exchange.c',
  'endpoint.c',
  'http.c',
  'kubeconfig.c',
  'kubernetes.c',
  'libcurl.c',
  'operation.c',
  'pace.c',
  'pages.c',
  'reply.c',
)
