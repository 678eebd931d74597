//! Tells who sent each file of a class.

use std::collections::{BTreeMap, BTreeSet};

use gridstep_judge::object_extensions;

use super::download::{Download, MOST_VERSIONS};
use super::gradescope::{self, METADATA};
use super::litter::is_about_class;
use super::systems::{self, BlackboardName, Sender, System, is_number, shared_prefix};
use crate::{ClassError, File, Identity, Student};

/// A loose file of one of these kinds goes with another of the same name, as an object file does.
const DOCUMENTS: [&str; 5] = ["pdf", "doc", "docx", "md", "png"];

#[derive(Default)]
pub(super) struct Roll {
    pub students: Vec<Student>,
    pub passed_over: BTreeSet<String>,
    pub system: Option<System>,
}

/// A file or folder that came from one place.
struct RollEntry {
    path: String,
    files: Vec<File>,
    /// Empty where no system named it, so that the entry is a student by itself.
    senders: Vec<Sender>,
}

impl Roll {
    pub async fn call(download: &Download<'_>, pause: impl AsyncFn()) -> Result<Roll, ClassError> {
        let mut roll = Roll::default();
        let mut entries = Roll::entries(&download.files)?;
        pause().await;
        name_by_canvas(&mut entries, download);
        let documents = entries.extract_if(.., |entry| entry.is_about_class());
        roll.passed_over.extend(documents.map(|entry| entry.path));
        name_by_receipts(&mut entries);
        roll.name_by_repository(&mut entries, download);
        roll.pass_over_namesakes(&mut entries, download);
        roll.pass_over_markers_files(&mut entries, download);
        roll.system =
            (entries.iter().flat_map(|entry| &entry.senders).next()).map(|one| one.system);

        pause().await;
        let mut places = BTreeMap::new();
        for RollEntry {
            path,
            mut files,
            senders,
        } in entries
        {
            files.retain(|file| !file.is_folder());
            if senders.is_empty() {
                roll.students
                    .push(Student::unnamed(path.clone(), files.clone()));
            }
            for Sender {
                system,
                id,
                name,
                attempt,
            } in senders
            {
                // Numbers may only look like Canvas's, two people can type one id into Gradescope,
                // and Moodle numbers its groups and its participants apart.
                let needs_name =
                    matches!(system, System::Canvas | System::Gradescope | System::Moodle);
                let key = (system, id.clone(), needs_name.then(|| name.clone()));
                let place = *places.entry(key).or_insert_with(|| {
                    roll.students
                        .push(Student::new(path.clone(), Identity::new(id, name)));
                    roll.students.len() - 1
                });
                roll.students[place].add(path.clone(), attempt, &files);
            }
        }
        roll.tell_apart();
        Ok(roll)
    }

    /// A name that a system gave counts at any depth. Otherwise an entry is at the top.
    fn entries(files: &[File]) -> Result<Vec<RollEntry>, ClassError> {
        let mut listed = BTreeMap::new();
        let is_list = |file: &&File| file.is_loose() && file.name() == METADATA;
        for metadata in files.iter().filter(is_list) {
            listed.append(&mut gradescope::senders(metadata)?);
        }
        // Anyone's file may have a time in its name. Blackboard's lie at the top, and share one word.
        let loose = files.iter().filter(|file| file.is_loose());
        let words = loose.filter_map(|file| Some(BlackboardName::of(file.name())?.word));
        let words = BTreeSet::from_iter(words.filter(|&word| word != "attempt"));
        let sender_in = |name: &str| match BlackboardName::of(name).map(|parts| parts.word) {
            Some(word) if word != "attempt" && !words.iter().eq([&word]) => {
                systems::moodle(name).or_else(|| systems::brightspace(name))
            }
            _ => Sender::named_in(name),
        };
        let mut entries = BTreeMap::new();
        for (index, file) in files.iter().enumerate() {
            let ends = file.path.match_indices('/').map(|(end, _)| end);
            let named = ends.chain([file.path.len()]).find_map(|end| {
                let path = &file.path[..end];
                let sender = || Some(vec![sender_in(path.rsplit('/').next()?)?]);
                Some((path, listed.get(path).cloned().or_else(sender)?))
            });
            let (path, senders) = named.unwrap_or((file.student_and_rest().0, Vec::new()));
            // Two loose files of one name, from two folders, are two students.
            let key = (path.to_owned(), (path == file.path).then_some(index));
            let entry = entries
                .entry(key)
                .or_insert_with(|| RollEntry::new(path, senders));
            entry.files.push(file.clone());
        }
        // A submission with no files has no folder.
        for (path, senders) in listed {
            (entries.entry((path.clone(), None))).or_insert_with(|| RollEntry::new(&path, senders));
        }
        Ok(entries.into_values().collect())
    }

    /// GitHub Classroom names each folder by the assignment and then the student.
    fn name_by_repository(&mut self, entries: &mut Vec<RollEntry>, download: &Download) {
        let is_starter = |entry: &RollEntry| entry.path.split('-').any(is_starter_word);
        let is_repository = |entry: &RollEntry| {
            entry.senders.is_empty() && entry.file().is_none() && !download.has_sections
        };
        let folders = (entries.iter()).filter(|entry| is_repository(entry) && !is_starter(entry));
        let folders: Vec<&str> = folders.map(|entry| &*entry.path).collect();
        let from_wrapper = (download.classroom_prefix())
            .filter(|prefix| folders.iter().any(|folder| folder.starts_with(prefix)));
        let shared = shared_prefix(&folders, '-');
        // `student-001` is a name of its own, and not an assignment and a name.
        let is_assignment = folders.len() > 1
            && (download.has_git()
                || shared.matches('-').count() > 1
                || shared.contains(|c: char| c.is_ascii_digit()))
            && !folders
                .iter()
                .all(|folder| is_number(&folder[shared.len()..]));
        let prefix = from_wrapper.or(is_assignment.then_some(shared));
        let Some(prefix) = prefix.filter(|prefix| !prefix.is_empty()).map(String::from) else {
            return;
        };
        entries.retain_mut(|entry| {
            if !is_repository(entry) {
                return true;
            }
            let user = entry.path.strip_prefix(&prefix);
            // A user's own name may hold such a word too.
            let is_only_starter = |user: &str| {
                (user.split('-'))
                    .all(|word| is_starter_word(word) || ["code", "repo"].contains(&word))
            };
            if is_starter(entry) && user.is_none_or(is_only_starter)
                || format!("{}-", entry.path) == prefix
            {
                self.passed_over.insert(format!("{}/", entry.path));
                return false;
            }
            (entry.senders)
                .extend(user.map(|user| Sender::new(System::GitHubClassroom, user, user)));
            true
        });
    }

    /// Passes over `alice.obj` and `alice.pdf` where they lie loose beside `alice.asm`.
    fn pass_over_namesakes(&mut self, entries: &mut Vec<RollEntry>, download: &Download) {
        let objects = download
            .assignments
            .iter()
            .flat_map(|one| object_extensions(one.language()));
        let extras = Vec::from_iter(objects.copied().chain(DOCUMENTS));
        let is_extra = |entry: &RollEntry| {
            entry
                .file()
                .is_some_and(|file| file.has_extension_in(&extras))
        };
        let stem = |entry: &RollEntry| Some(entry.file()?.path.rsplit_once('.')?.0.to_owned());
        // Where machine code may be handed in, `alice.bin` is a program too, and comes before `alice.obj`.
        let programs = (download.assignments.iter())
            .flat_map(|one| one.makeup().program_extensions(one.language()));
        let rank = |entry: &RollEntry| match entry.file().filter(|_| is_extra(entry)) {
            Some(file) => (programs
                .clone()
                .position(|own| file.has_extension_in(&[own])))
            .unwrap_or(usize::MAX),
            None => 0,
        };
        let ranked = BTreeSet::from_iter(
            entries
                .iter()
                .filter_map(|entry| Some((stem(entry)?, rank(entry)))),
        );
        let is_namesake = |entry: &mut RollEntry| {
            let has_better = |own: String| {
                ranked
                    .range((own.clone(), 0)..(own, rank(entry)))
                    .next()
                    .is_some()
            };
            entry.senders.is_empty() && stem(entry).is_some_and(has_better)
        };
        (self.passed_over).extend(entries.extract_if(.., is_namesake).map(|entry| entry.path));
    }

    /// Where a system has named most entries, any other is the marker's own if it holds no source, as
    /// a folder of feedback does, or if it is named as a program is. `jdoe.asm` may have been emailed.
    fn pass_over_markers_files(&mut self, entries: &mut Vec<RollEntry>, download: &Download) {
        let named = Vec::from_iter(entries.iter().filter(|entry| !entry.senders.is_empty()));
        if named.len() * 2 < entries.len() {
            return;
        }
        let is_mostly_named = named.len() * 2 > entries.len();
        let sent = named.iter().flat_map(|entry| &entry.files);
        let sent = BTreeSet::from_iter(sent.map(|file| systems::name_as_sent(file.name())));
        let may_be_work = |file: &File| file.is_zip() || download.is_source(file);
        let is_markers = |entry: &mut RollEntry| {
            entry.senders.is_empty()
                && match entry.files.iter().any(may_be_work) {
                    true if entry.file().is_some_and(File::is_zip) => false,
                    true => sent.contains(entry.name()) || download.names_work(entry.name()),
                    false => is_mostly_named,
                }
        };
        (self.passed_over).extend(entries.extract_if(.., is_markers).map(|entry| entry.path));
    }

    /// An id picks out one row, so a second student with the same one gets a number after it.
    fn tell_apart(&mut self) {
        let mut seen = BTreeMap::<String, usize>::new();
        for student in &mut self.students {
            let count = seen.entry(student.identity.id.clone()).or_default();
            *count += 1;
            if *count > 1 {
                student.identity.id += &format!(" ({count})");
            }
        }
    }
}

impl RollEntry {
    fn new(path: &str, senders: Vec<Sender>) -> RollEntry {
        RollEntry {
            path: path.into(),
            files: Vec::new(),
            senders,
        }
    }

    /// The entry as a file, unless it is a folder.
    fn file(&self) -> Option<&File> {
        self.files.first().filter(|file| file.path == self.path)
    }

    fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    /// A spreadsheet that a system named is a student's, and may be all that they sent.
    fn is_about_class(&self) -> bool {
        self.senders.is_empty() && self.file().is_some_and(is_about_class)
    }
}

fn is_starter_word(word: &str) -> bool {
    ["starter", "template"].contains(&word)
}

fn name_by_canvas(entries: &mut [RollEntry], download: &Download) {
    if is_from_canvas(entries, download) {
        for entry in entries.iter_mut().filter(|entry| entry.senders.is_empty()) {
            entry.senders.extend(systems::canvas(entry.name()));
        }
    }
}

/// Any file could have two numbers in its name. In a download from Canvas most do, an id has one
/// name, and an upload is one file, beside which the marker may have assembled or unzipped it.
fn is_from_canvas(entries: &[RollEntry], download: &Download) -> bool {
    let entries = Vec::from_iter(entries.iter().filter(|entry| !entry.is_about_class()));
    let unnamed = entries.iter().filter(|entry| entry.senders.is_empty());
    let named =
        Vec::from_iter(unnamed.filter_map(|entry| Some((entry, systems::canvas(entry.name())?))));
    let mut names = BTreeMap::<_, BTreeSet<_>>::new();
    let mut stems = BTreeMap::<_, BTreeSet<_>>::new();
    for (
        entry,
        Sender {
            id, name, attempt, ..
        },
    ) in &named
    {
        names.entry(id).or_default().insert(name);
        let own = entry.name().split_once(&format!("_{id}_"));
        let stem = own.and_then(|(_, own)| own.split('.').next());
        stems.entry((id, attempt.upload)).or_default().insert(stem);
    }
    let agreeing = named.iter().filter(|(_, Sender { id, attempt, .. })| {
        names[id].len() == 1 && (attempt.upload == 0 || stems[&(id, attempt.upload)].len() == 1)
    });
    // `ece_306_7001_ann.asm` and its like are a class, and not the uploads of a student "ece".
    let is_shared_prefix = names.len() == 1 && {
        let files = named.iter().filter_map(|(entry, _)| entry.file());
        let by_own_name =
            BTreeMap::from_iter(files.map(|file| (systems::own_name(file.name()), file.clone())));
        download.entries_with_a_program(&Vec::from_iter(by_own_name.into_values())) > MOST_VERSIONS
    };
    !named.is_empty() && !is_shared_prefix && agreeing.count() * 2 >= entries.len()
}

/// Blackboard's receipts give each student's name, and say where the title ends and the user begins.
fn name_by_receipts(entries: &mut [RollEntry]) {
    let is_blackboard = |sender: &&Sender| sender.system == System::Blackboard;
    let mut people = BTreeMap::<String, Option<(String, String)>>::new();
    for entry in entries.iter() {
        let Some(sender) = entry.senders.iter().find(is_blackboard) else {
            continue;
        };
        let stamp = sender.attempt.time.replace([' ', ':'], "-");
        let is_receipt =
            |file: &&File| file.path.ends_with(&format!("{stamp}.txt")) && file.is_within_limit();
        let person = people.entry(sender.id.clone()).or_default();
        if person.is_none()
            && let Some(bytes) = entry
                .file()
                .filter(is_receipt)
                .and_then(|file| file.bytes().ok())
        {
            let text = gridstep_text::decode(&bytes);
            let read = systems::receipt(&text).filter(|(_, user)| sender.id.ends_with(user));
            *person = read.map(|(name, user)| (user.into(), name.into()));
        }
    }
    let title = shared_prefix(&Vec::from_iter(people.keys().map(String::as_str)), '_');
    for sender in entries.iter_mut().flat_map(|entry| &mut entry.senders) {
        if sender.system == System::Blackboard {
            let user = &sender.id[title.len()..];
            (sender.id, sender.name) =
                (people[&sender.id].clone()).unwrap_or_else(|| (user.into(), user.into()));
        }
    }
}
