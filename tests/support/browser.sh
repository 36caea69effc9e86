# shellcheck shell=bash
# What the tests of the page share. It follows cli.sh. With INLAY_BROWSER=firefox, they run in that and not in Chromium.

# Debian installs Selenium for its own Python, which need not be the first on PATH.
/usr/bin/python3 -c 'import selenium' 2>/dev/null || skip "python3-selenium is not installed"
if [[ ${INLAY_BROWSER-} == firefox ]]; then
    command -v geckodriver >/dev/null || skip "geckodriver is not installed"
else
    command -v chromedriver >/dev/null || skip "chromium-driver is not installed"
fi

# drive_page FILES ARGUMENT...: runs the tests in the files that match. The arguments go to unittest.
drive_page() {
    cp "$SOURCE_DIR"/tests/data/shop/* .
    /usr/bin/python3 -B -X utf8 -m unittest discover --start-directory "$SOURCE_DIR/tests/browser" --pattern "$@"
}
