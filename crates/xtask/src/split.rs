//! Builds the page again with its large components cut out, and puts that in place of Trunk's whole.
//!
//! The cut falls between cargo and wasm-bindgen, where Trunk has no hook. The components are listed
//! in `src/ui/parts.rs`.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use regex::bytes::{Captures, Regex};
use wasm_split_cli_support::{Options, transform};

use crate::shell::{command, root, run, run_quietly};
use crate::tools::Tools;

const FOLDER: &str = "target/split";

/// The two skipped passes hide repeats from gzip. Functions in the order of their names lie beside
/// their like, where it finds more.
const WASM_OPT: &str = "-Oz --skip-pass=inlining-optimizing --skip-pass=local-cse \
    --reorder-functions-by-name --strip-producers \
    --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext \
    --enable-reference-types --enable-multivalue --enable-simd";

pub fn split(tools: &Tools, dist: &Path) -> Result<()> {
    let folder = root().join(FOLDER);
    let _ = fs::remove_dir_all(&folder);
    run(&mut tools.command(
        "cargo",
        "rustc --locked --bin gridstep-page --features split --profile page --target-dir target \
            --target wasm32-unknown-unknown -- -C link-arg=--emit-relocs",
    )?)?;
    let whole = fs::read(root().join("target/wasm32-unknown-unknown/page/gridstep-page.wasm"))?;
    let main = folder.join("main.wasm");
    let mut options = Options::new(&whole);
    (options.output_dir, options.main_out_path) = (&folder, &main);
    let parts = transform(options).map_err(|error| anyhow!("cannot split the page: {error:#}"))?;
    let bind = "--target web --keep-lld-exports --no-demangle --no-typescript";
    run(&mut tools.command(
        "wasm-bindgen",
        &format!("{bind} --out-dir {FOLDER} {FOLDER}/main.wasm"),
    )?)?;

    shorten_imports(&folder.join("main_bg.wasm"), &folder.join("main.js"))?;

    // Trunk's names carry a hash of the code, so a browser never mixes the files of two releases.
    let stem = trunks_stem(dist)?;
    let optimise = |from: &Path, to: &str| {
        run_quietly(
            tools
                .command("wasm-opt", WASM_OPT)?
                .arg(from)
                .arg("-o")
                .arg(dist.join(to)),
        )
    };
    optimise(&folder.join("main_bg.wasm"), &format!("{stem}_bg.wasm"))?;
    let loader = folder.join("__wasm_split.js");
    let mut script = with_own_fetching(&fs::read_to_string(&loader)?)?;
    for part in &parts.split_modules {
        let name = part.file_name().unwrap_or_default().to_string_lossy();
        optimise(part, &format!("{stem}_{name}"))?;
        script = script.replace(&format!("./{name}"), &format!("./{stem}_{name}"));
    }
    fs::write(loader, script)?;
    let bundle =
        format!("npx esbuild {FOLDER}/main.js --bundle --minify --format=esm --log-level=error");
    run(command(&bundle).arg(format!("--outfile={}", dist.join(stem + ".js").display())))
}

/// Has the loader get each file from `web/parts.ts`.
fn with_own_fetching(loader: &str) -> Result<String> {
    let mut script = format!("import {{ compilePart }} from '../../web/parts.ts';\n{loader}");
    for (old, new) in [
        ("src = fetch(", "src = compilePart("),
        ("instantiateStreaming(src, ", "instantiate(await src, "),
    ] {
        ensure!(script.contains(old), "wasm-split's loader has changed");
        script = script.replace(old, new);
    }
    Ok(script)
}

/// wasm-bindgen ends the name of each import with a hash, which gzip cannot shrink. A count of the
/// same length tells them apart as well, and leaves every offset in the module as it was.
fn shorten_imports(module: &Path, script: &Path) -> Result<()> {
    let name = Regex::new("(__wbg_[A-Za-z0-9_]+?_)([0-9a-f]{16})")?;
    let mut numbers = HashMap::new();
    for file in [module, script] {
        let bytes = fs::read(file)?;
        let shortened = name.replace_all(&bytes, |found: &Captures| {
            let next = numbers.len();
            let number = *numbers.entry(found[2].to_vec()).or_insert(next);
            [&found[1], format!("{number:016}").as_bytes()].concat()
        });
        fs::write(file, shortened)?;
    }
    Ok(())
}

fn trunks_stem(dist: &Path) -> Result<String> {
    let mut names =
        fs::read_dir(dist)?.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let stem = names.find_map(|name| Some(name.strip_suffix("_bg.wasm")?.to_owned()));
    stem.context("Trunk has written no WebAssembly")
}
