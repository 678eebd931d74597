//! What a terminal would show for a program's output: tabs, backspace, and the ANSI sequences
//! that clear, move and colour.

use gridstep_language::Language;
use vte::{Params, Parser, Perform};

/// A cursor sequence cannot reach past these, so no output can make the screen huge.
const LAST_ROW: usize = 99;
const LAST_COLUMN: usize = 199;
/// Each run is an element in the page, so those before the last of these are joined as plain text.
const MOST_RUNS: usize = 5_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// One of the eight ANSI colours.
    pub colour: Option<u8>,
    pub background: Option<u8>,
    pub bold: bool,
    /// The character has no picture and no effect, so its code is drawn in its place.
    pub is_control: bool,
}

/// The screen's text, in runs of one style.
pub fn show(output: &str) -> Vec<(Style, String)> {
    let mut screen = Terminal::default();
    Parser::new().advance(&mut screen, output.as_bytes());
    screen.line();
    let mut runs: Vec<(Style, String)> = Vec::new();
    let cells = screen.lines.iter().enumerate().flat_map(|(row, line)| {
        (row > 0)
            .then_some(('\n', Style::default()))
            .into_iter()
            .chain(line.iter().copied())
    });
    for (character, style) in cells {
        match runs.last_mut() {
            _ if style.is_control => runs.push((style, format!("x{:02X}", u32::from(character)))),
            Some((last, _)) if last.is_control => runs.push((style, character.into())),
            Some((last, text)) if *last == style || character == '\n' => text.push(character),
            _ => runs.push((style, character.into())),
        }
    }
    if runs.len() > MOST_RUNS {
        let earlier = runs.drain(..runs.len() - MOST_RUNS).map(|(_, text)| text);
        let plain = (Style::default(), earlier.collect());
        runs.insert(0, plain);
    }
    runs
}

/// What to say of a character with no picture, which is usually a number that was printed as it is.
pub fn advice(shown: &[(Style, String)], language: Language) -> Option<String> {
    let code = shown.iter().find(|(style, _)| style.is_control);
    // The number 9 is a tab, which is seldom meant where it is all that a line holds.
    let has_lone_tab = || {
        shown
            .iter()
            .any(|(_, text)| text.lines().any(|line| line == "\t"))
    };
    let (code, kind) = match code {
        Some((_, code)) => (&**code, "a character with no picture"),
        None if language == Language::Lc3 && has_lone_tab() => ("x09", "a tab"),
        None => return None,
    };
    let digit = code
        .strip_prefix("x0")
        .and_then(|digit| digit.parse::<u8>().ok());
    let help = match (language, digit) {
        (Language::C, _) => "To print a number, use `printf` with `%d`.".into(),
        (Language::Lc3, Some(digit)) => {
            format!("To print the digit {digit}, add x30 to it before `OUT`.")
        }
        (Language::Lc3, None) => {
            "To print a number, add x30 to each of its digits, and `OUT` them in turn.".into()
        }
    };
    Some(format!("`{code}` is {kind}. {help}"))
}

#[derive(Default)]
struct Terminal {
    lines: Vec<Vec<(char, Style)>>,
    row: usize,
    column: usize,
    style: Style,
}

impl Terminal {
    fn line(&mut self) -> &mut Vec<(char, Style)> {
        if self.lines.len() <= self.row {
            self.lines.resize(self.row + 1, Vec::new());
        }
        &mut self.lines[self.row]
    }

    /// Moves on by `count`, but not past `last` unless printing has already gone there.
    fn onward(from: usize, count: usize, last: usize) -> usize {
        (from + count).min(last.max(from))
    }

    fn restyle(&mut self, codes: &[u16]) {
        let style = &mut self.style;
        for &code in codes {
            let colour = Some((code % 10) as u8);
            match code {
                0 => *style = Style::default(),
                1 | 22 => style.bold = code == 1,
                30..=37 | 90..=97 => style.colour = colour,
                40..=47 | 100..=107 => style.background = colour,
                39 => style.colour = None,
                49 => style.background = None,
                // What follows these is a finer colour, and not more codes.
                38 | 48 => break,
                _ => {}
            }
        }
    }
}

impl Perform for Terminal {
    fn print(&mut self, character: char) {
        let style = Style {
            is_control: character.is_control() && character != '\t',
            ..self.style
        };
        let (column, cell) = (self.column, (character, style));
        let line = self.line();
        if line.len() <= column {
            line.resize(column + 1, (' ', Style::default()));
        }
        line[column] = cell;
        self.column += 1;
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\n' => (self.row, self.column) = (self.row + 1, 0),
            b'\r' => self.column = 0,
            // With nothing to go back over, it is more likely the number 8, and so is drawn.
            b'\x08' if !self.line().is_empty() => self.column = self.column.saturating_sub(1),
            // A tab is kept as it is, so that copied text is exact. The browser finds the tab stop.
            _ => self.print(byte.into()),
        }
    }

    fn csi_dispatch(&mut self, params: &Params, _: &[u8], _: bool, action: char) {
        let codes: Vec<u16> = params.iter().flatten().copied().collect();
        let count = |index: usize| {
            codes
                .get(index)
                .map_or(1, |&count| usize::from(count).max(1))
        };
        let column = self.column;
        match (action, codes.first().copied().unwrap_or(0)) {
            ('m', _) => self.restyle(&codes),
            ('H' | 'f', _) => {
                self.row = (count(0) - 1).min(LAST_ROW);
                self.column = (count(1) - 1).min(LAST_COLUMN);
            }
            ('A', _) => self.row = self.row.saturating_sub(count(0)),
            ('B', _) => self.row = Self::onward(self.row, count(0), LAST_ROW),
            ('C', _) => self.column = Self::onward(column, count(0), LAST_COLUMN),
            ('D', _) => self.column = column.saturating_sub(count(0)),
            ('K', 0) => self.line().truncate(column),
            ('K', 2) => self.line().clear(),
            ('J', 0) => {
                self.line().truncate(column);
                self.lines.truncate(self.row + 1);
            }
            ('J', 2) => (self.lines, self.row, self.column) = (Vec::new(), 0, 0),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(output: &str) -> String {
        show(output).into_iter().map(|(_, text)| text).collect()
    }

    #[test]
    fn control_characters_and_sequences_move_the_cursor() {
        for (output, shown) in [
            ("\na\tb \n", "\na\tb \n"),
            ("ab\x08c\r\n", "ac\n"),
            ("a\x05\0\nb", "ax05x00\nb"),
            ("old\n\x1b[2J\x1b[H\x1b[3Jnew", "new"),
            ("abc\ndef\x1b[Hx\x1b[K", "x\ndef"),
            ("\x1b[2;3Hx\x1b[Ay", "   y\n  x"),
        ] {
            assert_eq!(text(output), shown);
        }
    }

    #[test]
    fn only_lc3_is_told_to_add_x30() {
        let said = |output: &str, language| advice(&show(output), language);
        for digit in 0..10 {
            let words = said(&format!("{}\nHalting", char::from(digit)), Language::Lc3).unwrap();
            assert!(words.ends_with(&format!("the digit {digit}, add x30 to it before `OUT`.")));
        }
        assert!(
            said("\x0C", Language::Lc3)
                .unwrap()
                .contains("each of its digits")
        );
        assert_eq!(
            said("\x05", Language::C).unwrap(),
            "`x05` is a character with no picture. To print a number, use `printf` with `%d`."
        );
        assert_eq!(said("a\tb\x08\n", Language::Lc3), None);
    }

    #[test]
    fn colours_last_until_they_are_reset() {
        let red = Style {
            colour: Some(1),
            bold: true,
            ..Style::default()
        };
        assert_eq!(
            show("\x1b[1;31ma\x1b[mb"),
            [(red, "a".into()), (Style::default(), "b".into())]
        );
    }

    #[test]
    fn a_flood_of_styles_keeps_its_text_in_few_runs() {
        let flood = "\x05\n".repeat(MOST_RUNS);
        assert_eq!(show(&flood).len(), MOST_RUNS + 1);
        assert_eq!(text(&flood), "x05\n".repeat(MOST_RUNS));
    }

    #[test]
    fn the_cursor_cannot_make_the_screen_huge() {
        assert!(text(&"\x1b[9999B\x1b[9999Cx".repeat(100)).len() < 1000);
    }
}
