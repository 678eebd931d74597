//! Judges each routine alone against its contract, and then whole games against the rules in
//! `gridstep_grid`. Limits count instructions, so a program and a seed give the same report everywhere.

mod blame;
pub(super) mod boards;
mod by_hand;
mod call;
mod changes;
mod contract;
mod exhibits;
mod free_memory;
mod game;
mod kinds;
mod owners;
mod part_check;
mod printed;
mod replay;
mod rig;
mod stand_ins;
mod warnings;

use gridstep_judge::lc3::{Harness, is_stub};
use gridstep_judge::slices::pause;
use gridstep_judge::{Build, Kinds, Options, Part, Shortfall, Status, Tally, Unchecked};

pub(super) use boards::Random;
pub(super) use by_hand::call_by_hand;
pub use contract::Routine;
pub(super) use contract::{Expected, ExpectedOutput, Input, MINUS_ONE, TestCase};
pub(super) use kinds::Sorting;
pub(super) use replay::debug;

use super::Variant;
use part_check::PartCheck;
use rig::Rig;

/// The name under which whole games are reported.
pub(super) const GAME: &str = "game";

/// Each routine after those that it calls, and last the games.
pub(super) async fn parts(
    variant: &'static Variant,
    build: &Build,
    options: Options,
) -> Result<Vec<Part>, Unchecked> {
    let mut rig = Rig::new(variant, build, options)?;
    let (mut parts, mut lost_registers) = (Vec::new(), Vec::new());
    for &routine in variant.routines {
        pause().await;
        rig.harness.forget_calls();
        let address = rig.address_of(routine.name);
        let Some(address) = address.filter(|&at| !is_stub(rig.machine().program(), at)) else {
            parts.push(missing(routine, address.is_some()));
            continue;
        };
        let mut check = PartCheck::new(&rig, Some((address, routine)), options.seed);
        check.run(&mut rig).await;
        check.retry_with_stand_ins(&mut rig, &parts).await;
        lost_registers.extend(check.lost_register.take().map(|lost| (parts.len(), lost)));
        let part = check.finish(&mut rig, &parts).await;
        add_part(&mut parts, part);
    }
    pause().await;
    let mut games = PartCheck::new(&rig, None, options.seed);
    games.run(&mut rig).await;
    // A routine that changes a register which the main program needs fails only if that breaks the
    // game, since a student's main program may save the register.
    for (index, lost) in lost_registers {
        if games.has_failed() && !rig.key_reaches_move(&lost.case) {
            lost.charge(&mut parts[index], variant.routines[index]);
        }
    }
    games.retry_with_stand_ins(&mut rig, &parts).await;
    let mut part = games.finish(&mut rig, &parts).await;
    // The main program is the starter's, so a game earns nothing until the rest is written.
    if (parts.iter()).any(|one| matches!(one.status, Status::Missing { .. })) {
        part.kinds.passed = 0;
    }
    add_part(&mut parts, part);
    Ok(parts)
}

/// The program as its main program is about to make its first call.
pub(super) fn harness(
    variant: &'static Variant,
    build: &Build,
    options: Options,
) -> Result<Harness, Unchecked> {
    Ok(Rig::new(variant, build, options)?.harness)
}

fn missing(routine: &Routine, has_label: bool) -> Part {
    Part {
        status: Status::Missing { has_label },
        kinds: Kinds {
            passed: 0,
            all: routine.kind_count(),
        },
        ..Tally::<()>::default().part(routine.name, routine.about)
    }
}

/// A routine that only had a warning fails once it is found to break another part.
fn add_part(parts: &mut Vec<Part>, new: Part) {
    let is_cause =
        |one: &&mut Part| Some(&one.name) == new.cause.as_ref() && one.status == Status::Pass;
    if let Some(cause) = parts.iter_mut().find(is_cause) {
        let broken = if new.name == GAME {
            "the game"
        } else {
            &new.name
        };
        cause.fail_for_warnings(Shortfall::Breaks(broken.into()));
        cause.warnings.push(format!("that breaks {broken}"));
    }
    parts.push(new);
}
