"""Private: builds and serves the site. The `tenfoot` command is its only interface."""
