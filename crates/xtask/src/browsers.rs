//! Finds or installs the browsers that Playwright drives.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::shell::{command, output, run};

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
        let is_root = || output(&mut command("id -u")).is_some_and(|id| id == "0");
        if self.find().is_none() && is_root() && which::which("apt-get").is_ok() {
            // Ubuntu has no `firefox-esr`, so a failure here only leads on to Playwright's own browser.
            if let Err(error) = self.install_by_apt() {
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

    fn install_by_apt(&self) -> Result<()> {
        run(&mut command("apt-get update -qq"))?;
        let mut install = command("apt-get install -qq --no-install-recommends fonts-dejavu-core");
        run(install
            .arg(self.programs[0])
            .env("DEBIAN_FRONTEND", "noninteractive"))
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
