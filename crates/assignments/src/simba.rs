//! Save Simba: LC-3 subroutines that load a jungle from a linked list, show it, and move Simba through it.

mod checker;
mod follower;
mod layout;
pub mod list;
mod load;
mod program_3;
mod referee;
mod scene;
mod variant;

use gridstep_grid::{Level, Rules};
use gridstep_judge::lc3::{self, Called, HandCall, Harness, Signature};
use gridstep_judge::{
    Assignment, AssignmentName, BroughtIn, Build, Case, Fit, Judging, Loaded, Options, Part,
    Status, Unchecked,
};
use gridstep_language::{Code, Diagnostic, Language, SourceFile};
use gridstep_lc3::{Format, Unit};
use gridstep_text::RawFile;

use layout::JungleLayout;
pub use load::lacks_jungle;
pub use program_3::stand_in;
use referee::Referee;
use scene::{Scene, Spot, Variable};
use variant::Variant;

use crate::synopsis::Synopsis;
use checker::{GAME, Routine};
use layout::defines_grid;

/// One variant of Save Simba, as an assignment.
pub(crate) struct Simba(&'static Variant);

impl Simba {
    /// Program 3.
    pub const JUNGLE: Simba = Simba(&variant::jungle::VARIANT);
    /// Program 4.
    pub const GAME: Simba = Simba(&variant::simba::VARIANT);
    pub const WITH_LIVES: Simba = Simba(&variant::lives::VARIANT);

    pub const fn synopsis(&self) -> Synopsis {
        let (mut parts, mut index) = ([None; _], 0);
        while index < self.0.routines.len() {
            parts[index] = Some(self.0.routines[index].name);
            index += 1;
        }
        parts[index] = Some(GAME);
        Synopsis {
            id: self.0.id,
            name: self.0.name,
            language: Language::Lc3,
            rules: self.0.rules,
            starter: self.0.starter,
            parts,
        }
    }
}

impl Assignment for Simba {
    fn name(&self) -> AssignmentName {
        self.synopsis().name()
    }

    fn language(&self) -> Language {
        Language::Lc3
    }

    fn starter(&self) -> Code {
        self.synopsis().starter()
    }

    fn parts(&self) -> Vec<String> {
        self.synopsis().parts()
    }

    fn earlier_parts(&self) -> Vec<String> {
        let routines = self.0.routines.iter().filter(|one| self.0.is_given(one));
        routines.map(|routine| routine.name.into()).collect()
    }

    fn fit(&self, build: &Build) -> Fit {
        let units = build.units();
        // An object file has no labels, but its jungle or the drawing in `GRID` gives it away.
        let holds_a_jungle = |unit: &Unit| list::is_in(unit) && !lc3::is_program(unit);
        match units.iter().find_map(Variant::of) {
            Some(own) if own == self.0 => Fit::Own,
            Some(other) => Fit::Sibling(other.name.into()),
            None if units.iter().any(layout::has_jungle_labels)
                || units.iter().any(holds_a_jungle)
                || load::head_before_drawing(units).is_some() =>
            {
                Fit::Possible
            }
            None => Fit::Foreign(JungleLayout::find(units, self.0).err().unwrap_or_default()),
        }
    }

    fn judge<'a>(&'a self, build: &'a Build, options: Options) -> Judging<'a> {
        Box::pin(checker::parts(self.0, build, options))
    }

    fn debug(&self, build: &Build, case: &Case, options: Options) -> Result<Loaded, String> {
        checker::debug(self.0, build, case, options)
    }

    fn load(
        &self,
        build: &Build,
        level: Option<&Level>,
        _: &[SourceFile],
    ) -> Result<Loaded, Vec<Diagnostic>> {
        load::load(self.0, build, level)
    }

    fn rules(&self) -> Option<Rules> {
        Some(self.0.rules)
    }

    fn is_starter(&self, _: &Code, parts: &[Part]) -> bool {
        let stub = Status::Missing { has_label: true };
        let is_stub = |name| (parts.iter()).any(|part| part.name == name && part.status == stub);
        self.0.tasks().all(|task| is_stub(task.name))
    }

    /// Every routine of every variant has a column, so that any class has the same ones.
    fn sheet_columns(&self) -> Vec<String> {
        let variants = Variant::ALL.iter().rev();
        part_names(variants.flat_map(|variant| variant.routines).copied())
    }

    fn no_submission(&self) -> String {
        "no source file here defines `GRID` and its variables".into()
    }

    /// Under any other name, a jungle may be all that a student sent.
    fn is_input_file(&self, name: &str, file: &RawFile) -> bool {
        let is_data = |unit: Unit| match unit.format {
            Format::Source => lc3::is_data(&unit) && !defines_grid(&unit),
            _ => list::is_in(&unit),
        };
        name.to_lowercase().contains("jungle") && is_data(Unit::read(name, file))
    }

    fn level_as_source(&self, build: &Build, level: &Level) -> Option<SourceFile> {
        let layout = JungleLayout::find(build.units(), self.0).ok();
        list::file(level, layout.map(|layout| layout.head))
    }

    fn bring_in(&self, build: &Build, earlier: &Build) -> Option<BroughtIn> {
        program_3::bring_in(self.0, build, earlier)
    }

    fn lc3_harness(&self, build: &Build, options: Options) -> Option<Result<Harness, Unchecked>> {
        Some(checker::harness(self.0, build, options))
    }

    fn signatures(&self) -> Vec<Signature> {
        self.0.routines.iter().map(|one| one.signature()).collect()
    }

    fn call(
        &self,
        build: &Build,
        call: &HandCall,
        level: &Level,
        options: Options,
    ) -> Option<Result<Called, String>> {
        Some(checker::call_by_hand(self.0, build, call, level, options))
    }
}

/// Each routine once, and then the games.
fn part_names(routines: impl Iterator<Item = &'static Routine>) -> Vec<String> {
    let mut names = Vec::new();
    for name in routines.map(|routine| routine.name).chain([GAME]) {
        if !names.iter().any(|earlier| earlier == name) {
            names.push(name.to_owned());
        }
    }
    names
}
