//! The program's variables, as plain data to show.

use gridstep_language::Place;

use crate::ObjectKey;

/// A call that has not yet returned.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub function: String,
    pub place: Option<Place>,
    /// Those that are in scope.
    pub variables: Vec<Variable>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    pub name: String,
    /// What to watch or set it by. Outside the innermost call it begins with the call's depth, as
    /// `1:board` does.
    pub path: String,
    pub type_name: String,
    pub value: ShownValue,
}

/// A value, cut short where it is large or deep.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ShownValue {
    Unset,
    Scalar(String),
    /// A `char` array or a string, in quotes.
    Text(String),
    Pointer {
        /// Such as `NULL`, `&board[2][3]`, `freed memory` or `FILE blocks1.txt`.
        text: String,
        target: Option<Box<ShownValue>>,
    },
    Array {
        items: Vec<ShownValue>,
        left_out: usize,
    },
    Struct(Vec<(String, ShownValue)>),
}

/// The bytes of a variable or of a block of the heap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ArrayView {
    pub id: ObjectKey,
    pub name: String,
    /// `None` where a byte was never set.
    pub bytes: Vec<Option<u8>>,
    /// The object that each 8 bytes point into. It is empty for an array of numbers. In a struct or
    /// on the heap it is a guess, since numbers there may look like addresses.
    pub pointers: Vec<Option<ObjectKey>>,
}
