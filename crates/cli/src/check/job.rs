//! Turns a call into its students, their assignment and what each part is worth.

use std::slice;
use std::sync::Arc;

use gridstep_judge::{Assignment, Options, Points};
use gridstep_marking::sheet::Footer;
use gridstep_marking::{Class, ClassError, Credit, Grouping, Scheme, Student, Survey, System};
use gridstep_text::counted;

use super::{Check, gather, gradescope, words};
use crate::CommandError;
use crate::exercise::read_ready;

/// A class, with all that is needed to mark it.
pub struct Job {
    /// Those who are still to be marked.
    pub students: Vec<Student>,
    pub system: Option<System>,
    pub footer: Footer,
    pub assignment: Arc<dyn Assignment>,
    /// Whether no program is for any assignment, so that `assignment` only gives a sheet its columns.
    pub is_for_no_assignment: bool,
    pub options: Options,
    pub scheme: Scheme,
}

impl Job {
    pub fn new(call: &Check) -> Result<Job, CommandError> {
        let mut assignments: Vec<Arc<dyn Assignment>> = match (&call.exercise, &call.assignment) {
            (Some(path), _) => vec![Arc::new(read_ready(path)?)],
            (None, Some(id)) => Vec::from_iter(gridstep_assignments::by_id(id)),
            (None, None) => gridstep_assignments::built_in(),
        };
        let scheme = |assignments: &[Arc<dyn Assignment>]| scheme(call, assignments);
        // A wrong call is reported before a wrong file.
        scheme(&assignments)?;
        let results = call.exports.gradescope.as_deref();
        if results.is_some() {
            // One student's files must not choose an assignment that the points do not fit.
            let first = scheme(&assignments[..1]);
            assignments.retain(|assignment| scheme(slice::from_ref(assignment)).is_ok());
            if assignments.is_empty() {
                first?;
            }
        }
        let class = class(call, &assignments)?;
        // A student may check their own program against their copy, but it gives nobody a mark.
        let is_class = |class: &Class| class.students.len() > 1 || class.system.is_some();
        if let (Some(path), withheld @ 1..) = (&call.exercise, assignments[0].withheld_cases())
            && (call.class || call.exports.are_wanted() || class.as_ref().is_ok_and(is_class))
        {
            return Err(CommandError::Input(format!(
                "error: {} is the students' copy, which lacks {}, so a wrong program could get full marks. Mark with the file that it was made from.",
                path.display(),
                counted(withheld, "hidden case"),
            )));
        }
        if let (Some(results), Err(error)) = (results, &class) {
            let scheme = scheme(&assignments[..1])?;
            gradescope::write_refusal(results, &*assignments[0], &scheme, error)?;
        }
        let class = class.map_err(|error| CommandError::Input(format!("error: {error}")))?;
        if let Some(assumed) = class.assumed {
            return Err(CommandError::Usage(question(assumed)));
        }
        let mut survey = Survey::new(&class.students, &assignments);
        let assignment = survey.finish();
        let is_for_no_assignment = survey.has_found_none();
        let notes = Vec::from_iter(
            is_for_no_assignment.then(|| words::for_no_assignment(class.students.len())),
        );
        Ok(Job {
            scheme: scheme(slice::from_ref(&assignment))?,
            assignment,
            is_for_no_assignment,
            options: Options {
                strict: call.strict,
                second_edition: call.edition == 2,
                seed: call.seed,
            },
            students: class.students,
            system: class.system,
            footer: Footer {
                passed_over: class.passed_over,
                ignored: class.ignored,
                notes,
            },
        })
    }
}

fn class(
    call: &Check,
    assignments: &[Arc<dyn Assignment>],
) -> Result<Result<Class, ClassError>, CommandError> {
    let mut files = gather::files(&call.paths)?;
    let pieces = match &call.paths[..] {
        [only] if !call.class && !call.sections => gather::pieces_beside(only, assignments),
        _ => Vec::new(),
    };
    let is_one = call.one_student || call.exports.gradescope.is_some() || !pieces.is_empty();
    files.extend(pieces);
    let grouping = (is_one.then_some(Grouping::OneStudent))
        .or(call.class.then_some(Grouping::Class))
        .or(call.sections.then_some(Grouping::Sections));
    Ok(Class::new(files, assignments, grouping))
}

fn question(assumed: Grouping) -> String {
    let choice = |grouping: Grouping| {
        let flag = match grouping {
            Grouping::OneStudent => "--one-student",
            Grouping::Class => "--class",
            Grouping::Sections => "--sections",
        };
        format!("\n  {flag:<15}{}", grouping.label())
    };
    let (question, choices) = (assumed.question(), assumed.choices().map(choice).concat());
    format!("error: {question} Nothing is marked until you add one of these:{choices}")
}

/// Points can be given to any part that one of the assignments has a column for.
fn scheme(call: &Check, assignments: &[Arc<dyn Assignment>]) -> Result<Scheme, CommandError> {
    let mut names = Vec::new();
    for name in assignments
        .iter()
        .flat_map(|assignment| assignment.sheet_columns())
    {
        names.extend((!names.contains(&name)).then_some(name));
    }
    let text = call.points.as_deref().unwrap_or_default();
    let points = Points::parse(text, &names).map_err(|error| {
        CommandError::Usage(format!(
            "error: invalid value '{text}' for '--points <NAME=N,…>': {error}"
        ))
    })?;
    let points = match call.points {
        None => assignments[0].points(),
        Some(_) => points,
    };
    let credit = Credit::from_id(&call.credit).unwrap_or_default();
    Ok(Scheme { points, credit })
}
