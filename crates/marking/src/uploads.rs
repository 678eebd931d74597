//! Joins uploads into one class. Who is who depends only on the uploads and the marker's answers.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{Class, Grouping, Student, System};

/// Files that were added together.
#[derive(Clone, Copy)]
pub struct Upload<'a> {
    /// Counted from 1. It goes into ids, so it must stay the same when another upload is removed.
    pub number: u32,
    /// The files, as [`Class::sort`] sorted them with the grouping of `answers`.
    pub class: &'a Class,
    pub answers: &'a Answers,
}

/// What the marker has said about one upload.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answers {
    pub grouping: Option<Grouping>,
    /// For an id in the upload, the id of the earlier student who sent it, or `None` for a new student.
    pub senders: BTreeMap<String, Option<String>>,
}

/// Something that only the marker can know. The files that it is about have no student until then.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// The number of the upload whose answers a choice is [added](Answers::add) to.
    pub upload: u32,
    pub text: String,
    /// Each choice's label, and the answer that it gives.
    pub choices: Vec<(String, Answers)>,
}

/// The students of all the uploads together.
#[derive(Clone, Default)]
pub struct Joined {
    /// In the order in which they first came, each with the numbers of the uploads that hold their files.
    pub students: Vec<(Student, Vec<u32>)>,
    pub passed_over: BTreeSet<String>,
    pub system: Option<System>,
    pub questions: Vec<Question>,
}

impl Answers {
    pub fn add(&mut self, more: Answers) {
        self.grouping = more.grouping.or(self.grouping);
        self.senders.extend(more.senders);
    }

    fn of_senders(senders: impl IntoIterator<Item = (String, Option<String>)>) -> Answers {
        Answers {
            grouping: None,
            senders: senders.into_iter().collect(),
        }
    }
}

impl Joined {
    /// Takes the uploads from the first to the last. It checks no program, so it is quick.
    pub fn new<'a>(uploads: impl IntoIterator<Item = Upload<'a>>) -> Joined {
        let mut joined = Joined::default();
        // The places of the students who have sent files under each id.
        let mut namesakes = BTreeMap::new();
        for upload in uploads {
            match upload.class.assumed {
                Some(assumed) => joined.ask_grouping(upload.number, assumed),
                None => joined.add(upload, &mut namesakes),
            }
        }
        joined
    }

    fn add<'a>(&mut self, upload: Upload<'a>, namesakes: &mut BTreeMap<&'a str, Vec<usize>>) {
        let mut ids = BTreeSet::from_iter((0..self.students.len()).map(|place| self.id(place)));
        let mut in_doubt = Vec::new();
        for student in &upload.class.students {
            let id = &student.identity.id;
            let places = namesakes.entry(id).or_default();
            let answer = upload.answers.senders.get(id);
            let is_sender = |&place: &usize| match answer {
                Some(sender) => *sender == Some(self.id(place)),
                None => self.students[place].0.is_surely(student),
            };
            let is_new = answer == Some(&None);
            if let Some(place) = places.iter().copied().find(is_sender) {
                let (earlier, uploads) = &mut self.students[place];
                earlier.update(student.clone());
                uploads.push(upload.number);
            } else if is_new || places.is_empty() {
                let mut student = student.clone();
                // The number stays when the namesake is removed, and so do the decisions under this id.
                let mut needs_number = is_new;
                while needs_number || !ids.insert(student.identity.id.clone()) {
                    student.identity.id += &format!(" ({})", upload.number);
                    needs_number = false;
                }
                places.push(self.students.len());
                self.students.push((student, vec![upload.number]));
            } else {
                in_doubt.push((student, places.clone()));
            }
        }
        self.ask_senders(upload.number, &in_doubt);
        (self.passed_over).extend(upload.class.passed_over.iter().cloned());
        self.system = upload.class.system.or(self.system);
    }

    fn id(&self, place: usize) -> String {
        self.students[place].0.identity.id.clone()
    }

    fn ask_grouping(&mut self, upload: u32, assumed: Grouping) {
        let choice = |grouping: Grouping| {
            let answers = Answers {
                grouping: Some(grouping),
                ..Answers::default()
            };
            (grouping.label().into(), answers)
        };
        self.questions.push(Question {
            upload,
            text: assumed.question().into(),
            choices: assumed.choices().map(choice).into(),
        });
    }

    fn ask_senders(&mut self, upload: u32, in_doubt: &[(&Student, Vec<usize>)]) {
        for (index, (student, places)) in in_doubt.iter().enumerate() {
            let answer = |sender| Answers::of_senders([(student.identity.id.clone(), sender)]);
            let mut choices = vec![("Another student's".into(), answer(None))];
            for &place in places {
                let label = self.students[place].0.identity.label();
                let label = format!("New work from {label}");
                choices.push((label, answer(Some(self.id(place)))));
            }
            if index == 0 && in_doubt.len() > 1 {
                let again = |(student, places): &(&Student, Vec<usize>)| {
                    (student.identity.id.clone(), Some(self.id(places[0])))
                };
                let label = format!("All {} are new work from those students", in_doubt.len());
                choices.push((label, Answers::of_senders(in_doubt.iter().map(again))));
            }
            let name = &student.name;
            self.questions.push(Question {
                upload,
                text: format!("{name} has been added under a name that the class already has. Whose work is it?"),
                choices,
            });
        }
    }
}
