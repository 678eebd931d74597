//! Turns a call into its students, their assignment and what each part is worth.

use std::slice;
use std::sync::Arc;

use gridstep_judge::{Assignment, Options, Points};
use gridstep_marking::sheet::Footer;
use gridstep_marking::{Class, Credit, Grouping, Scheme, Student, Survey, System};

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
        let class = class(call, &assignments);
        if let (Some(results), Err(CommandError::Input(reason))) = (results, &class) {
            let scheme = scheme(&assignments[..1])?;
            gradescope::write_refusal(results, &*assignments[0], &scheme, reason)?;
        }
        let class = class?;
        let mut survey = Survey::new(&class.students, &assignments);
        let assignment = survey.finish();
        let mut notes = Vec::from_iter(class.assumed.map(words::assumption));
        let is_for_no_assignment = survey.has_found_none();
        notes.extend(is_for_no_assignment.then(|| words::for_no_assignment(class.students.len())));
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

fn class(call: &Check, assignments: &[Arc<dyn Assignment>]) -> Result<Class, CommandError> {
    let mut files = gather::files(&call.paths)?;
    let pieces = match &call.paths[..] {
        [only] if !call.class => gather::pieces_beside(only, assignments),
        _ => Vec::new(),
    };
    let is_one = call.one_student || call.exports.gradescope.is_some() || !pieces.is_empty();
    files.extend(pieces);
    let grouping =
        (is_one.then_some(Grouping::OneStudent)).or(call.class.then_some(Grouping::Class));
    Class::new(files, assignments, grouping)
        .map_err(|refusal| CommandError::Input(format!("error: {refusal}")))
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
