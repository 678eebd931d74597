//! Finds or installs the browsers that the tests drive.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use xtask::shell::{command, output, run};

pub struct Browser {
    /// Playwright's name for it.
    name: &'static str,
    /// The environment variable that holds its path.
    setting: &'static str,
    /// Its names on PATH. The first is also its Debian package.
    programs: &'static [&'static str],
}

pub const CHROMIUM: Browser = Browser {
    name: "chromium",
    setting: "GRIDSTEP_CHROMIUM",
    programs: &["chromium", "chromium-browser", "google-chrome"],
};

pub const FIREFOX: Browser = Browser {
    name: "firefox",
    setting: "GRIDSTEP_FIREFOX",
    programs: &["firefox-esr", "firefox"],
};

impl Browser {
    /// Playwright, pointed at this browser.
    pub fn playwright(&self, arguments: &str) -> Result<Command> {
        if self.find().is_none() && can_use_apt() {
            // Ubuntu has no `firefox-esr`, so a failure here only leads on to Playwright's own browser.
            if let Err(error) = install_by_apt(self.programs[0]) {
                eprintln!("{error:#}");
            }
        }
        let mut playwright = command(&format!("npx playwright test {arguments}"));
        match self.find() {
            Some(path) => drop(playwright.env(self.setting, path)),
            None => run(command("npx playwright install").arg(self.name)).with_context(|| {
                format!(
                    "install {}, or give its path in {}",
                    self.name, self.setting
                )
            })?,
        }
        Ok(playwright)
    }

    fn find(&self) -> Option<PathBuf> {
        let on_path = || {
            self.programs
                .iter()
                .find_map(|name| which::which(name).ok())
        };
        env::var_os(self.setting)
            .map(PathBuf::from)
            .or_else(on_path)
    }
}

/// Runs the flows in the system's WebKit. Playwright has no copy to fall back on, since its own has no WebDriver.
pub fn test_webkit() -> Result<()> {
    const PACKAGES: &str = "webkit2gtk-driver xvfb xauth";
    let is_installed = || {
        ["WebKitWebDriver", "xvfb-run", "xauth"]
            .iter()
            .all(|program| which::which(program).is_ok())
    };
    if !is_installed() {
        if !can_use_apt() {
            eprintln!(
                "\nThe WebKit tests are skipped. They run only on Linux, with WebKitWebDriver and xvfb-run.\n\
                On Debian or Ubuntu: sudo apt-get install {PACKAGES}"
            );
            return Ok(());
        }
        install_by_apt(PACKAGES)?;
    }
    // WebKitGTK has no headless mode, so it is given a screen that nobody sees. That screen would
    // reset as one test's browser leaves, and could turn the next one away.
    run(command("xvfb-run --auto-servernum")
        .arg("--server-args=-screen 0 1600x1000x24 -noreset")
        .args("npx playwright test --project webkit".split(' ')))
}

fn can_use_apt() -> bool {
    which::which("apt-get").is_ok() && output(&mut command("id -u")).is_some_and(|id| id == "0")
}

fn install_by_apt(packages: &str) -> Result<()> {
    run(&mut command("apt-get update -qq"))?;
    let install =
        format!("apt-get install -qq --no-install-recommends fonts-dejavu-core {packages}");
    run(command(&install).env("DEBIAN_FRONTEND", "noninteractive"))
}
