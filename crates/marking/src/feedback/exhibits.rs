//! A failing case's boards, values and output. None relies on a background, which printers leave out.

use gridstep_grid::rules::simba::{DRAWING_SIZE, Drawing};
use gridstep_grid::{Cell, Picture, Piece, SIZE};
use gridstep_judge::output::OutputMatch;
use gridstep_judge::{DisplayFigure, Displays, Exhibit, Figure, Value};
use gridstep_text::printable;
use maud::{Markup, html};

use super::prose;

pub(super) fn draw(exhibit: &Exhibit) -> Markup {
    html! {
        @match exhibit {
            Exhibit::Boards(figures) => div.boards {
                div.figures { @for Figure { caption, picture, note } in figures {
                    figure { figcaption { (caption) } (board(picture)) p.muted.note { @for item in note.split_inclusive(", ") { span { (prose(item.trim())) } " " } } }
                } }
                p.muted.legend { @for entry in legend(figures) { span { (prose(&entry)) } " " } }
            },
            Exhibit::Displays(displays) => div.boards {
                div.figures { @for DisplayFigure { caption, shapes } in displays.figures() {
                    figure {
                        figcaption { (caption) }
                        svg.display viewBox=(Displays::VIEW_BOX) role="img" aria-label=(caption) {
                            @for (colour, path) in shapes { path fill=(colour) d=(path) {} }
                        }
                    }
                } }
                p.muted { (displays.legend()) }
            },
            Exhibit::Values(values) => (table(values)),
            Exhibit::Text { caption, text } => div.figures.texts { (printed(&printable(caption), OutputMatch::Lines.shown(text, None))) },
            Exhibit::Output { expected, actual, compare } => div.figures.texts {
                @if let Some(expected) = expected { (printed("Expected output", compare.shown(expected, Some(actual)))) }
                (printed("What it printed", compare.shown(actual, expected.as_deref())))
            },
        }
    }
}

/// One unit is a line or a column of the [`Drawing`], so a cell is two wide.
fn board(picture: &Picture) -> Markup {
    let drawing = picture.drawing();
    let places = (0..DRAWING_SIZE).flat_map(|y| (0..DRAWING_SIZE).map(move |x| (y, x)));
    let is_stray = |place| (picture.strays.iter()).any(|stray| (stray.0, stray.1) == place);
    // A space shows as the gap that it leaves.
    let strays = || {
        picture
            .strays
            .iter()
            .filter(|stray| stray.2 != Picture::SPACE)
    };
    let wall = |(y, x): (usize, usize)| match drawing.0[y][x] {
        _ if is_stray((y, x)) => None,
        b'-' if x > 0 => Some(format!("M{} {y}h2", x - 1)),
        b'|' if y > 0 => Some(format!("M{x} {}v2", y - 1)),
        _ => None,
    };
    let is_notable =
        |cell: &Cell| picture.board[*cell] != Piece::Empty || picture.targets.contains(*cell);
    let notable = Vec::from_iter(Cell::all().filter(is_notable));
    let description = Vec::from_iter(notable.iter().map(|&cell| picture.describe(cell))).join("; ");
    html! {
        svg viewBox="-1.4 -1.4 18.4 18.4" role="img" aria-label=(printable(&description)) {
            rect.floor width=(2 * SIZE) height=(2 * SIZE) {}
            path.(if picture.trail.is_some() { "walls" } else { "lines" }) d=(String::from_iter(places.filter_map(wall))) {}
            @for index in 0..SIZE {
                text.axis x=(2 * index + 1) y="-0.8" { (index) }
                text.axis x="-0.8" y=(2 * index + 1) { (index) }
            }
            @for cell in notable {
                @let (y, x) = Drawing::place_of(cell);
                @if picture.targets.contains(cell) { circle.target cx=(x) cy=(y) r="0.85" {} }
                @if !is_stray((y, x)) { text x=(x) y=(y) { (char::from(drawing.0[y][x])) } }
            }
            @for (y, x, stray) in strays() {
                text.stray.axis[stray.chars().count() > 1] x=(x) y=(y) { (printable(stray)) }
            }
            @for (y, x) in &picture.faults {
                @let (width, height) = if strays().any(|stray| (stray.0, stray.1) == (*y, *x)) { (extent(1), extent(1)) } else { (extent(*x), extent(*y)) };
                rect.fault x=(x) y=(y) width=(width) height=(height) rx="0.2" transform={ "translate(-" (width / 2.0) " -" (height / 2.0) ")" } {}
            }
        }
    }
}

/// How wide a mark is along one axis. Cells are at the odd places, and walls at the even ones.
fn extent(place: usize) -> f32 {
    if place % 2 == 1 { 1.5 } else { 0.5 }
}

fn legend(figures: &[Figure]) -> Vec<String> {
    let mut entries = Vec::new();
    let pictures = || figures.iter().map(|figure| &figure.picture);
    for piece in pictures().flat_map(|picture| Cell::all().map(|cell| picture.board[cell])) {
        let entry = format!("`{}` {}", piece.symbol(), piece.name());
        if piece != Piece::Empty && !entries.contains(&entry) {
            entries.push(entry);
        }
    }
    if pictures().any(|picture| !picture.faults.is_empty()) {
        entries.push("A box marks what is wrong.".into());
    }
    entries
}

fn table(values: &[Value]) -> Markup {
    let has_expected = values.iter().any(|value| value.expected.is_some());
    html! {
        table.values {
            thead { tr { td {} @if has_expected { th scope="col" { "Expected" } } th scope="col" { (if has_expected { "Actual" } else { "Value" }) } } }
            tbody { @for value in values { tr.fail[value.is_wrong()] {
                th scope="row" { (prose(&value.name)) }
                @if has_expected { td { (prose(value.expected.as_deref().unwrap_or_default())) } }
                td { (prose(&value.actual)) @if value.is_wrong() { " (wrong)" } }
            } } }
        }
    }
}

fn printed(caption: &str, lines: Vec<(String, bool)>) -> Markup {
    html! {
        figure {
            figcaption { (caption) }
            pre {
                @if lines.is_empty() { "(nothing)" }
                // A browser drops a new line that comes straight after `<pre>`.
                @if lines.first().is_some_and(|(line, _)| line.is_empty()) { "\n" }
                @for (line, is_marked) in &lines {
                    @if *is_marked { mark { (printable(line)) } } @else { (printable(line)) }
                    "\n"
                }
            }
        }
    }
}
