//! Finds each tool on PATH or in the cache, or else installs it by the quickest route there is.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

use anyhow::{Context, Result, bail};

use crate::shell::{command, command_at, output, root, run};

pub const WASM: &str = "wasm32-unknown-unknown";
const TRUNK: &str = "0.21.14";
/// A Rust for which conda-forge has the WebAssembly library.
const CONDA_RUST: &str = "1.96.0";
/// The first wasm-opt that is known to read what this Rust writes.
const WASM_OPT: u32 = 121;

/// The folders that hold Rust with its WebAssembly library, Trunk, wasm-bindgen and perhaps wasm-opt.
pub struct Tools {
    folders: Vec<PathBuf>,
}

impl Tools {
    /// All that it takes to build the page and serve it.
    pub fn install() -> Result<Self> {
        // One needs the processor, and the other the network.
        let (bindgen, downloaded) = thread::scope(|scope| {
            let building = scope.spawn(wasm_bindgen);
            let downloaded = Self::download();
            (building.join().expect("it does not panic"), downloaded)
        });
        let folders = [bindgen?].into_iter().chain(downloaded?).collect();
        Ok(Self { folders })
    }

    fn download() -> Result<Vec<PathBuf>> {
        node_packages()?;
        let tools = [
            Tool {
                program: "trunk",
                home: format!("trunk-{TRUNK}"),
                fits: &|trunk| version(trunk).is_some_and(|found| found.starts_with("0.21.")),
                routes: vec![
                    Route::Conda(format!("trunk={TRUNK}")),
                    Route::Binstall(format!("trunk@{TRUNK}")),
                    Route::Cargo(format!("trunk@{TRUNK} --locked")),
                    // The C in its locked dependencies is reported not to build with GCC 16.
                    Route::Cargo(format!("trunk@{TRUNK}")),
                ],
            },
            Tool {
                program: "rustc",
                home: format!("rust-{CONDA_RUST}"),
                fits: &|rustc| has_library(rustc, WASM),
                routes: vec![
                    Route::Rustup,
                    // Where rustup cannot reach its own server, a package registry may still answer.
                    Route::Conda(format!("rust={CONDA_RUST} rust-std-{WASM}={CONDA_RUST}")),
                ],
            },
        ];
        let mut folders = Vec::new();
        for tool in tools {
            folders.extend(tool.provide()?.parent().map(Path::to_path_buf));
        }
        Ok(folders)
    }

    /// Adds wasm-opt, which only a page that is to be published needs.
    pub fn with_optimiser(mut self) -> Result<Self> {
        let optimiser = Tool {
            program: "wasm-opt",
            home: format!("binaryen-{WASM_OPT}"),
            fits: &|program| version(program).and_then(|v| v.parse().ok()) >= Some(WASM_OPT),
            routes: vec![
                Route::Conda(format!("binaryen>={WASM_OPT}")),
                Route::Npm(format!("binaryen@{WASM_OPT}")),
            ],
        };
        self.folders
            .extend(optimiser.provide()?.parent().map(Path::to_path_buf));
        Ok(self)
    }

    /// PATH with the cached tools first.
    pub fn path(&self) -> Result<OsString> {
        let usual: Vec<PathBuf> =
            env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        let cached = self.folders.iter().filter(|folder| !usual.contains(folder));
        Ok(env::join_paths(cached.chain(&usual))?)
    }

    pub fn command(&self, program: &str, arguments: &str) -> Result<Command> {
        let path = self.path()?;
        let mut command = command_at(&which::which_in(program, Some(&path), root())?, arguments);
        // CARGO names the cargo that started xtask, which may lack WebAssembly. Trunk refuses
        // the usual NO_COLOR=1.
        command
            .env("PATH", path)
            .env_remove("CARGO")
            .env_remove("NO_COLOR");
        command.env("TRUNK_SKIP_VERSION_CHECK", "true");
        Ok(command)
    }
}

/// Builds `crates/bindgen`, and gives the folder that it is in.
fn wasm_bindgen() -> Result<PathBuf> {
    eprintln!("\nBuilding wasm-bindgen, which takes about half a minute the first time.");
    run(&mut command(
        "cargo build --quiet --locked --package bindgen-command",
    ))?;
    // Cargo puts it beside xtask.
    Ok(env::current_exe()?.with_file_name(""))
}

/// Installs what package-lock.json lists, unless that was done since it last changed.
pub fn node_packages() -> Result<()> {
    let changed = |file: &str| {
        fs::metadata(root().join(file))
            .and_then(|m| m.modified())
            .ok()
    };
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        eprintln!("\nInstalling the npm packages, which takes under a minute.");
        run(
            command("npm ci --ignore-scripts --no-audit --no-fund --loglevel=error")
                .stdout(std::io::stderr()),
        )?;
    }
    Ok(())
}

struct Tool<'a> {
    program: &'static str,
    /// Its folder in the cache.
    home: String,
    fits: &'a dyn Fn(&Path) -> bool,
    /// The quickest first.
    routes: Vec<Route>,
}

enum Route {
    Conda(String),
    Binstall(String),
    Cargo(String),
    Npm(String),
    Rustup,
}

impl Tool<'_> {
    fn provide(&self) -> Result<PathBuf> {
        let home = cache()?.join(&self.home);
        let find = || {
            let folders = ["bin", "Library/bin", "node_modules/.bin"].map(|bin| home.join(bin));
            let cached =
                || which::which_in(self.program, env::join_paths(&folders).ok(), root()).ok();
            let fits = |path: &PathBuf| (self.fits)(path);
            which::which(self.program)
                .ok()
                .filter(fits)
                .or_else(|| cached().filter(fits))
        };
        let mut installers = self
            .routes
            .iter()
            .filter_map(|route| Some((route, route.installer(&home)?)));
        loop {
            if let Some(program) = find() {
                return Ok(program);
            }
            let Some((route, mut installer)) = installers.next() else {
                bail!(
                    "cannot install {}: see docs/internals/building.md to install it by hand",
                    self.home
                );
            };
            eprintln!(
                "\nNo {} here fits, so one is installed now. This happens once, and takes {}.",
                self.program,
                route.duration()
            );
            // Conda refuses a folder that an interrupted installation left behind.
            let _ = fs::remove_dir_all(&home);
            if let Err(error) = run(installer.stdout(std::io::stderr())) {
                eprintln!("{error:#}");
            }
        }
    }
}

impl Route {
    fn duration(&self) -> &'static str {
        match self {
            Self::Cargo(_) => {
                "about a quarter of an hour. With conda or cargo-binstall it takes a minute"
            }
            _ => "about a minute at most, on a good connection",
        }
    }

    /// `None` where the machine does not have this route.
    fn installer(&self, home: &Path) -> Option<Command> {
        let (programs, arguments): (&[&str], String) = match self {
            Self::Conda(packages) => (
                &["micromamba", "mamba", "conda"],
                format!(
                    "create --quiet --yes --override-channels -c conda-forge {packages} --prefix"
                ),
            ),
            Self::Binstall(package) => (
                &["cargo-binstall"],
                format!("--no-confirm --disable-strategies compile {package} --root"),
            ),
            Self::Cargo(package) => (&["cargo"], format!("install {package} --root")),
            Self::Npm(package) => (&["npm"], format!("install {package} --prefix")),
            Self::Rustup => (&["rustup"], format!("target add {WASM}")),
        };
        let program = programs.iter().find_map(|name| which::which(name).ok())?;
        let mut installer = command_at(&program, &arguments);
        if !matches!(self, Self::Rustup) {
            installer.arg(home);
        }
        // These tools run for seconds, so optimising them takes longer than it ever saves.
        installer
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")
            .env("CARGO_PROFILE_RELEASE_LTO", "off");
        Some(installer)
    }
}

/// Whether this Rust has the standard library for a target.
pub fn has_library(rustc: &Path, target: &str) -> bool {
    let ask = format!("--print target-libdir --target {target}");
    output(&mut command_at(rustc, &ask)).is_some_and(|path| Path::new(&path).is_dir())
}

fn cache() -> Result<PathBuf> {
    let setting = |name| {
        env::var_os(name)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from)
    };
    let shared = setting("XDG_CACHE_HOME")
        .or_else(|| setting("LOCALAPPDATA"))
        .or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(shared
        .context("set XDG_CACHE_HOME to a folder for the tools")?
        .join("gridstep"))
}

/// The first word of `--version` that starts with a digit.
fn version(program: &Path) -> Option<String> {
    let text = output(&mut command_at(program, "--version"))?;
    let is_number = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit());
    text.split_whitespace().find(is_number).map(String::from)
}
