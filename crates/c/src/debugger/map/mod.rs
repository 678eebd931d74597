//! A map of memory: the calls, the blocks of the heap, and what each pointer points to.
//!
//! Each object is on it once. Its size does not depend on the program's, since what is far from
//! the variables is left out until [`More`] asks for it.

mod heap;
mod name;
mod parts;
mod survey;

use gridstep_language::Place;

use super::Debugger;
pub use name::Name;

/// Gives the number that a line has in the editor, which may differ from the program's. A deleted line has none.
pub type LineNow<'a> = &'a dyn Fn(Place) -> Option<usize>;

/// The title of a block of the heap that is gone.
pub const FREED: &str = "freed";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MemoryMap {
    /// The globals, then the calls from the outermost in, then the blocks.
    pub areas: Vec<Area>,
    pub parts: Vec<Part>,
    /// The calls that are left out, which come just after the outermost.
    pub calls_left_out: usize,
    pub blocks_left_out: usize,
    /// How many blocks of the heap no pointer leads to, whether or not they are on the map.
    pub lost_blocks: usize,
}

/// The variables of one call, or one block of memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Area {
    pub id: AreaId,
    pub kind: AreaKind,
    /// A function's name, a block's type, or what has become of the block.
    pub title: String,
    /// Where it came from, such as "allocated on line 9".
    pub origin: String,
    /// The index of the part that is the whole of it.
    pub whole: usize,
}

/// It is the same at every step for as long as the area lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AreaId {
    Globals,
    /// By its depth, and the step of the statement that made it.
    Call(usize, u64),
    Object(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AreaKind {
    Globals,
    OuterCall,
    InnermostCall,
    Heap,
    /// A block of the heap that no pointer leads to.
    Lost,
    /// A freed block or an ended variable, to which something still points.
    Gone,
    /// Anything else that is pointed to, such as a string constant.
    Other,
}

impl AreaKind {
    pub fn is_frame(self) -> bool {
        matches!(self, Self::Globals | Self::OuterCall | Self::InnermostCall)
    }
}

/// A variable, a block, or a member or an item of one.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub area: usize,
    /// What it is called within the part around it: a name or an index.
    pub label: String,
    pub name: Name,
    pub type_name: String,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Unset,
    Value(String),
    Pointer(Pointer),
    Members(Vec<usize>),
    Items {
        items: Vec<usize>,
        /// The string that they spell, in quotes.
        string: Option<String>,
        are_pointers: bool,
    },
    /// A stretch that is left out, with what is known of it.
    Folded(String, More),
    /// Where a pointer leads, but there is no memory: after an array's last item, or in what is gone.
    Nothing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pointer {
    /// `None` if it was never set.
    pub address: Option<u64>,
    pub target: Target,
    /// Whether it is a member that points to its own kind of struct, as `next` does.
    pub is_link: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Unset,
    Null,
    Part(usize),
    /// A block that is left out.
    Folded(More),
    /// A function or a file.
    Named(String),
    /// Somewhere that must not be used.
    Invalid(String),
}

/// A request to show something that was left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum More {
    Calls,
    Blocks,
    /// This block, and those that follow from it.
    From(u64),
    /// The items of this size from this address on.
    Items(u64, u64),
}

impl Part {
    pub fn children(&self) -> &[usize] {
        match &self.content {
            Content::Members(children)
            | Content::Items {
                items: children, ..
            } => children,
            _ => &[],
        }
    }

    pub fn pointer(&self) -> Option<&Pointer> {
        match &self.content {
            Content::Pointer(pointer) => Some(pointer),
            _ => None,
        }
    }

    /// What would show that which it stands for.
    pub fn more(&self) -> Option<More> {
        match (&self.content, self.pointer().map(|pointer| &pointer.target)) {
            (Content::Folded(_, more), _) | (_, Some(Target::Folded(more))) => Some(*more),
            _ => None,
        }
    }

    /// The part that it points to.
    pub fn target(&self) -> Option<usize> {
        match self.pointer()?.target {
            Target::Part(part) => Some(part),
            _ => None,
        }
    }
}

impl MemoryMap {
    /// The parts within a part that have no parts of their own, in order.
    pub fn leaves(&self, part: usize) -> Vec<usize> {
        match &self.parts[part].content {
            Content::Members(inner) | Content::Items { items: inner, .. } => {
                inner.iter().flat_map(|&it| self.leaves(it)).collect()
            }
            _ => vec![part],
        }
    }
}

impl Debugger {
    pub fn memory_map(&self, more: &[More], line_now: LineNow) -> MemoryMap {
        survey::map(&self.machine, more, line_now)
    }
}
