//! LC-3 assembly, as the code screen uses it.

pub(crate) mod analysis;
pub mod by_hand;

use gridstep_document::gallery;
use gridstep_judge::lc3::{self, HandCall};
use gridstep_judge::{Build, Case, Listing, Loaded, Options};
use gridstep_language::{Diagnostic, Language, SourceFile};
use gridstep_lc3::asm::MNEMONICS;
use gridstep_lc3::{Interactive, Unit, object};

use super::CodeScreen;
use super::toolchain::{FileAnalysis, Keyword, Toolchain};
use crate::storage::downloads::{Download, Offer};

pub struct Lc3;

impl Toolchain for Lc3 {
    fn language(&self) -> Language {
        Language::Lc3
    }

    fn keywords(&self) -> Vec<Keyword> {
        let keywords = MNEMONICS.iter();
        keywords
            .map(|one| Keyword {
                name: one.name,
                operands: one.operands,
                summary: one.summary,
            })
            .collect()
    }

    fn examples(&self) -> Vec<Listing> {
        gallery::lc3_examples().collect()
    }

    fn new_file(&self) -> SourceFile {
        SourceFile::new("new.asm", "\t.ORIG x6000\n\n\t.END\n")
    }

    fn analyse(&self, build: &Build) -> Vec<FileAnalysis> {
        analysis::of_program(build.units())
    }

    fn load(&self, build: &Build) -> Result<Loaded, Vec<Diagnostic>> {
        lc3::load(build.units().to_vec(), build.code().settings)
    }

    fn debug_call(
        &self,
        build: &Build,
        case: &Case,
        options: Options,
    ) -> Option<Result<Loaded, String>> {
        Some(case.read::<HandCall>()?.debug(build, options))
    }

    fn products(&self, build: &Build) -> Vec<Offer> {
        let units = build.units().iter();
        units
            .filter(|unit| !unit.assembly.has_errors())
            .flat_map(products_of)
            .collect()
    }
}

/// The machine of a code screen, for the views that only LC-3 has.
pub fn debugger(screen: &CodeScreen) -> Option<&Interactive> {
    lc3::interactive(screen.run()?.debugger())
}

fn products_of(unit: &Unit) -> [Offer; 3] {
    /// More buttons than this help nobody. `gridstep asm` writes them all.
    const MOST_BLOCKS: usize = 16;
    let stem = unit
        .name
        .rsplit_once('.')
        .map_or(&*unit.name, |(stem, _)| stem);
    let file = |ending: &str, bytes: Vec<u8>| Download::new(format!("{stem}{ending}"), bytes);
    let blocks = unit
        .assembly
        .blocks_from_start()
        .take(MOST_BLOCKS)
        .enumerate();
    let objects = blocks.map(|(index, block)| match index {
        0 => file("-lc3sim.obj", object::write_obj(block)),
        _ => file(
            &format!("-lc3sim-x{:04X}.obj", block.origin),
            object::write_obj(block),
        ),
    });
    let symbols = file("-lc3sim.sym", object::write_sym(&unit.assembly).into());
    let name = &unit.name;
    [
        Offer::new(
            format!("`{name}` for lc3tools, the 3rd edition's simulator."),
            vec![file("-lc3tools.obj", object::write_lc3tools(unit))],
        ),
        Offer::new(
            format!("`{name}` for lc3sim: a classic object file for each block, and the symbols."),
            objects.chain([symbols]).collect(),
        ),
        Offer::new(
            format!("A listing of `{name}`, with each line's address and words."),
            vec![file(".lst", object::write_listing(unit).into())],
        ),
    ]
}
