//! Turns a call into its students, their assignment and what each part is worth.

use std::slice;
use std::sync::Arc;

use gridstep_course::MarkingOptions;
use gridstep_course::exercise::Exercise;
use gridstep_marking::sheet::Footer;
use gridstep_marking::{Class, Credit, Grader, Grouping, Points, Scheme, Student, Survey, System};

use super::{Check, gather, gradescope, words};
use crate::Failure;
use crate::exercise::read_ready;

/// A class, with all that is needed to mark it.
pub struct Job {
    /// Those who are still to be marked.
    pub students: Vec<Student>,
    pub system: Option<System>,
    pub footer: Footer,
    pub grader: Arc<dyn Grader>,
    pub scheme: Scheme,
}

impl Job {
    pub fn new(call: &Check) -> Result<Job, Failure> {
        let exercise = call.exercise.as_deref().map(read_ready).transpose()?;
        let scheme = |graders: &[Arc<dyn Grader>]| scheme(call, exercise.as_ref(), graders);
        let options = MarkingOptions {
            assignment: call.assignment.clone(),
            strict: call.strict,
            second_edition: call.edition == 2,
            seed: call.seed,
            exercise: exercise.as_ref().map(|own| own.text().into()),
        };
        let mut graders = options.graders();
        // A wrong call is reported before a wrong file.
        scheme(&graders)?;
        let results = call.exports.gradescope.as_deref();
        if results.is_some() {
            // One student's files must not choose an assignment that the points do not fit.
            let first = scheme(&graders[..1]);
            graders.retain(|grader| scheme(slice::from_ref(grader)).is_ok());
            if graders.is_empty() {
                first?;
            }
        }
        let class = class(call, &graders);
        if let (Some(results), Err(Failure::Input(reason))) = (results, &class) {
            let scheme = scheme(&graders[..1])?;
            gradescope::write(results, &*graders[0], &scheme, Err(reason))?;
        }
        let class = class?;
        let grader = Survey::new(&class.students, &graders).finish();
        Ok(Job {
            scheme: scheme(slice::from_ref(&grader))?,
            grader,
            students: class.students,
            system: class.system,
            footer: Footer {
                passed_over: class.passed_over,
                ignored: class.ignored,
                notes: Vec::from_iter(class.assumed.map(words::assumption)),
            },
        })
    }
}

fn class(call: &Check, graders: &[Arc<dyn Grader>]) -> Result<Class, Failure> {
    let mut files = gather::files(&call.paths)?;
    let pieces = match &call.paths[..] {
        [only] if !call.class => gather::pieces_beside(only, graders),
        _ => Vec::new(),
    };
    let is_one = call.one_student || call.exports.gradescope.is_some() || !pieces.is_empty();
    files.extend(pieces);
    let grouping =
        (is_one.then_some(Grouping::OneStudent)).or(call.class.then_some(Grouping::Class));
    Class::new(files, graders, grouping)
        .map_err(|refusal| Failure::Input(format!("error: {refusal}")))
}

/// Points can be given to any part that one of the graders has a column for.
fn scheme(
    call: &Check,
    exercise: Option<&Exercise>,
    graders: &[Arc<dyn Grader>],
) -> Result<Scheme, Failure> {
    let mut names = Vec::new();
    for name in graders.iter().flat_map(|grader| grader.sheet_columns()) {
        names.extend((!names.contains(&name)).then_some(name));
    }
    let text = call.points.as_deref().unwrap_or_default();
    let points = Points::parse(text, &names).map_err(|error| {
        Failure::Usage(format!(
            "error: invalid value '{text}' for '--points <NAME=N,…>': {error}"
        ))
    })?;
    let points = match (&call.points, exercise) {
        (None, Some(exercise)) => exercise.points().clone(),
        _ => points,
    };
    let credit = Credit::from_id(&call.credit).unwrap_or_default();
    Ok(Scheme { points, credit })
}
