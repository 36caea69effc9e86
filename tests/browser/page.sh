#!/usr/bin/env bash
# Drives the page of inlay explore in Chromium. The arguments go to unittest, such as: -k test_back
# shellcheck source=tests/support/cli.sh
. "$(dirname "$0")/../support/cli.sh"

# Debian installs Selenium for its own Python, which need not be the first on PATH.
/usr/bin/python3 -c 'import selenium' 2>/dev/null || skip "python3-selenium is not installed"
command -v chromedriver >/dev/null || skip "chromium-driver is not installed"

cp "$SOURCE_DIR"/tests/data/shop/* .
/usr/bin/python3 -B -X utf8 -m unittest discover --start-directory "$SOURCE_DIR/tests/browser" "$@"
