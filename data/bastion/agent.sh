# shellcheck shell=bash disable=SC2034
# The HCP Terraform agent. This follows startup.sh, which reports STEP.

# The unit's program. The token is read at each start, and reaches Docker in the environment.
run_agent() {
  TFC_AGENT_TOKEN=$(google secretmanager "$AGENT_SECRET:access" | jq -er .payload.data | base64 -d)
  export TFC_AGENT_TOKEN
  # Without this rule a run could borrow the VM's account, and with it read the token.
  local block=(DOCKER-USER -d 169.254.169.254 -p tcp -m multiport --dports '80,443,8080' -j REJECT)
  [[ $AGENT_VM_ACCOUNT == true ]] || iptables -C "${block[@]}" 2>/dev/null ||
    iptables -I "${block[@]}"
  docker rm -f tfc-agent >/dev/null 2>&1 || true
  exec docker run --rm --name tfc-agent -e TFC_AGENT_TOKEN -e "TFC_AGENT_NAME=$AGENT_NAME" \
    -e "TFC_ADDRESS=$AGENT_ADDRESS" -e TFC_AGENT_AUTO_UPDATE=disabled -- "$AGENT_IMAGE"
}

agent_log() {
  journalctl --boot --unit tfc-agent --output cat --no-pager
}

agent_is_registered() {
  [[ $(agent_log) == *'registered successfully'* ]]
}

set_up_agent() {
  STEP='installing Docker'
  patiently install_packages docker.io iptables
  systemctl enable --now docker
  STEP='waiting for the Docker daemon'
  patiently docker info >/dev/null
  STEP="pulling $AGENT_IMAGE"
  patiently docker pull -- "$AGENT_IMAGE"
  STEP="reading $AGENT_SECRET"
  patiently google secretmanager "$AGENT_SECRET:access" >/dev/null

  STEP='starting the agent'
  put_program agent run_agent AGENT_SECRET AGENT_NAME AGENT_ADDRESS AGENT_IMAGE AGENT_VM_ACCOUNT
  # One signal lets the agent finish its run and deregister; a second would kill it.
  put 644 "$ROOT/etc/systemd/system/tfc-agent.service" <<END
[Unit]
Description=HCP Terraform agent
Requires=docker.service
After=docker.service network-online.target
Wants=network-online.target

[Service]
ExecStart=$LIBRARY/agent
ExecStop=/usr/bin/env docker stop -t 7200 tfc-agent
TimeoutStopSec=7260
KillMode=mixed
Restart=always
RestartSec=10

[Install]
WantedBy=multi-user.target
END
  systemctl daemon-reload
  systemctl enable --now tfc-agent
  patiently agent_is_registered || {
    STEP="the agent did not register: $(agent_log | grep -F '[ERROR]' | tail -n 1 | cut -c -300 || true)"
    return 1
  }
}
