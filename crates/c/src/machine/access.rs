//! Judges an access to memory that is not plainly fine, and says what is wrong with it.

use std::cmp::Ordering;

use gridstep_text::{grouped, quote};

use super::{Kind, Object, State, Word};
use crate::front::quote_code;
use crate::library::RawFinding;
use crate::program::{Access, Followed, Length, Op, Part, Reg, pointer};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Read,
    Write,
}

/// A run is stopped at this many reads in a row, each further outside an object than the last.
const STRAY_LIMIT: u64 = 1_000;

/// Such reads by one instruction.
#[derive(Clone, Default)]
pub struct Straying {
    tag: u32,
    distance: u64,
    count: u64,
}

/// A subscript that is outside its array.
struct Stray {
    noun: &'static str,
    lowest: i64,
    highest: i64,
}

impl State {
    /// The address of an access, after any finding. For a read it may be outside its object.
    pub(super) fn reach(
        &mut self,
        address: Reg,
        offset: u32,
        size: usize,
        reach: Reach,
    ) -> Result<u64, RawFinding> {
        let word = self.get(address);
        let address = word.bits.wrapping_add(offset.into());
        self.check_set(word, |this| {
            format!("{} uses it to find a place in memory", this.expression())
        });
        let Some(object) = self.memory.live(address) else {
            return Err(self.bad_access(word));
        };
        let is_inside = object.range(address, size).is_some();
        let is_text = object.kind == Kind::Text;
        if is_inside && !is_text && word.flaw != Word::ASTRAY {
            return Ok(address);
        }
        let followed = self.access().and_then(|access| access.pointer);
        if !is_inside
            && followed.is_some_and(|followed| is_two_numbers(self.get(followed.pointer).bits))
        {
            return Err(self.bad_access(word));
        }
        let writes = reach == Reach::Write || self.access().is_some_and(|access| access.writes);
        if writes && is_text {
            return Err(constant_written(&self.expression()));
        }
        if writes && !is_inside {
            let (message, help) = self.out_of_bounds(address, size, "this would write");
            return Err(RawFinding::new("out-of-bounds", message, help));
        }
        if !is_inside {
            self.check_straying(address, size)?;
        }
        if !is_inside || word.flaw == Word::ASTRAY {
            self.warn("out-of-bounds", |this| {
                this.out_of_bounds(address, size, "this reads")
            });
        }
        Ok(address)
    }

    fn access(&self) -> Option<&Access> {
        self.program.accesses.get(&self.pc)
    }

    /// The values of the indexes in the access under way.
    pub(super) fn indexes(&self) -> Vec<i64> {
        let parts = self.access().into_iter().flat_map(|access| &access.parts);
        let value = |part: &Part| match part {
            Part::Subscript { index, .. } => Some(self.get(*index).bits as i64),
            _ => None,
        };
        parts.filter_map(value).collect()
    }

    /// Stops a loop whose reads go ever further from their object.
    fn check_straying(&mut self, address: u64, size: usize) -> Result<(), RawFinding> {
        let (tag, distance) = (
            pointer::tag(address),
            pointer::offset(address).unsigned_abs(),
        );
        let run = self.strays.entry(self.pc).or_default();
        let count = match distance.cmp(&run.distance) {
            Ordering::Equal if tag == run.tag => run.count,
            Ordering::Greater if tag == run.tag => run.count + 1,
            _ => 1,
        };
        *run = Straying {
            tag,
            distance,
            count,
        };
        if count < STRAY_LIMIT {
            return Ok(());
        }
        let (expression, count) = (self.expression(), grouped(count));
        let message = format!(
            "{expression} has read {count} places in a row {}",
            self.beyond(address, size)
        );
        let help = "make the loop stop at the end of the array, even if it has not found what it looks for";
        Err(RawFinding::new("out-of-bounds", message, help))
    }

    /// The expression with its indexes' values, unless they add nothing to what was written.
    fn spelled_out(&self, written: &str, parts: &[Part]) -> Option<String> {
        let has_index = parts
            .iter()
            .any(|part| matches!(part, Part::Subscript { .. }));
        let values = with_values(parts, &self.indexes());
        (has_index && values != written).then_some(values)
    }

    fn stray(&self, access: &Access, object: &Object) -> Option<Stray> {
        let is_subscript = |at: Option<usize>| {
            matches!(
                at.and_then(|at| access.parts.get(at)),
                Some(Part::Subscript { .. })
            )
        };
        let own_parts = access.pointer.map_or(0, |followed| followed.before);
        let mut parts = access.parts.iter().enumerate().skip(own_parts);
        parts.find_map(|(at, part)| {
            let Part::Subscript { index, length } = *part else {
                return None;
            };
            let (lowest, end) = match length {
                Length::Fixed(length) => (0, length.into()),
                Length::Variable(length) => (0, self.get(length).bits as i64),
                Length::Unknown { base, stride } => {
                    let (start, stride) = (pointer::offset(self.get(base).bits), i64::from(stride));
                    let room = object.bytes.len() as i64 - start;
                    (-start.checked_div(stride)?, room.div_euclid(stride))
                }
            };
            let around = [
                at.checked_sub(2),
                at.checked_sub(1),
                Some(at + 1),
                Some(at + 2),
            ];
            let noun = match around.map(is_subscript) {
                [_, false, true, false] => "rows",
                [false, true, false, _] => "columns",
                _ => "indexes",
            };
            let is_stray = lowest < end && !(lowest..end).contains(&(self.get(index).bits as i64));
            is_stray.then_some(Stray {
                noun,
                lowest,
                highest: end - 1,
            })
        })
    }

    fn out_of_bounds(&self, address: u64, size: usize, does: &str) -> (String, String) {
        let written = self.expression();
        let found = self.access().zip(self.memory.live(address));
        let found = found.filter(|_| self.written_pc() == self.pc);
        let values = found.and_then(|(access, _)| self.spelled_out(&written, &access.parts));
        let stray = found.and_then(|(access, object)| self.stray(access, object));
        let Some(Stray {
            noun,
            lowest,
            highest,
        }) = stray
        else {
            let subject = match values {
                Some(values) => format!("{written} is {values}, which"),
                None => written,
            };
            let message = format!("{subject} reaches {}", self.beyond(address, size));
            let help =
                "check where the pointer starts and stops, and that the memory is large enough";
            return (message, help.to_owned());
        };
        let range = format!("{noun} go from {lowest} to {highest}");
        let message = match values {
            Some(values) => format!("{written} is {values}, but {range}"),
            None => format!("{written} does not exist, as {range}"),
        };
        let is_inside = found.is_some_and(|(_, object)| object.range(address, size).is_some());
        let effect = match self.cell_name(address, size).filter(|_| is_inside) {
            Some(neighbour) => format!("this uses {} instead", quote(&neighbour)),
            None if is_inside => "this uses the memory next to it instead".to_owned(),
            None => format!("{does} outside {}", self.describe(address)),
        };
        (
            message,
            format!("{effect}; check the index before you use it"),
        )
    }

    /// "past the end of `name`, which has 8 bytes".
    pub(super) fn beyond(&self, address: u64, size: usize) -> String {
        let length = self
            .memory
            .live(address)
            .map_or(0, |object| object.bytes.len());
        let name = self.describe(address);
        match pointer::offset(address) {
            ..0 => format!("before the start of {name}"),
            0 if size > length => {
                let [size, length] =
                    [size, length].map(|count| gridstep_text::counted(count, "byte"));
                format!("{size} into {name}, which has only {length}")
            }
            _ => format!(
                "past the end of {name}, which has {}",
                gridstep_text::counted(length, "byte")
            ),
        }
    }

    /// What a message calls the object of an address.
    pub fn describe(&self, address: u64) -> String {
        match self.memory.remembered(address).map(|object| object.kind) {
            Some(Kind::Variable(index) | Kind::Local(index)) => {
                let name = self.program.variables[index].name.as_deref();
                name.map_or_else(|| "a value with no name".to_owned(), quote)
            }
            Some(Kind::Text) => "a string constant".to_owned(),
            Some(Kind::Heap(pc)) => match self.program.place(pc) {
                Some(place) => format!(
                    "the memory allocated on {}",
                    self.program.line_in_words(place)
                ),
                None => "the memory from `malloc`".to_owned(),
            },
            Some(Kind::Library(name)) => format!("the library's {}", quote(name)),
            Some(Kind::Nothing) | None => "memory".to_owned(),
        }
    }

    fn bad_access(&self, word: Word) -> RawFinding {
        let followed = self
            .access()
            .and_then(|access| Some((access, access.pointer?)));
        let Some((
            access,
            Followed {
                span,
                pointer,
                before,
            },
        )) = followed
        else {
            return self.bad_pointer(&format!("a pointer in {}", self.expression()), word);
        };
        let written = self.program.quote_span(Some(span), "");
        let name = match self.spelled_out(&written, &access.parts[..before]) {
            Some(values) => format!("{written}, which is {values},"),
            None => written,
        };
        self.bad_pointer(&name, self.get(pointer))
    }

    /// The fault for following a pointer to no live object.
    pub(super) fn bad_pointer(&self, name: &str, word: Word) -> RawFinding {
        let address = word.bits;
        let ended = self
            .memory
            .remembered(address)
            .and_then(|object| object.ended);
        let (state, help) = match self.memory.occupant(address).map(|object| object.kind) {
            _ if word.origin().is_some() => (
                "points nowhere, as it was never set".to_owned(),
                "make it point to a variable with `&`, or to memory from `malloc`",
            ),
            _ if address == 0 => (
                "is `NULL`, so there is nothing there to use".to_owned(),
                "check for `NULL` first, or make it point to something",
            ),
            Some(Kind::Heap(_)) if was_issued(address) => (
                match ended.and_then(|pc| self.program.place(pc)) {
                    Some(place) => {
                        format!(
                            "points to memory that was freed on {}",
                            self.program.line_in_words(place)
                        )
                    }
                    None => "points to memory that was freed".to_owned(),
                },
                "free memory only once, after its last use",
            ),
            Some(Kind::Local(_)) if was_issued(address) => {
                let variable = self.describe(address);
                match ended.map(|pc| self.program.code[pc as usize]) {
                    Some(Op::Expire { .. }) => (
                        format!("points to {variable}, whose block has ended"),
                        "declare the variable outside the block, or keep its value in place of its address",
                    ),
                    Some(_) => (
                        format!("points to {variable}, whose function has returned"),
                        "have the caller pass in the variable, or use `malloc`",
                    ),
                    None => (
                        "points to a variable whose block or function has ended".to_owned(),
                        "declare the variable where it lasts for long enough, or use `malloc`",
                    ),
                }
            }
            _ => (
                format!(
                    "is the number {}, which is not the address of any variable",
                    address as i64
                ),
                "check for a missing `&`, or for a number that is used as a pointer",
            ),
        };
        RawFinding::new("bad-pointer", format!("{name} {state}"), help)
    }
}

/// The parts of an access, with each index's value in its place.
pub fn with_values(parts: &[Part], indexes: &[i64]) -> String {
    let (mut text, mut indexes) = (String::new(), indexes.iter());
    for (at, part) in parts.iter().enumerate() {
        text = match part {
            Part::Text(more) => text + more,
            Part::Star if at + 1 == parts.len() => format!("*{text}"),
            Part::Star => format!("(*{text})"),
            Part::Subscript { .. } => format!("{text}[{}]", indexes.next().unwrap_or(&0)),
        };
    }
    quote_code(&text)
}

/// Whether an address is near enough to its slot's start to have been a real one.
fn was_issued(address: u64) -> bool {
    pointer::offset(address).unsigned_abs() < 1 << 27
}

/// Two `int`s that are read as a pointer may name an object, but are nowhere near it.
fn is_two_numbers(address: u64) -> bool {
    (address as i32).unsigned_abs() < 1 << 27
}

pub fn constant_written(subject: &str) -> RawFinding {
    let message = format!("{subject} would change a string constant, which cannot be changed");
    let help = "keep the text in an array instead, as in `char text[] = \"…\";`";
    RawFinding::new("bad-pointer", message, help)
}
