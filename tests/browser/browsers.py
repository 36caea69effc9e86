"""Starts a browser, for the tests of the page and for its benchmark. Neither can resolve a host."""
import os
import shutil

from selenium import webdriver


class Chromium(webdriver.Chrome):
    def __init__(self):
        options = webdriver.ChromeOptions()
        # Its sandbox cannot start as root or in a container. It opens only our own page.
        for argument in ("--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage",
                         "--window-size=1400,900", "--disable-background-networking",
                         "--host-resolver-rules=MAP * ~NOTFOUND"):
            options.add_argument(argument)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        super().__init__(service=webdriver.chrome.service.Service(shutil.which("chromedriver")), options=options)
        clipboard = ["clipboardReadWrite", "clipboardSanitizedWrite"]
        self.execute_cdp_cmd("Browser.grantPermissions", {"permissions": clipboard})
        self.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": os.getcwd()})

    def new_complaints(self):
        return self.get_log("browser")

    def prefer_dark(self, is_dark):
        features = [{"name": "prefers-color-scheme", "value": "dark"}] if is_dark else []
        self.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})


class Firefox(webdriver.Firefox):
    LOG = "firefox.log"

    def __init__(self):
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr")
        for argument in ("-headless", "--width=1400", "--height=900"):
            options.add_argument(argument)
        preferences = {"network.dns.disabled": True, "dom.events.testing.asyncClipboard": True,
                       "browser.download.folderList": 2, "browser.download.dir": os.getcwd(),
                       "browser.download.alwaysOpenPanel": False}
        for name, value in preferences.items():
            options.set_preference(name, value)
        service = webdriver.firefox.service.Service(shutil.which("geckodriver"), log_path=self.LOG)
        super().__init__(service=service, options=options)
        self.lines_read = 0

    def new_complaints(self):
        with open(self.LOG, encoding="utf-8", errors="replace") as log:
            lines = log.readlines()
        new, self.lines_read = lines[self.lines_read:], len(lines)
        return [line for line in new if line.startswith("JavaScript error: file:")]

    def prefer_dark(self, is_dark):
        """It works only on a page in a frame, which takes its preference from the page around it."""
        self.execute_script("document.documentElement.style.colorScheme = arguments[0]", "dark" if is_dark else "")


def start_browser():
    return Firefox() if os.environ.get("INLAY_BROWSER") == "firefox" else Chromium()
