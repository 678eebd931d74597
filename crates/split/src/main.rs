//! Builds the site with Trunk, then cuts the large components out of the page that Trunk compiled.
//!
//! The cut falls between cargo and wasm-bindgen, where Trunk has no hook, so its WebAssembly and
//! the script for that are replaced afterwards. The components are listed in `src/app/parts.rs`.
//! This is a program apart from xtask, so that `cargo xtask serve` need not compile its libraries.

use std::collections::HashMap;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use regex::bytes::{Captures, Regex};
use wasm_encoder::{CustomSection, Module};
use wasm_split_cli_support::{Options, transform};
use xtask::shell::{command, output, root, run, run_quietly};
use xtask::tools::Tools;

const FOLDER: &str = "target/split";
/// What wasm-opt gave for each module of the last build.
const OPTIMISED: &str = "target/optimised";
/// Each set of parts that share code has a file of its own, and most of those are tiny. The ones under
/// this many bytes travel together, as the custom sections of one module.
const PACKED_BELOW: usize = 4000;

/// The two skipped passes hide repeats from gzip. Functions in the order of their names lie beside
/// their like, where it finds more.
const WASM_OPT: &str = "-Oz --skip-pass=inlining-optimizing --skip-pass=local-cse \
    --reorder-functions-by-name --strip-producers \
    --enable-bulk-memory --enable-nontrapping-float-to-int --enable-sign-ext \
    --enable-reference-types --enable-multivalue --enable-simd";

fn main() -> Result<()> {
    let (tools, dist) = (Tools::install()?.with_optimiser()?, root().join("dist"));
    let mut trunk = tools.command("trunk", "build --release --locked --features split")?;
    // The cut needs relocations. Cargo adds this flag to those in `.cargo/config.toml`.
    run(trunk.env(
        "CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS",
        "-C link-arg=--emit-relocs",
    ))?;

    let folder = root().join(FOLDER);
    let _ = fs::remove_dir_all(&folder);
    let whole = fs::read(root().join("target/wasm32-unknown-unknown/page/gridstep-page.wasm"))?;
    let main = folder.join("main.wasm");
    let mut options = Options::new(&whole);
    (options.output_dir, options.main_out_path) = (&folder, &main);
    let parts = transform(options).map_err(|error| anyhow!("cannot split the page: {error:#}"))?;
    let bind = "--target=web --keep-lld-exports --no-demangle --no-typescript";
    run(&mut tools.command(
        "wasm-bindgen",
        &format!("{bind} --out-dir={FOLDER} {FOLDER}/main.wasm"),
    )?)?;

    shorten_imports(&folder.join("main_bg.wasm"), &folder.join("main.js"))?;

    // Trunk's names carry a hash of the code, so a browser never mixes the files of two releases.
    let stem = trunks_stem(&dist)?;
    let modules = [&[folder.join("main_bg.wasm")], &parts.split_modules[..]].concat();
    let mut optimised = optimise(&tools, &modules)?;
    fs::write(dist.join(format!("{stem}_bg.wasm")), optimised.remove(0))?;
    let loader = folder.join("__wasm_split.js");
    let mut script = with_own_fetching(&fs::read_to_string(&loader)?)?;
    let mut pack = Module::new();
    for (part, bytes) in parts.split_modules.iter().zip(optimised) {
        let name = part.file_name().unwrap_or_default().to_string_lossy();
        let address = if name.starts_with("chunk") && bytes.len() < PACKED_BELOW {
            pack.section(&CustomSection {
                name: name.clone(),
                data: bytes.into(),
            });
            format!("./{stem}_pack.wasm#{name}")
        } else {
            fs::write(dist.join(format!("{stem}_{name}")), bytes)?;
            format!("./{stem}_{name}")
        };
        script = script.replace(&format!("./{name}"), &address);
    }
    fs::write(dist.join(format!("{stem}_pack.wasm")), pack.finish())?;
    fs::write(loader, script)?;
    let bundle =
        format!("npx esbuild {FOLDER}/main.js --bundle --minify --format=esm --log-level=error");
    run(command(&bundle).arg(format!("--outfile={}", dist.join(stem + ".js").display())))
}

/// Optimises each module, unless the last build did so for the very same bytes.
fn optimise(tools: &Tools, modules: &[PathBuf]) -> Result<Vec<Vec<u8>>> {
    let cache = root().join(OPTIMISED);
    fs::create_dir_all(&cache)?;
    let version = output(&mut tools.command("wasm-opt", "--version")?);
    let mut used = Vec::new();
    for module in modules {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((
            fs::read(module)?,
            &version,
            WASM_OPT,
        ));
        let cached = cache.join(format!("{hash:016x}.wasm"));
        if !cached.exists() {
            // The cache gets only whole files, even if the build is interrupted.
            let optimised = module.with_extension("optimised");
            let mut wasm_opt = tools.command("wasm-opt", WASM_OPT)?;
            run_quietly(wasm_opt.arg(module).arg("-o").arg(&optimised))?;
            fs::rename(optimised, &cached)?;
        }
        used.push(cached);
    }
    for entry in fs::read_dir(cache)? {
        let path = entry?.path();
        if !used.contains(&path) {
            fs::remove_file(path)?;
        }
    }
    used.iter().map(|path| Ok(fs::read(path)?)).collect()
}

/// Has the loader get each file from `web/parts.ts`.
fn with_own_fetching(loader: &str) -> Result<String> {
    let mut script = format!("import {{ compilePart }} from '../../web/parts.ts';\n{loader}");
    for (old, new) in [
        ("src = fetch(new URL(", "src = compilePart("),
        (", import.meta.url));", ");"),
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
