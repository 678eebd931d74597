//! Writes the lines of a CSV file.

use csv::{QuoteStyle, Terminator, WriterBuilder};

/// Excel reads a file as UTF-8 only if it starts with this.
pub(crate) const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// A line that a spreadsheet shows as it is. Some spreadsheets also split a line at semicolons or
/// tabs, so those are quoted like commas. `csv` has no setting for that, so it goes cell by cell.
pub(crate) fn line(cells: &[String]) -> String {
    let cell = |text: &String| match as_text(text) {
        text if text.contains([',', ';', '"', '\t', '\r', '\n']) => {
            record([text], b',', QuoteStyle::Always).trim_end().into()
        }
        text => text,
    };
    record(cells.iter().map(cell), b',', QuoteStyle::Never)
}

/// An apostrophe keeps a cell from being run as a formula.
pub(crate) fn as_text(text: &str) -> String {
    let is_formula =
        text.starts_with(['\t', '\r', '\n']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

pub(crate) fn record(
    cells: impl IntoIterator<Item = impl AsRef<[u8]>>,
    separator: u8,
    quotes: QuoteStyle,
) -> String {
    let mut bytes = Vec::new();
    (WriterBuilder::new().quote_style(quotes))
        .delimiter(separator)
        .terminator(Terminator::CRLF)
        .from_writer(&mut bytes)
        .write_record(cells)
        .expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("the cells are text")
}
