//! From the files in the editor and the board on the page to a program that is ready to run.

use gridstep_grid::{Board, Level, Piece, Rules};
use gridstep_lc3::isa::USER_MEMORY;
use gridstep_lc3::{Block, Debugger, Diagnostic, Program, Unit, WordKind};

use crate::simba::layout::{defines_grid, word_at};
use crate::{Code, Layout, Referee, SourceFile, list};

pub struct Loaded {
    /// Paused before the first instruction. Its program's units are the files in their order, and
    /// then one more for the board's list, if the program was given it.
    pub debugger: Debugger,
    /// Where the program keeps its jungle, if it has one: see [`Scene::read`](crate::Scene::read).
    pub layout: Option<Layout>,
    pub feed: Feed,
}

/// Whether the program was given the board as its jungle.
pub enum Feed {
    /// The program is not about a jungle, and runs as it is.
    Unrelated,
    /// The program runs as it is, with its own list if it has one. The sentence says why.
    Withheld(String),
    /// The board is the list that the program loads. Run it through this referee.
    Fed(Box<Referee>),
}

/// An error in one of the files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    /// An index into [`Code::files`].
    pub file: usize,
    pub diagnostic: Diagnostic,
}

/// Assembles and links the files, with the level's board in place of their own jungle.
///
/// The errors are all those of every file, or else the one that keeps them from linking.
pub fn load(code: &Code, level: &Level) -> Result<Loaded, Vec<FileError>> {
    load_units(
        code.files.iter().map(SourceFile::unit).collect(),
        code.settings,
        level,
    )
}

/// As [`load`], for files that have been assembled already.
pub fn load_units(
    mut units: Vec<Unit>,
    settings: gridstep_document::Settings,
    level: &Level,
) -> Result<Loaded, Vec<FileError>> {
    errors_in(&units)?;
    let found = Layout::find(&units, None);
    let feed = match &found {
        Ok(layout) => match feed(&mut units, layout, level) {
            Ok(referee) => Feed::Fed(referee.into()),
            Err(reason) => Feed::Withheld(reason),
        },
        Err(reason) if units.iter().any(is_about_a_jungle) => Feed::Withheld(withheld(reason)),
        Err(_) if lacks_jungle(&units) && !units.iter().any(defines_grid) => Feed::Withheld(
            "This program needs a jungle, and an object file cannot use the board. \
            Open its .asm file instead, or add its jungle, such as Jungle.obj."
                .into(),
        ),
        Err(_) => Feed::Unrelated,
    };
    Ok(Loaded {
        debugger: Debugger::new(link(units)?, settings.into()),
        layout: found.ok(),
        feed,
    })
}

/// Whether the files hold a Save Simba program but no list for it to load. An object file has no
/// labels, so the program is known by the drawing in `GRID`, which `BLOCKS` comes just before.
pub fn lacks_jungle(units: &[Unit]) -> bool {
    let drawing = b"+-+-+-+-+-+-+-+-+\0| | | | | | | | |\0".map(u16::from);
    let blocks = || units.iter().flat_map(|unit| &unit.assembly.blocks);
    let head = blocks().find_map(|block| {
        let mut stretches = block.words.windows(1 + drawing.len());
        Some(stretches.find(|words| words[1..] == drawing)?[0])
    });
    head.is_some_and(|head| {
        USER_MEMORY.contains(&head) && !blocks().any(|block| block.contains(head))
    })
}

pub(crate) fn errors_in(units: &[Unit]) -> Result<(), Vec<FileError>> {
    let mut errors = Vec::new();
    for (file, unit) in units.iter().enumerate() {
        let own = unit.assembly.diagnostics.iter().filter(|d| d.is_error());
        errors.extend(
            own.cloned()
                .map(|diagnostic| FileError { file, diagnostic }),
        );
    }
    if errors.is_empty() {
        Ok(())
    } else {
        Err(errors)
    }
}

pub(crate) fn link(units: Vec<Unit>) -> Result<Program, Vec<FileError>> {
    Program::link(units).map_err(|error| {
        vec![FileError {
            file: error.file,
            diagnostic: *error.diagnostic,
        }]
    })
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

fn withheld(reason: &str) -> String {
    format!("This program runs without the board, because {reason}.")
}

fn is_about_a_jungle(unit: &Unit) -> bool {
    defines_grid(unit) && crate::Assignment::of(unit).is_some()
}

/// Puts the board's list in the files, or says why not and leaves them alone.
fn feed(units: &mut Vec<Unit>, layout: &Layout, level: &Level) -> Result<Referee, String> {
    if level.rules == Rules::BLOCKS {
        return Err(withheld(
            "the board is for Blocks and the program needs a jungle",
        ));
    }
    if !layout.assignment.has_lives() && level.board.find(Piece::Friend).next().is_some() {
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
