# waxbell verifier --settings verifier.yaml
projects:
  shop:
    repository: git@github.com:example/shop.git
    command: [sh, -c, npm ci && npm test]
    timeout_seconds: 900
    # To merge verified commits into the default branch, where the relay's project has land: true too:
    # land: true
    # The command sees nothing of your home but the verifier's own Node.js. For another toolchain there:
    # read_only: [~/.cargo/bin, ~/.rustup]
    # For tasks with cross_vendor_review. A relative path here would be a file of the commit under review.
    review: [node, /opt/waxbell/examples/workers/codex.js, --sandbox, read-only]
