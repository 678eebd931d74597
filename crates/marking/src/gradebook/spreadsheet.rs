//! The marker's own record of a class, for Excel.

use gridstep_judge::{Part, Points};

use crate::cells::{self, BYTE_ORDER_MARK};
use crate::{Mark, Scheme};

/// A CSV file with a row for each student, and a column for each of these parts. Any notes come
/// first, above the headings, where they cannot be missed.
pub fn spreadsheet(
    marks: &[&Mark],
    scheme: &Scheme,
    columns: &[String],
    notes: &[String],
) -> String {
    let scored = Vec::from_iter(
        columns
            .iter()
            .filter(|name| scheme.points.of(name).is_some()),
    );
    let mut headings = Vec::from(["id", "name", "late", "attempts", "file"].map(String::from));
    headings.extend_from_slice(columns);
    headings.extend(scored.iter().map(|name| format!("{name} points")));
    headings.extend(
        [
            "score",
            "overridden",
            "fixed copy",
            "flags",
            "comment",
            "headline",
        ]
        .map(String::from),
    );

    let row = |mark: &&Mark| {
        let report = mark.report();
        let mut row = vec![
            mark.student.id.clone(),
            mark.student.name.clone(),
            yes_or_no(mark.is_late()),
            mark.attempts().to_string(),
            mark.original().name.clone(),
        ];
        row.extend(
            (columns.iter()).map(|name| report.part(name).map_or("", Part::verdict).to_owned()),
        );
        let earned = |name: &&String| report.part(name).and_then(|part| scheme.earned(part));
        row.extend(scored.iter().map(|name| match report.needs_person {
            true => String::new(),
            false => Points::show(earned(name).unwrap_or(0)),
        }));
        row.extend([
            mark.score(scheme).map(Points::show).unwrap_or_default(),
            yes_or_no(mark.overridden.is_some()),
            yes_or_no(mark.fixed.is_some()),
            mark.flags().join(" "),
            mark.comment.clone(),
            report.headline(),
        ]);
        cells::line(&row)
    };
    let mut text = String::from(BYTE_ORDER_MARK);
    text.extend(notes.chunks(1).map(cells::line));
    text += &cells::line(&headings);
    text.extend(marks.iter().map(row));
    text
}

fn yes_or_no(is_so: bool) -> String {
    if is_so { "yes" } else { "no" }.into()
}
