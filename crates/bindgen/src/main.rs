//! Runs wasm-bindgen's own library. The published command also holds a test runner and a web server,
//! which make it three times as slow to compile, and its dependencies cannot be locked.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let (mut bindgen, mut folder) = (Bindgen::new(), String::from("."));
    bindgen.omit_default_module_path(false);
    for argument in std::env::args().skip(1) {
        match argument.split_once('=').unwrap_or((&argument, "")) {
            ("--version", _) => {
                println!("wasm-bindgen {}", env!("CARGO_PKG_VERSION"));
                return Ok(());
            }
            ("--out-dir", path) => folder = path.into(),
            ("--out-name", name) => _ = bindgen.out_name(name),
            ("--target", "web") => _ = bindgen.web(true)?,
            ("--keep-lld-exports", _) => _ = bindgen.keep_lld_exports(true),
            ("--no-demangle", _) => _ = bindgen.demangle(false),
            ("--no-typescript", _) => _ = bindgen.typescript(false),
            _ if argument.starts_with('-') => bail!("this wasm-bindgen does not take `{argument}`"),
            _ => _ = bindgen.input_path(&argument),
        }
    }
    bindgen.generate(folder)
}
