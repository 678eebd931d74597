//! Finds the class inside the folders and zips that wrap it, and tells it from one student's folder.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gridstep_judge::{Assignment, RejectionKind, linked_extensions, object_extensions};

use super::litter::{describes_project, is_about_class, sweep};
use super::sections::is_holder;
use super::systems::{self, Sender};
use super::{Grouping, METADATA, System};
use crate::neighbours::{Neighbours, fits, unless_it_panics};
use crate::{ClassError, File, Homework, MAX_FILES, MAX_STUDENT_BYTES, Refusal, check_size, zip};

/// With more sources than this, a folder is a class without a look inside them.
const MOST_SOURCES_OF_ONE_STUDENT: usize = 60;
/// With more loose files than this, they are not tried as the pieces of one program.
const MOST_PIECES: usize = 16;
/// A zip can hold itself.
const MOST_WRAPPING_ZIPS: usize = 4;
/// One student may well send a program and its draft. More than this suggests a class.
pub(crate) const MOST_VERSIONS: usize = 2;
/// Words that name a piece of work, and not a person.
#[rustfmt::skip]
const WORK_WORDS: [&str; 23] = [
    "prog", "program", "programs", "lab", "hw", "homework", "exercise", "assignment", "project",
    "main", "src", "source", "code", "submission", "zip", "part", "solution", "starter", "template",
    "reference", "test", "tests", "docs",
];
/// Words that tell one version of a piece of work from another.
#[rustfmt::skip]
const VERSION_WORDS: [&str; 9] = [
    "old", "new", "copy", "backup", "bak", "draft", "final", "fixed", "v",
];

pub(super) struct Download<'a> {
    pub assignments: &'a [Arc<dyn Assignment>],
    /// With their paths from inside the wrappers.
    pub files: Vec<File>,
    /// The names of the folders and zips that were entered, from the outermost.
    pub wrappers: Vec<String>,
    /// The wrapper that names the student, if there proves to be only one: `ann` in `class/ann/src`.
    pub owner: Option<String>,
    /// The files as they were inside the outermost wrapper.
    pub as_named: Vec<File>,
    /// The paths of the documents that lay beside a wrapper.
    pub passed_over: Vec<String>,
    pub ignored: BTreeSet<String>,
    /// Whether each path starts with a section, and then the student.
    pub has_sections: bool,
    has_readme: bool,
}

/// How a download seems to be grouped, and whether it could well be another way.
pub(super) struct Guess {
    pub grouping: Grouping,
    pub is_unsure: bool,
}

impl<'a> Download<'a> {
    pub async fn unwrap(
        files: Vec<File>,
        assignments: &'a [Arc<dyn Assignment>],
        pause: impl AsyncFn(),
    ) -> Result<Self, ClassError> {
        let mut ignored = BTreeSet::new();
        let files = sweep(files, &mut ignored);
        let mut download = Download {
            assignments,
            as_named: files.clone(),
            files,
            wrappers: Vec::new(),
            owner: None,
            passed_over: Vec::new(),
            ignored,
            has_sections: false,
            has_readme: false,
        };
        while let Some(wrapper) = download.wrapper() {
            pause().await;
            if !download.enter(wrapper)? {
                break;
            }
            pause().await;
        }
        download.has_readme |=
            (download.files.iter()).any(|file| file.is_loose() && describes_project(file));
        Ok(download)
    }

    pub async fn guess_grouping(
        &self,
        system: Option<System>,
        homework: Option<&Homework>,
        pause: impl AsyncFn(),
    ) -> Guess {
        let class = Guess {
            grouping: Grouping::Class,
            is_unsure: false,
        };
        // Sections may share a prefix, as repositories do, but they have no `.git`.
        let has_only_prefix = system == Some(System::GitHubClassroom)
            && self.classroom_prefix().is_none()
            && !self.has_git();
        if system.is_some() && !has_only_prefix {
            return class;
        }
        if let Some(guess) = homework.and_then(|own| self.guess_one_homework(own)) {
            return guess;
        }
        let may_be_one = system.is_none() && (!self.wrappers.is_empty() || self.is_one_program());
        match if may_be_one { self.guess() } else { class } {
            guess if guess.grouping == Grouping::OneStudent => guess,
            guess => self.guess_sections(homework, pause).await.unwrap_or(guess),
        }
    }

    /// Programs side by side are one student's homework, and surely so if each is named for another exercise.
    fn guess_one_homework(&self, homework: &Homework) -> Option<Guess> {
        let (mut programs, mut others, mut is_unsure) = (0, 0, false);
        let mut exercises = BTreeSet::new();
        for (name, files) in entries(&self.files) {
            let named = match is_holder(&files) {
                true => Vec::from_iter(homework.named_by_folder(name)),
                false if self.is_source(files[0]) => homework.named_by_file(files[0]),
                false => continue,
            };
            if is_holder(&files) && named.is_empty() {
                others += 1;
                continue;
            }
            programs += 1;
            let is_expected = files[0].has_extension_in(&["obj"])
                || self.assignments.iter().any(|one| one.makeup().names(name));
            is_unsure |= !is_expected && (named.is_empty() || !exercises.insert(named));
        }
        (programs > others.max(1)).then_some(Guess {
            grouping: Grouping::OneStudent,
            is_unsure: is_unsure || others > 0,
        })
    }

    pub fn has_git(&self) -> bool {
        self.ignored.iter().any(|path| path.ends_with("/.git/"))
    }

    /// One program beside its README, data and other exercises is one student.
    pub fn guess(&self) -> Guess {
        let pieces = self.pieces_of_a_program();
        let others = self
            .files
            .iter()
            .filter(|file| !pieces.contains(&file.path));
        let others = Vec::from_iter(others.cloned());
        let entries = entries(&others);
        let spread = usize::from(!pieces.is_empty());
        let (count, programs) = (
            spread + entries.len(),
            spread + self.entries_with_a_program(&others),
        );
        // The program itself may be named after its student, but no other file may.
        let has_no_stranger = || {
            let mut named = (entries.values()).filter(|files| !self.goes_with_a_program(files[0]));
            named.next().is_none_or(|files| {
                let has_fit = |assignment| files.iter().any(|file| may_fit(file, assignment));
                named.next().is_none() && self.assignments.iter().any(has_fit)
            })
        };
        let has_fit = |files: &&Vec<&File>| {
            let fits = |assignment| files.iter().any(|file| may_fit(file, assignment));
            self.assignments.iter().any(fits)
        };
        let strangers = || (entries.iter()).filter(|(name, _)| !self.names_work(name));
        let strangers = || strangers().map(|(_, files)| files);
        // A class may have a README too, but a student keeps their program at the top or in `src`.
        let strangers_folders = || strangers().filter(|files| !files[0].is_loose());
        let is_project = || self.has_readme && !strangers_folders().any(|files| has_fit(&files));
        let is_named_as_work = || {
            spread > 0
                || (entries.iter()).any(|(name, files)| self.names_work(name) && has_fit(&files))
        };
        let is_one_student = count <= 1 || programs == 1 && (is_project() || has_no_stranger());
        let is_unsure = match programs {
            _ if count <= 1 => false,
            // A picture beside `ann.asm` may be all that another student sent.
            _ if is_one_student => {
                let has_picture = strangers().any(|files| is_picture(files[0]));
                !is_named_as_work() && (!has_no_stranger() || has_picture && !self.has_readme)
            }
            _ if (self.wrappers.iter()).any(|name| systems::canvas(name).is_some()) => true,
            _ if strangers_folders().count() == count => false,
            1 => true,
            2..=MOST_VERSIONS => is_project() || is_named_as_work(),
            _ => false,
        };
        Guess {
            grouping: match is_one_student {
                true => Grouping::OneStudent,
                false => Grouping::Class,
            },
            is_unsure,
        }
    }

    /// How GitHub Classroom starts each repository's name: `lab-4-` inside `lab-4-submissions`.
    pub fn classroom_prefix(&self) -> Option<&str> {
        (self.wrappers.iter().rev())
            .find_map(|name| name.trim_end_matches(".zip").strip_suffix("submissions"))
            .filter(|prefix| prefix.ends_with('-'))
    }

    /// Whether all the files together are one program.
    fn is_one_program(&self) -> bool {
        let is_provided =
            |file: &File| (self.assignments.iter()).any(|one| one.makeup().provides(file.name()));
        let own = self.files.iter().filter(|file| !is_provided(file)).count();
        own > 1 && self.pieces_of_a_program().len() == own
    }

    /// The paths of the first program at the top that is spread over several files.
    fn pieces_of_a_program(&self) -> Vec<String> {
        let for_assignment = |assignment: &Arc<dyn Assignment>| {
            let linked = Vec::from_iter(self.files.iter().filter(|file| {
                file.is_loose()
                    && file.is_within_limit()
                    && file.has_extension_in(linked_extensions(&**assignment))
            }));
            if !(2..=MOST_PIECES).contains(&linked.len()) {
                return None;
            }
            let read = Vec::from_iter(
                linked
                    .iter()
                    .filter_map(|&file| Some((file, file.bytes().ok()?))),
            );
            let neighbours = Neighbours::new(
                &**assignment,
                read.iter().map(|(file, bytes)| (&*file.path, &**bytes)),
            );
            let code = read.iter().find_map(|(file, bytes)| {
                match unless_it_panics(|| neighbours.sift(&**assignment, file, bytes))? {
                    Ok(build) if build.code().files.len() > 1 => Some(build.code().clone()),
                    _ => None,
                }
            })?;
            let path =
                |name: &str| Some(linked.iter().find(|file| file.name() == name)?.path.clone());
            code.files.iter().map(|piece| path(&piece.name)).collect()
        };
        self.assignments
            .iter()
            .find_map(for_assignment)
            .unwrap_or_default()
    }

    /// The folder or zip that holds the whole class, if there is one.
    fn wrapper(&self) -> Option<String> {
        let entries = entries(&self.files);
        let mut holders = (entries.iter()).filter(|(_, files)| {
            !files[0].is_loose() || files[0].is_zip() || self.is_source(files[0])
        });
        let (&name, files) = holders.next().filter(|_| holders.next().is_none())?;
        let first = files[0];
        let inside = || Vec::from_iter(files.iter().filter_map(|file| file.inside(name)));
        // Another file beside it may be all that a student sent, and then so may this.
        let is_whole_class = match first.is_loose() {
            true => first.is_zip() && (entries.len() == 1 || self.is_zip_of_class(first)),
            false => entries.len() == 1 || self.holds_students(&inside()),
        };
        let is_repository = (self.classroom_prefix()).is_some_and(|prefix| {
            let user = name.strip_prefix(prefix);
            user.is_some_and(|user| !user.starts_with("submissions"))
                && !first.is_loose()
                && self.entries_with_a_program(&inside()) <= 1
        });
        let is_named = is_repository
            || Sender::named_in(name).is_some()
            || self.files.iter().any(|file| file.path == METADATA);
        (is_whole_class && !is_named).then(|| name.into())
    }

    fn holds_students(&self, files: &[File]) -> bool {
        let entries = entries(files);
        let folders = entries.values().filter(|files| !files[0].is_loose());
        folders.count() > 1 || self.entries_with_a_program(files) > 1
    }

    fn is_zip_of_class(&self, zip: &File) -> bool {
        let listed = (File::is_wanted(&zip.path, zip.size)).then(|| list(zip).ok());
        let mut files = sweep(listed.flatten().unwrap_or_default(), &mut BTreeSet::new());
        if let [folder] = Vec::from_iter(entries(&files).into_keys())[..] {
            files = Vec::from_iter(files.iter().filter_map(|file| file.inside(folder)));
        }
        self.entries_with_a_program(&files) > MOST_VERSIONS
    }

    /// Gives `false` for a zip that is better taken as a student's, whose row then says what is wrong.
    fn enter(&mut self, wrapper: String) -> Result<bool, ClassError> {
        let zip = (self.files.iter()).find(|file| file.path == wrapper);
        let inside = match zip {
            None => (self.files.iter().filter_map(|file| file.inside(&wrapper))).collect(),
            Some(_) if self.zips_entered() == MOST_WRAPPING_ZIPS => return Ok(false),
            Some(zip) => {
                check_size(1, zip.size)?;
                match list(zip) {
                    Ok(listed) => sweep(listed, &mut self.ignored),
                    Err(_) if !self.wrappers.is_empty() && zip.size <= MAX_STUDENT_BYTES => {
                        return Ok(false);
                    }
                    Err(why) => return Err(ClassError::CannotOpen { path: wrapper, why }),
                }
            }
        };
        let is_work = self.names_work(&wrapper);
        if self.owner.is_none()
            || self.passed_over.is_empty() && !is_work && self.is_alone(&wrapper)
        {
            self.owner = Some(wrapper.clone());
        }
        let beside = std::mem::replace(&mut self.files, inside);
        for file in beside {
            if is_about_class(&file) {
                self.has_readme |= describes_project(&file);
                self.passed_over.push(file.path);
            } else if file.student_and_rest().0 != wrapper {
                self.files.push(file);
            }
        }
        if self.wrappers.is_empty() && self.passed_over.is_empty() {
            self.as_named = self.files.clone();
        }
        self.wrappers.push(wrapper);
        Ok(true)
    }

    /// Whether nothing lies beside this file or folder.
    fn is_alone(&self, name: &str) -> bool {
        (self.files.iter()).all(|file| file.student_and_rest().0 == name)
    }

    /// Whether a name is that of a piece of work, such as `lab4`, and not a person's.
    pub fn names_work(&self, name: &str) -> bool {
        let is_work_word = |word: &str| {
            WORK_WORDS.contains(&word)
                || VERSION_WORDS.contains(&word)
                || (self.assignments.iter()).any(|one| one.name().id == word)
        };
        if (self.assignments.iter()).any(|one| one.makeup().names(name)) {
            return true;
        }
        let file = File::unread(name, 0);
        let name = match file.name().rsplit_once('.') {
            Some((stem, _)) if self.is_source(&file) => stem,
            _ => name,
        };
        words(name).next().is_some() && words(&name.to_lowercase()).all(is_work_word)
    }

    /// Whether a name could be a student's, as `lab4_loops.c` and `mine copy.c` could not.
    pub fn may_name_person(&self, name: &str) -> bool {
        let is_version = words(&name.to_lowercase()).any(|word| VERSION_WORDS.contains(&word));
        !is_version && !starts_as_work(name) && !self.names_work(name)
    }

    fn zips_entered(&self) -> usize {
        let is_zip = |name: &&String| File::unread(name, 0).is_zip();
        self.wrappers.iter().filter(is_zip).count()
    }

    /// How many of the files and folders at the top hold a program, for the assignment with most. It
    /// stops counting past [`MOST_VERSIONS`], since to look in each takes a while.
    pub fn entries_with_a_program(&self, files: &[File]) -> usize {
        let entries = entries(files);
        let sources = files.iter().filter(|file| self.is_source(file));
        if sources.count() > MOST_SOURCES_OF_ONE_STUDENT {
            return entries.len();
        }
        let mut most = 0;
        for assignment in self.assignments {
            let holds_program =
                |files: &&Vec<&File>| files.iter().any(|file| may_fit(file, assignment));
            let holders = entries.values().filter(holds_program);
            most = holders.take(MOST_VERSIONS + 1).count().max(most);
            if most > MOST_VERSIONS {
                break;
            }
        }
        most
    }

    /// Whether a file is one that a student keeps beside their program, and not another student's.
    fn goes_with_a_program(&self, file: &File) -> bool {
        let is_exercise = starts_as_work(file.student_and_rest().0);
        let is_known = |assignment: &Arc<dyn Assignment>| {
            file.has_extension_in(object_extensions(assignment.language()))
                || file.is_within_limit() && file.bytes().is_ok_and(|bytes| {
                    let sift = || Neighbours::default().sift(&**assignment, file, &bytes);
                    matches!(unless_it_panics(sift), Some(Err(found)) if found.kind == RejectionKind::Data)
                })
        };
        is_exercise
            || file.is_loose() && (is_picture(file) || self.assignments.iter().any(is_known))
    }

    pub fn is_source(&self, file: &File) -> bool {
        (self.assignments.iter()).any(|assignment| file.is_source_for(&**assignment))
    }
}

fn list(zip: &File) -> Result<Vec<File>, Refusal> {
    zip::list(zip.bytes()?, "", MAX_FILES)
}

fn starts_as_work(name: &str) -> bool {
    (words(name).next()).is_some_and(|word| WORK_WORDS.contains(&&*word.to_lowercase()))
}

fn is_picture(file: &File) -> bool {
    file.has_extension_in(&["png", "jpg", "jpeg"])
}

pub(super) fn words(name: &str) -> impl Iterator<Item = &str> {
    (name.split(|c: char| !c.is_alphabetic())).filter(|word| !word.is_empty())
}

/// A zip is not opened, and so is taken to hold a program.
fn may_fit(file: &File, assignment: &Arc<dyn Assignment>) -> bool {
    file.is_zip()
        || file.is_source_for(&**assignment)
            && file.is_within_limit()
            && (file.bytes()).is_ok_and(|bytes| fits(&**assignment, file, &bytes))
}

/// The files and folders at the top, each with all that is in it, less the class's own documents.
pub(super) fn entries(files: &[File]) -> BTreeMap<&str, Vec<&File>> {
    let mut entries = BTreeMap::<_, Vec<_>>::new();
    for file in files.iter().filter(|file| !is_about_class(file)) {
        let name = file.student_and_rest().0;
        entries.entry(name).or_default().push(file);
    }
    entries
}
