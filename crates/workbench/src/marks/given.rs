//! All that the marker has given: files, options and decisions. No result ever changes it.

use std::collections::BTreeMap;
use std::rc::Rc;

use gridstep_document::course::Master;
use gridstep_judge::{Options, Points};
use gridstep_language::Code;
use gridstep_marking::{Answers, Credit, Decision, Fingerprint, FixedCopy, Mark, Override};
use serde::{Deserialize, Serialize};

use super::Marks;
use super::uploads::Upload;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Given {
    /// The id of the one that the marker chose. Without one, a survey of the class chooses.
    pub assignment: Option<String>,
    /// The text of the marker's own exercise or course.
    pub exercise: Option<Rc<str>>,
    pub options: Options,
    pub credit: Credit,
    /// The text of each part's box that has been typed in.
    pub points: BTreeMap<String, String>,
    /// By the student's id.
    pub decisions: BTreeMap<String, Rc<Notes>>,
    /// Each removed student's id, with the number of their last upload. A later one brings them back.
    pub removed: BTreeMap<String, u32>,
    pub uploads: Vec<Upload>,
}

/// All that the marker has done for one student. What counts of it is their [`Decision`].
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Notes {
    pub chosen: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub chosen_by_exercise: BTreeMap<usize, String>,
    pub fixed: Option<FixedCopy>,
    /// The copies that do not count, of which each submission has at most one.
    pub drafts: Vec<FixedCopy>,
    pub score: Option<TypedScore>,
    pub comment: String,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct TypedScore {
    pub text: String,
    pub against: Fingerprint,
    /// Whether the marker has said that it may be more than the points add up to.
    pub is_confirmed: bool,
}

/// Something that the marker does.
#[derive(Clone, Debug, PartialEq)]
pub enum MarkAction {
    /// Gives an assignment's id, or leaves the choice to a survey.
    ChooseAssignment(Option<String>),
    SetOptions(Options),
    /// Marks the class against the exercise or course with this text.
    UseExercise(String),
    /// Gives the exercise that the marker has come from, if any. It is used unless a class is here already.
    SuggestExercise(Option<String>),
    SetCredit(Credit),
    /// Gives the text of a part's box.
    SetPoints(String, String),

    /// Answers a question about the upload with this number.
    Answer(u32, Answers),
    RemoveUpload(u32),
    /// Puts back the removed student with this id.
    PutBack(String),

    /// Gives the text of the box for the chosen student's score.
    Override(String),
    /// Says that the chosen student's score is meant, for the submission that now counts.
    ConfirmOverride,
    Comment(String),
    ChooseSubmission(usize),
    /// Gives the index of a homework's exercise, and then that of its submission.
    ChooseForExercise(usize, usize),
    /// Makes the chosen student's own file count again. The copy is kept, as a draft.
    UseOriginal,
    RemoveStudent,
    /// Marks a corrected copy of the program of the student with this id.
    MarkCopy(String, FixedCopy),
    /// Keeps the edits to one of that student's submissions without marking them, or discards them.
    SetDraft(String, Fingerprint, Option<Code>),

    Cancel,
    Resume,
    Undo,
    Redo,
}

/// Somewhere to type: a part's points, or the score, comment or source of the student with this id.
#[derive(PartialEq)]
pub(super) enum Field {
    Points(String),
    Score(String),
    Comment(String),
    Draft(String),
}

/// Reads a box as hundredths, with a decimal point or a decimal comma. `what` names it in the error.
pub(super) fn read_number(text: &str, what: &str) -> Result<Option<u32>, String> {
    let number = Points::read(&text.replace(',', "."), what).or_else(|_| Points::read(text, what));
    let number = number.map_err(|error| error.to_string())?;
    Ok((!text.trim().is_empty()).then_some(number))
}

impl Given {
    /// All that decides which students there are.
    pub fn who_is_who(&self) -> (&[Upload], &BTreeMap<String, u32>, &Option<Rc<str>>) {
        (&self.uploads, &self.removed, &self.exercise)
    }

    /// Whether the two differ in nothing but the decisions about single students.
    pub fn is_same_class_as(&self, other: &Given) -> bool {
        self.who_is_who() == other.who_is_who()
            && (&self.assignment, self.options) == (&other.assignment, other.options)
            && (&self.points, self.credit) == (&other.points, other.credit)
    }

    fn note(&mut self, id: &str, change: impl FnOnce(&mut Notes)) {
        let mut notes = Rc::unwrap_or_clone(self.decisions.remove(id).unwrap_or_default());
        change(&mut notes);
        if notes != Notes::default() {
            self.decisions.insert(id.into(), notes.into());
        }
    }

    /// Applies an action that is about the chosen student, who has this mark.
    fn decide(&mut self, mark: &Mark, action: MarkAction) {
        let against = mark.fingerprint();
        self.note(&mark.student.id, |notes| match action {
            MarkAction::Override(text) => {
                notes.score = (!text.is_empty()).then_some(TypedScore {
                    text,
                    against,
                    is_confirmed: false,
                })
            }
            MarkAction::ConfirmOverride => {
                if let Some(score) = &mut notes.score {
                    (score.against, score.is_confirmed) = (against, true);
                }
            }
            MarkAction::Comment(text) => notes.comment = text,
            MarkAction::ChooseSubmission(index) => {
                if let Some(row) = mark.submissions().get(index) {
                    notes.chosen = Some(row.name.clone());
                }
            }
            MarkAction::ChooseForExercise(exercise, index) => {
                let own = mark.exercises().find(|&(own, ..)| own == exercise);
                if let Some(row) = own.and_then(|(.., own)| own.submissions().get(index)) {
                    notes.chosen_by_exercise.insert(exercise, row.name.clone());
                }
            }
            MarkAction::UseOriginal => notes.set_copy_aside(),
            _ => {}
        });
    }
}

impl Notes {
    fn draft_of(&self, of: Fingerprint) -> Option<&FixedCopy> {
        self.drafts.iter().find(|draft| draft.of == of)
    }

    fn set_draft(&mut self, of: Fingerprint, code: Option<Code>) {
        if self.draft_of(of).map(|draft| &draft.code.files) != code.as_ref().map(|own| &own.files) {
            self.drafts.retain(|draft| draft.of != of);
            self.drafts.extend(code.map(|code| FixedCopy { code, of }));
        }
    }

    /// A draft of the same submission was edited from the copy, so it is the one to keep.
    fn set_copy_aside(&mut self) {
        if let Some(copy) = self
            .fixed
            .take()
            .filter(|copy| self.draft_of(copy.of).is_none())
        {
            self.drafts.push(copy);
        }
    }
}

impl Marks {
    /// The text of a student's box for the marker's own score.
    pub fn typed_override(&self, index: usize) -> &str {
        self.typed_score(index).map_or("", |score| &score.text)
    }

    /// Why what is typed as a student's score does not count.
    pub fn score_problem(&self, index: usize) -> Option<String> {
        self.own_score(index).err()
    }

    /// Whether [`MarkAction::ConfirmOverride`] would settle a doubt about a student's score.
    pub fn can_confirm_score(&self, index: usize) -> bool {
        let is_in_doubt = |(score, mark): (&TypedScore, &Rc<Mark>)| {
            matches!(read_number(&score.text, ""), Ok(Some(_)))
                && (mark.overridden.is_none() || score.against != mark.fingerprint())
        };
        (self.typed_score(index).zip(self.mark(index))).is_some_and(is_in_doubt)
    }

    /// The marker's edits to the submission that counts, where they have not been marked.
    pub fn draft(&self, mark: &Mark) -> Option<&FixedCopy> {
        let notes = self.given.decisions.get(&mark.student.id);
        notes
            .filter(|notes| !notes.drafts.is_empty())?
            .draft_of(mark.fingerprint())
    }

    pub(super) fn decision(&self, index: usize) -> Decision {
        self.notes(index)
            .map_or_else(Decision::default, |notes| Decision {
                chosen: notes.chosen.clone(),
                chosen_by_exercise: notes.chosen_by_exercise.clone(),
                fixed: notes.fixed.clone(),
                overridden: self.own_score(index).ok().flatten(),
                comment: notes.comment.clone(),
            })
    }

    pub(super) fn field_of(&self, action: &MarkAction) -> Option<Field> {
        let chosen = || Some(self.mark(self.table.chosen?)?.student.id.clone());
        match action {
            MarkAction::SetPoints(part, _) => Some(Field::Points(part.clone())),
            MarkAction::Override(_) => chosen().map(Field::Score),
            MarkAction::Comment(_) => chosen().map(Field::Comment),
            MarkAction::SetDraft(id, _, Some(_)) => Some(Field::Draft(id.clone())),
            _ => None,
        }
    }

    pub(super) fn given_after(&self, action: MarkAction) -> Given {
        let mut given = self.given.clone();
        let chosen = self.table.chosen.and_then(|index| self.entries.get(index));
        match action {
            MarkAction::ChooseAssignment(id) => given.assignment = id,
            MarkAction::SetOptions(options) => given.options = options,
            MarkAction::UseExercise(text) => {
                if let Some(master) = Master::read(&text) {
                    given.assignment = Some(master.coursework().name().id);
                    given.exercise = Some(master.text().into());
                }
            }
            MarkAction::SetCredit(credit) => given.credit = credit,
            MarkAction::SetPoints(part, text) => _ = given.points.insert(part, text),
            MarkAction::Answer(number, answers) => {
                if let Some(upload) = given.uploads.iter_mut().find(|own| own.number == number) {
                    upload.answers.add(answers);
                }
            }
            MarkAction::RemoveUpload(number) => {
                given.uploads.retain(|upload| upload.number != number);
                // Another student's file of the same name must not inherit a score or a comment.
                for id in self.students_only_in(number) {
                    given.decisions.remove(id);
                    given.removed.remove(id);
                }
            }
            MarkAction::PutBack(id) => _ = given.removed.remove(&id),
            MarkAction::RemoveStudent => {
                let origin = chosen.map(|entry| &entry.origin);
                (given.removed).extend(origin.map(|own| (own.id.clone(), own.last_upload())));
            }
            MarkAction::MarkCopy(id, copy) => given.note(&id, |notes| {
                notes.set_copy_aside();
                notes.set_draft(copy.of, None);
                notes.fixed = Some(copy);
            }),
            MarkAction::SetDraft(id, of, code) => {
                given.note(&id, |notes| notes.set_draft(of, code))
            }
            action => {
                if let Some(mark) = chosen.and_then(|entry| entry.mark.as_ref()) {
                    given.decide(mark, action);
                }
            }
        }
        given
    }

    fn notes(&self, index: usize) -> Option<&Notes> {
        Some(
            self.given
                .decisions
                .get(&self.entries.get(index)?.origin.id)?,
        )
    }

    fn typed_score(&self, index: usize) -> Option<&TypedScore> {
        self.notes(index)?.score.as_ref()
    }

    fn own_score(&self, index: usize) -> Result<Option<Override>, String> {
        let Some(typed) = self.typed_score(index) else {
            return Ok(None);
        };
        let (name, total) = (
            &self.entries[index].student.identity().name,
            self.scheme.points.total(),
        );
        match read_number(&typed.text, name)? {
            Some(score) if total > 0 && score > total && !typed.is_confirmed => Err(format!(
                "The score of {} for {name} is more than the {} that the points add up to.",
                Points::show(score),
                Points::show(total)
            )),
            score => Ok(score.map(|score| Override {
                score,
                against: typed.against,
            })),
        }
    }
}
