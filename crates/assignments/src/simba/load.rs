//! From the files in the editor and the board on the page to a program that is ready to run.

use gridstep_grid::{Board, Level, Piece, Rules};
use gridstep_judge::lc3::{self, is_stub, word_at};
use gridstep_judge::{Build, Loaded};
use gridstep_language::{Diagnostic, Place};
use gridstep_lc3::isa::USER_MEMORY;
use gridstep_lc3::{Block, Program, Unit, WordKind};

use super::follower::JungleFollower;
use super::layout::defines_grid;
use super::{JungleLayout, Referee, Variant, list, program_3};

/// Links the files, with the level's board in place of their own jungle. The board's list is one
/// more unit, after those of the files.
pub(super) fn load(
    variant: &'static Variant,
    build: &Build,
    level: Option<&Level>,
) -> Result<Loaded, Vec<Diagnostic>> {
    let mut units = build.units().to_vec();
    let layout = JungleLayout::find(&units, variant);
    let referee = match (&layout, level) {
        (Ok(layout), Some(level)) => feed(&mut units, layout, level).map(Some),
        (Err(reason), _) if units.iter().any(defines_grid) => Err(withheld(reason)),
        (Err(_), _) if lacks_jungle(&units) => Err(
            "This program needs a jungle, and an object file cannot use the board. \
            Open its .asm file instead, or add its jungle, such as Jungle.obj."
                .into(),
        ),
        _ => Ok(None),
    };
    if let (Ok(layout), Ok(None) | Err(_)) = (&layout, &referee) {
        keep_one_list(&mut units, layout.head);
    }
    let mut loaded = lc3::load(units, build.code().settings)?;
    loaded.level_refusal = referee.as_ref().err().cloned();
    if let (Ok(layout), Some(own)) = (layout, lc3::interactive_mut(&mut *loaded.debugger)) {
        let is_defined = |name| layout.address_of(own.machine().program(), name).is_some();
        let is_attempt = variant.tasks().all(|task| is_defined(task.name));
        loaded.stood_in = program_3::stand_in_but_for(None, &mut own.debugger, layout);
        loaded.unwritten = unwritten(own.machine().program(), &layout);
        (loaded.unwritten).retain(|(name, _)| !loaded.stood_in.contains(name));
        // Another game may keep the same jungle, and is not bound by these rules.
        let referee = referee.ok().flatten().filter(|_| is_attempt);
        loaded.follower = Some(Box::new(JungleFollower { layout, referee }));
    }
    Ok(loaded)
}

/// Whether the files hold a Save Simba program but no list for it to load.
pub fn lacks_jungle(units: &[Unit]) -> bool {
    let mut blocks = units.iter().flat_map(|unit| &unit.assembly.blocks);
    head_before_drawing(units).is_some_and(|head| !blocks.any(|block| block.contains(head)))
}

/// What `BLOCKS` holds, found without labels: it comes just before the drawing in `GRID`.
pub(super) fn head_before_drawing(units: &[Unit]) -> Option<u16> {
    let drawing = b"+-+-+-+-+-+-+-+-+\0| | | | | | | | |\0".map(u16::from);
    let mut blocks = units.iter().flat_map(|unit| &unit.assembly.blocks);
    let head = blocks.find_map(|block| {
        let mut stretches = block.words.windows(1 + drawing.len());
        Some(stretches.find(|words| words[1..] == drawing)?[0])
    });
    head.filter(|head| USER_MEMORY.contains(head))
}

/// The routines that are still stubs, in the order of a report.
fn unwritten(program: &Program, layout: &JungleLayout) -> Vec<(&'static str, Place)> {
    let stubs = layout.variant.routines.iter().filter_map(|routine| {
        let address = layout.address_of(program, routine.name)?;
        let place = program
            .place_of(address)
            .filter(|_| is_stub(program, address))?;
        Some((routine.name, place))
    });
    stubs.collect()
}

/// Drops the blocks that hold nothing but the files' own lists. A block with anything else in it
/// stays, since the program may need that.
pub(crate) fn drop_lists(units: &mut [Unit], head: u16) {
    let mut listed = vec![head];
    for own in units.iter() {
        // Each block may have an object file of its own, so a list may continue in another file.
        let word = |address| {
            let mut all = [own].into_iter().chain(units.iter());
            all.find_map(|unit| word_at(&unit.assembly, address))
        };
        let mut next = word_at(&own.assembly, head);
        for _ in 0..list::MAX_NODES {
            let Some(node @ 1..) = next else { break };
            listed.extend((0..list::NODE_WORDS).map(|offset| node.wrapping_add(offset)));
            next = word(node);
        }
    }
    let is_listed = |address| listed.contains(&(address as u16));
    for unit in units {
        unit.retain_blocks(|block| block.holds_code() || !block.addresses().all(is_listed));
    }
}

/// Without the board a program loads a list of its own. Several would overlap, so only one stays,
/// and a file that is only a jungle counts before a jungle at the end of a program.
fn keep_one_list(units: &mut [Unit], head: u16) {
    let has_list = |&index: &usize| word_at(&units[index].assembly, head).is_some();
    let mut holders: Vec<usize> = (0..units.len()).filter(has_list).collect();
    holders.sort_by_key(|&index| lc3::is_program(&units[index]));
    for &index in holders.iter().skip(1) {
        drop_lists(&mut units[index..=index], head);
    }
}

fn withheld(reason: &str) -> String {
    format!("This program runs without the board, because {reason}.")
}

/// Puts the board's list in the files, or says why not and leaves them alone.
fn feed(units: &mut Vec<Unit>, layout: &JungleLayout, level: &Level) -> Result<Referee, String> {
    if level.rules == Rules::BLOCKS {
        return Err(withheld(
            "the board is for Blocks and the program needs a jungle",
        ));
    }
    if !layout.variant.has_lives() && level.board.find(Piece::Friend).next().is_some() {
        return Err(withheld(
            "the board has friends and the program does not count lives",
        ));
    }
    let referee = Referee::new(*layout, &level.board).map_err(|lack| withheld(&lack.message))?;
    let mut fed = units.clone();
    drop_lists(&mut fed, layout.head);
    add_list(&mut fed, layout.head, &level.board)
        .ok_or_else(|| withheld("memory has no room for the jungle's list"))?;
    *units = fed;
    Ok(referee)
}

/// Lays the nodes in the first gap after the head pointer, as `Jungle.asm` would have them.
fn add_list(units: &mut Vec<Unit>, head: u16, board: &Board) -> Option<()> {
    let size = list::pieces(board).len() * usize::from(list::NODE_WORDS);
    let blocks = || units.iter().flat_map(|unit| &unit.assembly.blocks);
    let is_free = |&start: &usize| {
        let holds = |address| (start..start + size).contains(&address);
        start >= USER_MEMORY.start.into()
            && start + size <= USER_MEMORY.end.into()
            && !holds(head.into())
            && !blocks().any(|b| holds(b.origin.into()) || b.contains(start as u16))
    };
    let ends = blocks().map(|block| block.addresses().end);
    let starts = [usize::from(head) + 1, USER_MEMORY.start.into()];
    let first = starts
        .into_iter()
        .chain(ends)
        .take(MAX_GAPS_TRIED)
        .find(is_free)? as u16;
    let mut added = vec![Block::new(
        first,
        list::packed(board, first),
        WordKind::Data,
    )];
    let mut blocks = units.iter_mut().flat_map(|unit| &mut unit.assembly.blocks);
    match blocks.find(|block| block.contains(head)) {
        Some(block) => {
            let index = usize::from(head - block.origin);
            (block.words[index], block.kinds[index]) = (first, WordKind::Data);
        }
        None => added.push(Block::new(head, vec![first], WordKind::Data)),
    }
    units.push(Unit::from_blocks("the board", added));
    Some(())
}

/// Trying a gap looks at every block, and a file may have thousands of blocks, so few are tried.
const MAX_GAPS_TRIED: usize = 64;
