//! Turns a call into its students, their assignment and what each part is worth.

use std::slice;
use std::sync::Arc;

use gridstep_document::course::Master;
use gridstep_judge::{Assignment, Options};
use gridstep_marking::sheet::Footer;
use gridstep_marking::{
    Class, ClassError, Coursework, Grouping, Homework, Scheme, Student, Survey, System,
};

use super::{Check, gather, gradescope, words};
use crate::CommandError;
use crate::exercise::{check_complete, read_master};

/// A class, with all that is needed to mark it.
pub struct Job {
    /// Those who are still to be marked.
    pub students: Vec<Student>,
    pub system: Option<System>,
    pub footer: Footer,
    pub coursework: Coursework,
    /// The lecturer's own file, if that is where the coursework comes from.
    pub master: Option<Master>,
    /// Whether no program is for any assignment, so that `coursework` only gives a sheet its columns.
    pub is_for_no_assignment: bool,
    pub options: Options,
    pub scheme: Scheme,
}

impl Job {
    pub fn new(call: &Check) -> Result<Job, CommandError> {
        let master = (call.exercise.split_first())
            .map(|(path, originals)| read_master(path, originals))
            .transpose()?;
        let built_in = match &call.assignment {
            Some(id) => Vec::from_iter(gridstep_assignments::by_id(id)),
            None => gridstep_assignments::built_in(),
        };
        let mut choices = match &master {
            Some(master) => vec![master.coursework().clone()],
            None => built_in.into_iter().map(Coursework::Assignment).collect(),
        };
        let scheme = |choices: &[Coursework]| call.rules.scheme(choices);
        // A wrong call is reported before a wrong file.
        scheme(&choices)?;
        let results = call.exports.gradescope.as_deref();
        if results.is_some() {
            // One student's files must not choose an assignment that the points do not fit.
            let first = scheme(&choices[..1]);
            choices.retain(|choice| scheme(slice::from_ref(choice)).is_ok());
            if choices.is_empty() {
                first?;
            }
        }
        let assignments = Vec::from_iter(choices.iter().flat_map(Coursework::assignments));
        let class = class(call, &assignments, choices[0].homework())?;
        // A student may check their own program against their copy, but it gives nobody a mark.
        let is_class = |class: &Class| class.students.len() > 1 || class.system.is_some();
        if let Some(master) = &master
            && (call.class || call.exports.are_wanted() || class.as_ref().is_ok_and(is_class))
        {
            check_complete(master, &call.exercise[0])?;
        }
        if let (Some(results), Err(error)) = (results, &class) {
            gradescope::write_refusal(results, &choices[0], &scheme(&choices[..1])?, error)?;
        }
        let class = class.map_err(|error| CommandError::Input(format!("error: {error}")))?;
        if let Some(assumed) = class.assumed {
            return Err(CommandError::Usage(question(assumed)));
        }
        let (coursework, is_for_no_assignment) = match &master {
            Some(master) => (master.coursework().clone(), false),
            None => {
                let mut survey = Survey::new(&class.students, &assignments);
                (
                    Coursework::Assignment(survey.finish()),
                    survey.has_found_none(),
                )
            }
        };
        let scheme = scheme(slice::from_ref(&coursework))?;
        let unscored = (coursework.homework().into_iter())
            .flat_map(|homework| homework.unscored(&scheme.points))
            .map(|title| format!("“{title}” has no points, so it adds nothing to a score."));
        let notes = is_for_no_assignment.then(|| words::for_no_assignment(class.students.len()));
        let notes = Vec::from_iter(notes.into_iter().chain(unscored));
        Ok(Job {
            scheme,
            coursework,
            master,
            is_for_no_assignment,
            options: call.rules.options(),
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
    homework: Option<&Homework>,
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
    Ok(Class::for_homework(files, assignments, homework, grouping))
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
