//! Sets up, serves, tests, builds and measures Gridstep. Each task installs the tools it lacks.

mod browsers;
mod cli;
mod licences;
mod package;

use std::fs;
use std::process::ExitCode;

use anyhow::Result;
use browsers::{CHROMIUM, FIREFOX};
use xtask::shell::{self, command, run};
use xtask::tools::{self, Tools};

const HELP: &str = "\
Usage: cargo xtask TASK [ARGUMENTS]

  serve    Serve the lecturer's copy, and rebuild it on each change. Arguments go to `trunk serve`
  test     Run every check and test. `test command` runs only the tests of the gridstep command
  dist     Build the students' site into dist/, and the lecturer's copy into dist-lecturer/
  command  Build the gridstep command into a zip in dist-command/, for this computer or a given Rust target
  bench    Measure the download, the page, the LC-3 and C machines and the checker
  setup    Only install the tools, and print the PATH under which plain `trunk` finds them";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let result = match arguments[..] {
        ["serve", ref rest @ ..] => serve(rest),
        ["add-answers", site] => package::add_answers(site.as_ref()),
        ["test"] => test(),
        ["test", "command"] => run(&mut command("cargo test --package gridstep-cli --locked")),
        ["dist"] => dist(),
        ["command"] => cli::host().and_then(|target| cli::build(&target)),
        ["command", target] => cli::build(target),
        ["bench"] => bench(),
        ["setup"] => setup(),
        ["help" | "--help" | "-h"] => {
            println!("{HELP}");
            Ok(())
        }
        _ => {
            eprintln!("{HELP}");
            return ExitCode::from(2);
        }
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn serve(arguments: &[&str]) -> Result<()> {
    let tools = Tools::install()?;
    eprintln!(
        "\nBuilding the page. On two cores that takes about two minutes the first time.\n\
        Open the address that comes after “server listening at”. Ctrl-C stops the server."
    );
    // Its own folder, so that a development build never ends up published.
    run(tools
        .command("trunk", "serve --dist target/serve")?
        // The last hook in Trunk.toml calls this program back after each build.
        .env("GRIDSTEP_SERVED_BY", std::env::current_exe()?)
        .args(arguments))
}

fn dist() -> Result<()> {
    run(&mut command("cargo run --locked --package split"))?;
    let dist = shell::root().join("dist");
    fs::write(dist.join(licences::FILE), licences::of_page()?)?;
    package::both_copies(&dist, &shell::root().join("dist-lecturer"))
}

fn test() -> Result<()> {
    tools::node_packages()?;
    for check in [
        "cargo fmt --all --check",
        "cargo clippy --workspace --all-targets --locked -- -D warnings",
        // With the same packages as above, only the page is checked again.
        "cargo clippy --workspace --all-targets --features split --locked -- -D warnings",
        "npx eslint --max-warnings 0",
        "npx tsc",
        "cargo test --workspace --locked",
    ] {
        run(&mut command(check))?;
    }
    dist()?;
    run(&mut CHROMIUM.playwright("--project chromium")?)?;
    run(&mut FIREFOX.playwright("--project firefox")?)?;
    browsers::test_webkit()
}

fn bench() -> Result<()> {
    dist()?;
    run(&mut command(
        "cargo bench --quiet -p gridstep-grid -p gridstep-cli --bench *",
    ))?;
    run(&mut CHROMIUM.playwright("--project bench --workers 1")?)
}

fn setup() -> Result<()> {
    println!("{}", Tools::install()?.with_optimiser()?.path()?.display());
    Ok(())
}
