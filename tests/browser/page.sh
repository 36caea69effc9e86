#!/usr/bin/env bash
# Drives the page of inlay explore in a browser. The arguments go to unittest, such as: -k test_back
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/browser.sh
. "$SOURCE_DIR/tests/support/browser.sh"

drive_page 'test_*.py' "$@"
