# The boundary around the agent's jobs, in NVIDIA OpenShell's policy format. docs/sandbox.md explains each field.
# `selfmodel tick` enforces it, and adds the sources in settings.toml, its own code and the model's weights, read-only.
version: 1

filesystem_policy:
  include_workdir: true  # The memory's folder.
  read_only:
    - /usr
    - /lib
    - /proc
    - /dev/urandom
    - /etc/ssl/certs
    - /etc/localtime
    - /etc/hosts
    - /etc/resolv.conf
  read_write:
    - /tmp
    - /dev/null

landlock:
  compatibility: hard_requirement

process:
  run_as_user: sandbox
  run_as_group: sandbox

# Nothing may be reached. The model is called through a proxy outside, which holds the key.
network_policies: {}
