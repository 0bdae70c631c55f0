# Adds Chromium, which validates Surfaces, to docker-compose.yml. See docs/docker.md.
services:
  riplog:
    build:
      args: { WITH_CHROMIUM: "true" }
    # Chromium's sandbox needs user namespaces and chroot, which Docker's own profile forbids.
    security_opt: ["seccomp=${SECCOMP_PROFILE:-unconfined}"]
