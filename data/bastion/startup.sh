# shellcheck shell=bash
# Sets up a gkeform bastion. It runs as root at every boot, so each step can run again.
# The GKEFORM_ and GCE_ variables let a test run it in a scratch folder against an emulator.

ROOT=${GKEFORM_ROOT:-}
METADATA=http://${GCE_METADATA_HOST:-metadata.google.internal}/computeMetadata/v1/instance
ENDPOINT=${GKEFORM_ENDPOINT:-}
PATIENCE=${GKEFORM_PATIENCE:-300}
LIBRARY=$ROOT/usr/local/lib/gkeform
STEP='starting'

metadata() {
  curl -fsS --retry 5 -H 'Metadata-Flavor: Google' "${@:2}" "$METADATA/$1"
}

# `gkeform apply` waits for this attribute to say "ready" or "failed: REASON". Where an organization
# has switched guest attributes off, it reads the printed line from the serial port.
report() {
  echo "gkeform: $1"
  metadata guest-attributes/gkeform/status -X PUT --data-raw "$1" >/dev/null || true
}

# Tries again for PATIENCE seconds: a new grant, NAT or daemon takes a while to work.
patiently() {
  local deadline=$((SECONDS + PATIENCE))
  until "$@"; do
    ((SECONDS < deadline)) || return 1
    sleep $((PATIENCE < 5 ? 1 : 5))
  done
}

# google SERVICE PATH. The token reaches curl on its input, so it is on no command line.
google() {
  metadata service-accounts/default/token | jq -er '"Authorization: Bearer " + .access_token' |
    curl -fsS -H @- "${ENDPOINT:-https://$1.googleapis.com}/v1/$2"
}

# put MODE PATH: writes standard input to a file.
put() {
  mkdir -p "$(dirname "$2")"
  cat >"$2"
  chmod "$1" "$2"
}

# put_program NAME FUNCTION [VARIABLE...]: saves one of these functions as a program of its own.
put_program() {
  {
    echo '#!/bin/bash'
    echo 'set -euo pipefail'
    declare -p METADATA ENDPOINT "${@:3}"
    declare -f metadata google "$2"
    echo "$2"
  } | put 755 "$LIBRARY/$1"
}

install_packages() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120)
  dpkg -s "$@" >/dev/null 2>&1 ||
    { "${apt[@]}" -o APT::Update::Error-Mode=any update && "${apt[@]}" install -y "$@"; }
}

set_up_packages() {
  STEP='installing packages; the VM needs Cloud NAT, or another way out'
  patiently install_packages jq tinyproxy
  STEP='installing kubectl'
  # Google's Debian images have it as a package, and Ubuntu's as a snap.
  command -v kubectl >/dev/null || install_packages kubectl || snap install kubectl --classic
}

print_credential() {
  metadata service-accounts/default/token | jq '{
    apiVersion: "client.authentication.k8s.io/v1", kind: "ExecCredential",
    status: {token: .access_token}}'
}

set_up_cluster() {
  STEP="reading $CLUSTER"
  local server
  server=$(patiently google container "$CLUSTER" | jq -e '
    .controlPlaneEndpointsConfig as $ways | if $ways.ipEndpointsConfig.enabled == false
    then {server: "https://\($ways.dnsEndpointConfig.endpoint)"}
    else {server: "https://\($ways.ipEndpointsConfig.privateEndpoint // .endpoint)",
          "certificate-authority-data": .masterAuth.clusterCaCertificate} end')

  STEP='setting up kubectl'
  put_program credential print_credential
  jq --arg command "$LIBRARY/credential" '{
    apiVersion: "v1", kind: "Config", "current-context": "gke",
    clusters: [{name: "gke", cluster: .}],
    contexts: [{name: "gke", context: {cluster: "gke", user: "gke"}}],
    users: [{name: "gke", user: {exec: {apiVersion: "client.authentication.k8s.io/v1",
      command: $command, interactiveMode: "Never"}}}]}' <<<"$server" |
    put 644 "$ROOT/etc/gkeform/kubeconfig"
  put 644 "$ROOT/etc/profile.d/gkeform.sh" <<'END'
export KUBECONFIG="${KUBECONFIG:-$HOME/.kube/config:/etc/gkeform/kubeconfig}"
END

  # The proxy listens on loopback alone, for an SSH tunnel, and leads only to the control plane.
  STEP='starting the proxy'
  jq -r '.server | ltrimstr("https://") | "^" + gsub("[.]"; "[.]") + "$"' <<<"$server" |
    put 644 "$ROOT/etc/tinyproxy/filter"
  put 644 "$ROOT/etc/tinyproxy/tinyproxy.conf" <<END
User tinyproxy
Group tinyproxy
Listen 127.0.0.1
Port $PROXY_PORT
Timeout 3600
Syslog On
PidFile "/run/tinyproxy/tinyproxy.pid"
ConnectPort 443
Filter "/etc/tinyproxy/filter"
FilterDefaultDeny Yes
END
  systemctl enable tinyproxy
  systemctl restart tinyproxy
}

run_extra_script() {
  STEP='running startup_script'
  printf '%s' "$EXTRA_SCRIPT" | put 700 "$LIBRARY/extra"
  "$LIBRARY/extra"
}

main() {
  set -euo pipefail
  trap '(($? == 0)) || report "failed: $STEP"' EXIT
  report starting
  for part; do "$part"; done
  report ready
}
