//! Move scripts: from typed text to commands, keeping the place of each in the text.

use std::ops::Range;

use gridstep_text::quote;

use crate::rules::simba::QUIT_KEY;
use crate::{Direction, InputError, MAX_FILE_BYTES, MAX_MOVES, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Command {
    Go(Direction),
    /// A key that is no direction. Only [`Notation::Keys`] gives these.
    Key(char),
}

/// How a rule set's scripts are written. Both take direction words, arrows and `//` comments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Codes from a file: anything else is an error, and the script stops before it.
    Codes,
    /// Keys from a keyboard: any other character is a step too, which the game answers.
    Keys,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    rules: Rules,
    commands: Vec<Command>,
    ranges: Vec<Range<u32>>,
    problems: Vec<ScriptProblem>,
}

/// A piece of the script's text that needs a remark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptProblem {
    /// In bytes.
    pub range: Range<usize>,
    kind: ProblemKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ProblemKind {
    NotAMove,
    InvalidKey,
    TooManyMoves,
    TooMuchText,
}

/// The most problems that a script lists, beside the one that stops it.
pub const MAX_PROBLEMS: usize = 1000;

impl Script {
    /// Reads any text, in time linear in its length.
    pub fn parse(rules: Rules, text: &str) -> Self {
        let mut parser = Parser {
            script: Self {
                rules,
                commands: Vec::new(),
                ranges: Vec::new(),
                problems: Vec::new(),
            },
            stopped: false,
        };
        if text.len() > MAX_FILE_BYTES {
            parser.report(0..0, ProblemKind::TooMuchText);
            return parser.script;
        }
        for (offset, token) in tokens(text, rules.notation) {
            if parser.stopped && parser.script.problems.len() >= MAX_PROBLEMS {
                break;
            }
            parser.token(offset, token);
        }
        parser.script
    }

    /// The commands before the first error.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// Where a command stands in the text, in bytes.
    pub fn range(&self, index: usize) -> Option<Range<usize>> {
        let range = self.ranges.get(index)?;
        Some(range.start as usize..range.end as usize)
    }

    /// In the order of the text.
    pub fn problems(&self) -> &[ScriptProblem] {
        &self.problems
    }

    /// The problem that stops the script short, explained. `text` is what was parsed.
    pub fn error(&self, text: &str) -> Option<InputError> {
        let problem = self.problems.iter().find(|problem| problem.is_error())?;
        Some(problem.explain(text))
    }
}

impl ScriptProblem {
    /// Whether the script cannot run past it. Anything else is a hint.
    pub fn is_error(&self) -> bool {
        self.kind != ProblemKind::InvalidKey
    }

    /// `text` is what was parsed.
    pub fn explain(&self, text: &str) -> InputError {
        let found = text.get(self.range.clone()).unwrap_or_default();
        let lower = found.to_ascii_lowercase();
        let (message, help) = match self.kind {
            ProblemKind::NotAMove => (
                format!(
                    "found {}, expected a move: 1 left, 2 up, 3 right or 4 down",
                    quote(found)
                ),
                if lower.chars().all(|letter| "lurdijk".contains(letter)) {
                    "single letters are not used, since `l` is left in Sokoban and right in Save Simba: write the code, the word or an arrow".into()
                } else {
                    "write a code, a word such as `left`, or an arrow; `//` starts a comment".into()
                },
            ),
            ProblemKind::InvalidKey => (
                format!(
                    "{} is a step that the game answers with \"Invalid Input\"",
                    quote(found)
                ),
                if matches!(lower.as_str(), "i" | "j" | "k" | "l" | "q") {
                    format!("the game takes small letters only: write `{lower}`")
                } else {
                    "the keys are i up, j left, k down, l right and q quit; `//` starts a comment"
                        .into()
                },
            ),
            ProblemKind::TooManyMoves => (
                "the script passes the limit of 1,000,000 moves here".into(),
                "split it into shorter scripts".into(),
            ),
            ProblemKind::TooMuchText => (
                "the script is larger than the limit of 8 MB".into(),
                "split it into shorter scripts".into(),
            ),
        };
        InputError::new(message, help).at(text, self.range.start)
    }
}

/// The plainest script that gives these commands.
pub fn write(rules: Rules, commands: &[Command]) -> String {
    let mut text = String::new();
    for &command in commands {
        append(&mut text, rules, command);
    }
    text
}

/// Adds one command to the end of a script, starting a new line when the last is full.
pub fn append(text: &mut String, rules: Rules, command: Command) {
    const LINE_LENGTH: usize = 39;
    let line = &text[text.rfind('\n').map_or(0, |newline| newline + 1)..];
    if line.len() >= LINE_LENGTH || line.contains("//") {
        text.push('\n');
    } else if !line.is_empty() && !line.ends_with(char::is_whitespace) {
        text.push(' ');
    }
    text.push(rules.key_for(command));
}

/// Whether a character only stands between values, in a row of numbers or a list of codes.
pub(crate) fn separates_numbers(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';')
}

/// A line up to its `//` comment.
pub(crate) fn without_comment(line: &str) -> &str {
    line.split_once("//").map_or(line, |(before, _)| before)
}

/// The offset of `part`, which is a slice of `text`.
pub(crate) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The runs of text between separators and outside comments, with their offsets.
fn tokens(text: &str, notation: Notation) -> impl Iterator<Item = (usize, &str)> {
    let separates =
        move |c: char| separates_numbers(c) && (c != ';' || notation == Notation::Codes);
    text.split('\n')
        .flat_map(move |line| without_comment(line).split(separates))
        .filter(|token| !token.is_empty())
        .map(move |token| (offset_in(text, token), token))
}

struct Parser {
    script: Script,
    /// After an error, later text is still checked but gives no commands.
    stopped: bool,
}

impl Parser {
    fn token(&mut self, offset: usize, token: &str) {
        let rules = self.script.rules;
        let whole = offset..offset + token.len();
        let direction_of = |character: char| {
            let by_arrow = || Direction::ALL.into_iter().find(|d| d.arrow() == character);
            rules.direction_of(character).or_else(by_arrow)
        };
        if let Some(direction) =
            (Direction::ALL.into_iter()).find(|d| token.eq_ignore_ascii_case(d.word()))
        {
            return self.push(Command::Go(direction), whole);
        }
        // A misspelt word is one mistake, not one for each letter.
        if rules.notation == Notation::Codes && token.contains(char::is_alphabetic) {
            return self.report(whole, ProblemKind::NotAMove);
        }
        for (index, character) in token.char_indices() {
            let range = offset + index..offset + index + character.len_utf8();
            match (direction_of(character), rules.notation) {
                (Some(direction), _) => self.push(Command::Go(direction), range),
                (None, Notation::Codes) => self.report(range, ProblemKind::NotAMove),
                (None, Notation::Keys) => {
                    self.push(Command::Key(character), range.clone());
                    if character != QUIT_KEY && !self.stopped {
                        self.report(range, ProblemKind::InvalidKey);
                    }
                }
            }
        }
    }

    fn push(&mut self, command: Command, range: Range<usize>) {
        if self.stopped {
            return;
        }
        if self.script.commands.len() == MAX_MOVES {
            return self.report(range, ProblemKind::TooManyMoves);
        }
        self.script.commands.push(command);
        (self.script.ranges).push(range.start as u32..range.end as u32);
    }

    fn report(&mut self, range: Range<usize>, kind: ProblemKind) {
        let problem = ScriptProblem { range, kind };
        let stops = problem.is_error() && !self.stopped;
        self.stopped |= stops;
        if stops || self.script.problems.len() < MAX_PROBLEMS {
            self.script.problems.push(problem);
        }
    }
}
